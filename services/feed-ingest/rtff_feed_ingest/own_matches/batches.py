"""Reads what a phone sends into taps: the events that one press of a button stands for."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from rtff_feed_ingest import events, matches
from rtff_feed_ingest.own_matches.buttons import fit_one_tap
from rtff_shared import match_log as log

MAX_AGO_SECONDS = 2 * 86_400


class _Extras(msgspec.Struct):
    """What a scorer may add to a record's event."""

    # It is a part of the path that undoes the tap.
    tap: Annotated[str, msgspec.Meta(pattern=r"^[\w:@+~-][\w.:@+~-]{0,99}\Z")] | None = None
    ago: Annotated[float, msgspec.Meta(ge=-60, le=MAX_AGO_SECONDS)] = 0
    at: Annotated[float, msgspec.Meta(ge=0, le=log.LATEST_AT)] | None = None


@dataclass
class SentTap:
    named: str | None
    events: list[log.MatchEvent]
    ago: float
    has_at: bool
    """Without one, its events' `at` means nothing yet."""

    @property
    def id(self) -> str:
        return self.named or self.events[0].id

    @property
    def main_event(self) -> log.MatchEvent:
        """The goal of a goal and its shot, in whichever order they were sent."""
        actions = [event for event in self.events if isinstance(event, log.Action)]
        return min(actions, key=lambda each: log.ACTION_NAMES.index(each.action), default=self.events[0])

    @property
    def subject(self) -> str:
        """Equal for two taps that may be of one incident."""
        main = self.main_event
        fields = ("footballer", "action", "period", "off", "on")
        about = [str(getattr(main, name)) for name in fields if hasattr(main, name)]
        return "/".join([str(main.__struct_config__.tag), *about])[:500]


def read_taps(batch: Sequence[Any], known: Container[str]) -> list[SentTap]:
    """Leaves out the events whose ids are known, before any check."""
    taps: list[SentTap] = []
    for index, raw in events.without_repeats(batch):
        if events.id_of(raw) in known:
            continue
        extras: _Extras = events.read(index, raw, _Extras)
        given = {name: value for name, value in raw.items() if value is not None}
        event = events.read(index, {"id": matches.new_id("tap"), "at": 0, **given})
        tap = SentTap(extras.tap, [event], max(extras.ago, 0), has_at=extras.at is not None)
        if taps and _continues(taps[-1], tap):
            taps[-1].events.append(event)
        else:
            taps.append(tap)
    return taps


def _continues(tap: SentTap, next: SentTap) -> bool:
    """A tap is one event, or one footballer's actions. Unnamed, they must be those of one button."""
    together = [*tap.events, *next.events]
    actions = [event for event in together if isinstance(event, log.Action)]
    if len(actions) < len(together) or len({(each.footballer, each.at) for each in actions}) > 1:
        return False
    if tap.named or next.named:
        return tap.named == next.named
    return tap.ago == next.ago and fit_one_tap([each.action for each in actions])
