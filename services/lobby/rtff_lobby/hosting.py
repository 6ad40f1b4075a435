"""Making a room, changing how it is set up, and making its rematch."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rtff_lobby import errors
from rtff_lobby.model import MatchSummary, Room, Setup
from rtff_lobby.schemas import game_settings
from rtff_lobby.store import matches, members, news, rooms
from rtff_shared import stored_descriptions
from rtff_shared.database import Db
from rtff_shared.messages.descriptions import GameDescription
from rtff_shared.problems import MALFORMED, Problem

_COMMON_CHOICES = ("format", "pick_seconds", "legs", "best_of")


def lock_chosen_matches(db: Db, body: Mapping[str, Any], guest: str) -> list[MatchSummary]:
    match_ids = [body["match_id"]] if "match_id" in body else body.get("match_ids", ())
    return matches.lock_for_share(db, match_ids, guest)


def new_setup(db: Db, body: Mapping[str, Any]) -> Setup:
    games = stored_descriptions.newest(db)
    kind = body.get("kind", next((kind for kind, game in games.items() if game.is_default), None))
    if kind not in games:
        raise _malformed("kind", f"Must be one of: {', '.join(games)}.")
    return _with_choices(Setup(description=games[kind], format=games[kind].default_format), games, body)


def changed_setup(db: Db, room: Room, body: Mapping[str, Any]) -> Setup:
    """For the room itself, or for its rematch: either plays the game's newest rules."""
    return _with_choices(room, stored_descriptions.newest(db), body)


def check_house_rules(db: Db, room: Room, body: Mapping[str, Any]) -> None:
    """Bad ones are refused even where, as for a second asker of a rematch, good ones would go unused."""
    if "house_rules" in body:
        changed_setup(db, room, {"house_rules": body["house_rules"]})


def create(db: Db, setup: Setup, chosen: Sequence[MatchSummary], host: str, name: str) -> str:
    if setup.is_on_real_match and not chosen:
        raise _malformed("match_id", f"{setup.description.title} needs a match.")
    code = rooms.create(db, setup, host)
    members.seat(db, code, host, name)
    _attach(db, code, setup, chosen)
    news.announce(db, code, "joined", f"{name} has opened the room.", member=host, name=name)
    return code


def change(db: Db, room: Room, setup: Setup, chosen: Sequence[MatchSummary]) -> None:
    room.require_open()
    _require_seats(setup, len(room.members))
    rooms.change_setup(db, room.code, setup)
    if chosen:
        matches.detach_all(db, room.code)
        _attach(db, room.code, setup, chosen)
    news.announce(db, room.code, "options_changed", _change_text(room, setup, chosen))


def create_rematch(db: Db, room: Room, setup: Setup, chosen: Sequence[MatchSummary], host: str) -> str:
    """Everybody who is still in the room is seated, and its bans and mutes hold."""
    name = room.names[host]
    _require_seats(setup, sum(member.present for member in room.members))
    code = create(db, setup, chosen, host, name)
    for member in room.members:
        if member.present and member.id != host:
            members.seat(db, code, member.id, member.name, bot=member.bot)
    for guest in room.removed:
        members.bar(db, code, guest)
    for guest in set(room.muted) - {host}:
        members.set_muted(db, code, guest, True)
    rooms.update(db, code, spectators=room.spectators)
    rooms.update(db, room.code, rematch=code)
    news.announce(db, room.code, "rematch", f"{name} wants a rematch.", member=host, name=name, room=code)
    return code


def _with_choices(setup: Setup, games: Mapping[str, GameDescription], body: Mapping[str, Any]) -> Setup:
    game = games.get(setup.kind)
    if game is None:
        raise _malformed("kind", f"{setup.description.title} is no longer played on this server.")
    _refuse_what_the_game_lacks(game, games.values(), body)
    if not setup.is_on_real_match and ("match_id" in body or "match_ids" in body):
        raise _malformed("match_id", f"{game.title} is not played on a real match.")
    chosen = game_settings.load(game, body)
    return Setup(
        description=game,
        house_rules=chosen.pop("house_rules", setup.house_rules),
        chosen_options=setup.options | chosen,
        **{name: body.get(name, getattr(setup, name)) for name in _COMMON_CHOICES},
    )


def _refuse_what_the_game_lacks(
    game: GameDescription, games: Iterable[GameDescription], body: Mapping[str, Any]
) -> None:
    for other in games:
        for name in other.options:
            if name in body and name not in game.options:
                raise _malformed(name, f"Is an option of {other.title}, not of {game.title}.")
    if body.get("house_rules", {}) != {} and not game.house_rules:
        raise _malformed("house_rules", f"{game.title} has no house rules.")
    if body.get("format", game.default_format) not in game.formats:
        fault = f"{game.title} is played as one of: {', '.join(game.formats)}."
        if body["format"] == "single" and "head_to_head" in game.formats:
            fault = f"For one match of {game.title}, choose head_to_head with best_of 1."
        raise _malformed("format", fault)


def _require_seats(setup: Setup, managers: int) -> None:
    if managers > setup.seats:
        raise errors.ROOM_FULL(f"That leaves {setup.seats} seats, and {managers} are here.")


def _change_text(room: Room, setup: Setup, chosen: Sequence[MatchSummary]) -> str:
    told = [f"The match is now {chosen[0].title}."] if chosen else []
    if setup.house_rules != room.house_rules:
        told.append(f"The host has {'changed' if setup.house_rules else 'dropped'} the house rules.")
    return " ".join(told) or "The host has changed the options."


def _attach(db: Db, code: str, setup: Setup, chosen: Sequence[MatchSummary]) -> None:
    if setup.format == "single" and len(chosen) > 1:
        raise _malformed("match_ids", "A single game has one match. Choose a competition's format.")
    matches.attach(db, code, chosen)


def _malformed(field: str, fault: str) -> Problem:
    return MALFORMED(f"{field}: {fault}", fields={field: fault})
