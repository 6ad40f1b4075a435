"""The names that a generated client gives its classes and methods."""

import re
from collections.abc import Container, Mapping
from typing import Any, get_args, get_origin

# A class's module tells what `Line` or `Window` means, but a client has all of them in one namespace.
# The first of these that is in the module's name gives a prefix, unless the class's own name says enough.
_AREAS = {
    "rtff_draft.totally_football": "StarDraft",
    "totally_football": "Duel",
    "match_log": "Match",
    "rtff_scoring": "Game",
    "rtff_draft": "Draft",
    "rtff_lobby": "Lobby",
    "rtff_feed_ingest": "Feed",
}
_SAYS_ENOUGH = re.compile("Competition|Draft|Duel|Game|Guest|Match|Recording|Replay|Room|Rule|Spectator")


def pascal_case(text: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in text.replace("_", " ").replace("-", " ").split())


def camel_case(text: str) -> str:
    name = pascal_case(text)
    return name[:1].lower() + name[1:]


def choose_names(components: Mapping[Any, Any], taken: Container[str]) -> dict[Any, str]:
    """The shortest name for each type that no type with another schema wants."""
    wanted = {kind: _candidates(kind) for kind in components}

    def is_free(name: str, kind: Any, rank: int) -> bool:
        rivals = (other for other, names in wanted.items() if name in (names[0], names[rank]))
        return name not in taken and all(components[other] == components[kind] for other in rivals)

    return {
        kind: next((name for rank, name in enumerate(names) if is_free(name, kind, rank)), names[-1])
        for kind, names in wanted.items()
    }


def _candidates(kind: Any) -> list[str]:
    if origin := get_origin(kind):
        return [name + origin.__name__ for name in _candidates(get_args(kind)[0])]
    name = kind.__name__.strip("_")
    area = next((area for part, area in _AREAS.items() if part in kind.__module__), "")
    module = pascal_case(kind.__module__.rpartition(".")[2])
    if area == "Match" and kind.__struct_config__.tag:
        return [f"{name}Event"] * 3
    prefixed = area + name.removeprefix(area)
    says_enough = _SAYS_ENOUGH.search(name) and area != "Duel"
    return [name if says_enough else prefixed, prefixed, area + module + name]
