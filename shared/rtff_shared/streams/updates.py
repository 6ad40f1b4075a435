"""A change to a view, encoded once for all its readers, and the relay that brings such changes."""

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from rtff_shared.runtime import Runtime
from rtff_shared.streams.changes import Words
from rtff_shared.streams.frames import NO_NEWS, members

if TYPE_CHECKING:
    from rtff_shared.streams.source import Source

View = Mapping[str, Any]
"""It has `seq`, and `news`: all that came after the `since` that was asked for, or else the latest few."""

_encode = msgspec.json.Encoder().encode


class Update(msgspec.Struct, array_like=True, gc=False):
    """Takes a view from `since` to `seq`. `news` is a JSON array, and the rest come from `frames.members`."""

    code: str
    since: int
    seq: int
    public: bytes
    news: bytes
    private: dict[str, bytes] | None = None
    """By viewer, all of the members that only they see, if those may have changed."""
    compact_only: bool = False
    """`public` leaves out what a compact stream's reader works out from the rest."""

    @classmethod
    def gap(cls, code: str) -> "Update":
        """Follows nothing that a stream has, so each is caught up from the database."""
        return cls(code, sys.maxsize, sys.maxsize, b"", NO_NEWS)

    def news_after(self, seq: int) -> bytes:
        if seq == self.since:
            return self.news
        return _encode([item for item in msgspec.json.decode(self.news) if item["seq"] > seq])


class Screen(Protocol):
    """The public members that a compact stream's reader has, and what is gathered for it.

    It never changes, so readers in step share one. Its bytes are the items of an event.
    """

    @property
    def words(self) -> Words: ...

    @property
    def waiting_since(self) -> float:
        """When the oldest of what is gathered came, or 0."""

    def after(self, update: Update, shared: bytes, now: float) -> tuple["Screen", bytes | None]:
        """Without bytes if the update can wait. With them, the screen is level."""

    def caught_up(self, now: float) -> tuple["Screen", bytes]:
        """With all that is gathered."""

    def level_with(self, view: View) -> tuple["Screen", bytes | None]:
        """The bytes are empty if nothing differs, and None if the reader needs the whole view again."""


class Relay(Protocol):
    """Brings a source its updates from other processes. It may lose or repeat any of them."""

    private_members: tuple[str, ...]

    def listen(self, source: "Source", runtime: Runtime) -> None:
        """Calls `source.send` until the process stops."""

    def audience_changed(self, code: str) -> None:
        """A stream of this code has opened, or its last has ended."""

    def screen_of(self, view: View) -> Screen:
        """For a compact stream that has been sent this view."""

    def edition_of(self, view: View) -> int | None:
        """Counts the changes that no update carries. None for a view that needs no updates."""


def changed_members(shown: View, view: View) -> bytes:
    """All that differs, but for the two members that every update has."""
    return members(
        {
            name: value
            for name, value in view.items()
            if (name not in shown or shown[name] != value) and name not in ("seq", "news")
        }
    )
