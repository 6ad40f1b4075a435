"""What a provider's module is given, and what it offers."""

import logging
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rtff_shared.match_log import Recording

MOST_LISTED = 40
LONGEST_LINE = 2000
_Event = TypeVar("_Event")

caveats = logging.getLogger("rtff.providers")
"""Where a reader says what it had to guess. `rtff feed` prints these on standard error."""


class UnreadableMatch(Exception):
    """The files do not give a match. The message is for the person who chose them."""

    def __str__(self) -> str:
        """It quotes the files, which must not be able to flood a terminal or send it commands."""
        lines = (line[:LONGEST_LINE] for line in super().__str__().split("\n"))
        return "\n".join("".join(each if each.isprintable() else "?" for each in line) for line in lines)


class SeveralMatches(UnreadableMatch):
    def __init__(self, message: str, ids: Sequence[str]) -> None:
        super().__init__(message)
        self.ids = ids


@dataclass(frozen=True)
class Document:
    name: str
    """For messages only: a file's name says nothing about what it holds."""
    content: Any
    """Parsed JSON, or the root `Element` of XML, with no namespaces in its tags."""


@dataclass(frozen=True)
class Provider:
    name: str
    recognises: Callable[[Document], bool]
    read: Callable[[Sequence[Document], str | None], Recording]
    """Is given every document that it recognised, and the id of the match wanted, if any."""
    credit: str = ""
    """Shown wherever one of its matches is offered."""


def choose_match(titles: Mapping[str, str], wanted: str | None) -> str:
    """The id of the match to read, out of those that the files hold (id to title)."""
    if not titles:
        raise UnreadableMatch("The files hold no match.")
    if wanted is None and len(titles) == 1:
        return next(iter(titles))
    if wanted is not None and wanted in titles:
        return wanted
    lines = [f"  {match}  {title}".rstrip() for match, title in list(titles.items())[:MOST_LISTED]]
    if len(titles) > MOST_LISTED:
        lines.append(f"  and {len(titles) - MOST_LISTED} more")
    problem = f"hold {len(titles)} matches" if wanted is None else f"hold no match {wanted}"
    raise SeveralMatches(
        "\n".join([f"The files {problem}. Choose one with --match ID:", *lines]), list(titles)
    )


def without_repeats(events: Iterable[_Event], id_of: Callable[[_Event], Hashable]) -> list[_Event]:
    """Of the events that share an id the last counts, in the place of the first. Those with none all do."""
    listed = list(events)
    distinct = {id_of(each) or object(): each for each in listed}
    if len(distinct) < len(listed):
        caveats.warning("Left out %d events whose ids are listed again.", len(listed) - len(distinct))
    return list(distinct.values())


def has_keys(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and all(key in value for key in keys)


def lists(value: Any, *keys: str) -> bool:
    """Whether this is a list whose first item has these keys."""
    return isinstance(value, list) and bool(value) and has_keys(value[0], *keys)
