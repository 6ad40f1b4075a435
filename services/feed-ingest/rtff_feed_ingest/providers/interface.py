"""What a provider's module is given, and what it offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rtff_shared.match_log import Recording

MOST_LISTED = 40


class UnreadableMatch(Exception):
    """The files do not give a match. The message is for the person who chose them."""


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
    raise UnreadableMatch("\n".join([f"The files {problem}. Choose one with --match ID:", *lines]))
