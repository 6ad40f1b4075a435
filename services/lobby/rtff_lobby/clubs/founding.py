"""Making a club, from nothing or from a room, and changing how it is set up."""

from collections.abc import Mapping
from typing import Any

from psycopg.types.json import Jsonb

from rtff_lobby import hosting
from rtff_lobby.clubs import members, news, store
from rtff_lobby.clubs.model import Club
from rtff_lobby.clubs.seasons import store as seasons
from rtff_lobby.model import Room
from rtff_lobby.store import news as room_news
from rtff_shared.database import Db


def checked_house_rules(db: Db, body: Mapping[str, Any]) -> dict[str, Any]:
    """As a room of the usual game would take them."""
    if "house_rules" not in body:
        return {}
    return hosting.new_setup(db, {"house_rules": body["house_rules"]}).house_rules


def found(db: Db, name: str, house_rules: dict[str, Any], founder: str, founder_name: str) -> Club:
    club = store.create(db, name, house_rules)
    seasons.begin_first(db, club.id)
    members.add(db, club.id, founder, founder_name)
    members.set_admin(db, club.id, founder, True)
    text = f"{founder_name} has founded the club."
    news.announce(db, club.id, "joined", text, member=founder, name=founder_name)
    return club


def found_from_room(db: Db, room: Room, name: str | None, founder: str) -> Club:
    """Everybody who is still in the room is a member, and its host is an admin beside the founder."""
    founder_name = room.names[founder]
    # Not a person's name, which would outlive their deletion.
    club = found(db, name or "Our club", room.house_rules, founder, founder_name)
    store.update(db, club.id, room=room.code)
    for person in room.people:
        if person.id != founder:
            members.add(db, club.id, person.id, person.name)
            members.set_admin(db, club.id, person.id, person.id == room.host)
    text = f"{founder_name} has made this room a club."
    room_news.announce(db, room.code, "club_founded", text, member=founder, name=founder_name)
    return club


def change(db: Db, club: Club, body: Mapping[str, Any]) -> None:
    if (name := body.get("name", club.name)) != club.name:
        store.update(db, club.id, name=name)
        news.announce(db, club.id, "options_changed", f"The club is now called {name}.")
    if "house_rules" in body and (house_rules := checked_house_rules(db, body)) != club.house_rules:
        store.update(db, club.id, house_rules=Jsonb(house_rules))
        text = "The club has new house rules." if house_rules else "The club plays by the rule book."
        news.announce(db, club.id, "options_changed", text)
