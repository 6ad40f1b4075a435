"""Adds what the games' descriptions say to the lobby's schemas, which name no game."""

from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from rtff_cli.openapi.structs import SCHEMAS, Json
from rtff_lobby.competitions.fixtures import LOBBY_DECIDERS
from rtff_lobby.schemas.game_settings import schema_of
from rtff_scoring.wiring import GAMES
from rtff_shared.messages.descriptions import GameDescription

_ROOM_VIEWS = ("RoomView", "RoomState", "RoomUpdate", "RoomPreview")
_CLUBS = ("NewClub", "ClubChanges", "ClubView", "ClubState", "ClubUpdate", "ClubPreview")


def add_games(schemas: Json) -> None:
    games = [max(game.descriptions, key=lambda each: each.rules_version) for game in GAMES]
    members = {name: schema.get("properties") for name, schema in schemas.items()}
    options, house_rules = _settings(games)
    for name in ("NewRoom", "RoomChanges", "RoomOptions", "NewRound"):
        members[name].update(options)
    schemas["RoomHouseRules"] = house_rules
    for name in ("NewRoom", "RoomChanges", "MatchChoice", "NewRound", *_ROOM_VIEWS, *_CLUBS):
        members[name]["house_rules"] = {"$ref": f"{SCHEMAS}RoomHouseRules"}
    for name in ("NewRoom", "MyRoom", "NewRound", *_ROOM_VIEWS):
        members[name]["kind"]["enum"] = [game.kind for game in games]
    members["NewRoom"]["kind"]["default"] = next(game.kind for game in games if game.is_default)
    for name in ("RoomGame", "LatestGame"):
        members[name]["kind"]["enum"] = [game.game_kind for game in games]
    tie_breaks = [game.tie_break.name for game in games]
    members["CompetitionFixture"]["decided_by"]["enum"] = [*LOBBY_DECIDERS, *tie_breaks, None]


def _settings(games: list[GameDescription]) -> tuple[Json, Json]:
    """Every game's options, and one object with every house rule: from the fields that check them."""
    plugin = MarshmallowPlugin(schema_name_resolver=lambda _: "")
    APISpec("", "", "3.1.0", plugins=[plugin])
    converter: Any = plugin.converter
    options: Json = {}
    house_rules: Json = {}
    for game in games:
        members = converter.schema2jsonschema(schema_of(game))["properties"]
        rules = members.pop("house_rules", {}).get("properties", {})
        for member in (*members.values(), *rules.values()):
            member["description"] = f"{game.title}: {member['description']}"
        options |= members
        house_rules |= rules
    about = "What differs from the rule book. Setting it replaces the whole, and `{}` clears it."
    return options, {
        "type": "object",
        "description": about,
        "properties": house_rules,
        "additionalProperties": False,
    }
