"""What a service holds of a guest, and how their name comes out of stored JSON and sentences."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from rtff_shared.database import Db

_IDS = ("id", "member", "manager", "guest")


@dataclass(frozen=True)
class PersonalData:
    name: str
    """Its member in an export."""
    export: Callable[[Db, str], object]
    forget: Callable[[Db, str], None] = lambda _db, _guest: None
    """Keeps the guest's id and results, and drops their name and words. It is run more than once."""


def rows(db: Db, query: str, guest: str) -> list[dict[str, Any]]:
    """For an export. The query takes `%(guest)s`."""
    return [row._asdict() for row in db.execute(query, {"guest": guest})]


def former_name(guest: str) -> str:
    """Every service comes to the same name unasked, and two at one table can be told apart."""
    return f"Former player {guest[:4]}"


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every object of parsed JSON, however deep."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from objects_in(each)


def names_in(value: Any) -> set[str]:
    return {each["name"] for each in objects_in(value) if isinstance(each.get("name"), str)}


def name_of(value: Any, guest: str) -> str:
    return next((each["name"] for each in objects_in(value) if _names(each, guest)), former_name(guest))


def renamed(value: Any, guest: str) -> Any:
    """A copy of parsed JSON, with the former name wherever a name stands beside this guest's id."""
    if isinstance(value, list):
        return [renamed(each, guest) for each in value]
    if not isinstance(value, dict):
        return value
    changed = {key: renamed(each, guest) for key, each in value.items()}
    if _names(value, guest):
        changed["name"] = former_name(guest)
    if isinstance(value.get("people"), list):
        # An own match's room lists them as pairs.
        pair = [guest, former_name(guest)]
        changed["people"] = [
            pair if isinstance(each, list) and guest in each[:1] else each for each in changed["people"]
        ]
    return changed


def renamed_json(text: bytes, guest: str) -> bytes:
    return msgspec.json.encode(renamed(msgspec.json.decode(text), guest))


def without_name(text: str, name: str, former: str, kept: Collection[str] = ()) -> str:
    """`kept` are other names, in which this one may stand: "Sam" in "Sam 2", or "Kane" in "Harry Kane"."""
    longest_first = sorted({name, former, *(each for each in kept if name in each)}, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
    return re.sub(pattern, lambda found: former if found[0] == name else found[0], text)


def _names(each: dict[str, Any], guest: str) -> bool:
    return "name" in each and any(each.get(key) == guest for key in _IDS)
