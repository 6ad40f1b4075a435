"""The names that a generated client gives its classes and methods."""

import re
from typing import Any, get_args, get_origin

# A class's module tells what `Line` or `Window` means, but a client has all of them in one namespace.
# The first of these that is in the module's name gives a prefix, unless the class's own name says enough.
_AREAS = {
    "totally_football": "Duel",
    "match_log": "Match",
    "rtff_scoring": "Game",
    "rtff_draft": "Draft",
    "rtff_lobby": "Lobby",
    "rtff_feed_ingest": "Feed",
}
_SAYS_ENOUGH = re.compile(
    "Club|Competition|Draft|Duel|Game|Guest|Match|Recording|Replay|Room|Round|Rule|Spectator"
)
# Clients keep the name under which a class was released, whatever the source calls it.
_RELEASED_AS = {"DuelMatchBoost": "DuelLasting", "DuelSums": "DuelReckoning", "DuelTerm": "DuelPart"}
_owners: dict[str, Any] = {}


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def component_name(cls: Any) -> str:
    name = _name_of(cls)
    if _owners.setdefault(name, cls) != cls:
        raise ValueError(
            f"{cls} and {_owners[name]} would both be {name} in the OpenAPI document: rename one"
        )
    return name


def _name_of(cls: Any) -> str:
    if generic := get_origin(cls):
        return _name_of(get_args(cls)[0]) + str(generic.__name__)
    name: str = cls.__name__.strip("_")
    area = next((area for part, area in _AREAS.items() if part in cls.__module__), "")
    if area == "Match" and cls.__struct_config__.tag:
        return f"{name}Event"
    if area == "Duel" or not _SAYS_ENOUGH.search(name):
        name = area + name.removeprefix(area)
    return _RELEASED_AS.get(name, name)
