"""Reads and checks match events. A refusal names the event and says what is wrong with it."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

import msgspec

from rtff_feed_ingest.errors import INVALID_EVENT, MATCH_OVER, MATCH_SUSPENDED
from rtff_feed_ingest.progress import Progress
from rtff_shared import match_log as log
from rtff_shared.problems import ErrorCode, Problem

MAX_ID_LENGTH = 200
MAX_REASON_LENGTH = 200
LONGEST_STEP = 3600
"""An event further past the clock than this, in seconds of play, is taken for a slip."""
CORRECTIONS = (log.SubstitutionUndone, log.Reopened)
_NEEDS_PLAY = (log.PeriodStarted, log.PeriodEnded, log.FullTime)


def refusal(kind: ErrorCode, event_id: str | None, fault: str, index: int | None = None) -> Problem:
    name = f"Event {event_id[:MAX_ID_LENGTH]!r}" if event_id else f"The event at index {index}"
    return kind(f"{name}: {fault[:300]}.", event=event_id and event_id[:MAX_ID_LENGTH])


def id_of(raw: Any) -> str | None:
    given = raw.get("id") if isinstance(raw, dict) else None
    return given if isinstance(given, str) else None


def without_repeats(batch: Iterable[Any], known: Iterable[str] = ()) -> list[tuple[int, Any]]:
    """The events whose ids are new, each with its index. Nothing else about them has been looked at."""
    seen = set(known)
    fresh = []
    for index, raw in enumerate(batch):
        event_id = id_of(raw)
        if event_id not in seen:
            fresh.append((index, raw))
            if event_id is not None:
                seen.add(event_id)
    return fresh


def read(index: int, raw: Any, shape: Any = log.MatchEvent) -> Any:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        raise refusal(INVALID_EVENT, id_of(raw), str(error), index) from None


def footballers_of(sheet: log.Sheet) -> dict[str, str]:
    """Those whom an event may name, with their names."""
    return {each.id: each.name for each in sheet.footballers} if sheet.has_line_ups else {}


def advanced(progress: Progress, sheet: log.Sheet, events: Sequence[log.MatchEvent]) -> Progress:
    """The progress after these events, all of which are checked. The one given is left as it was."""
    progress, footballers = progress.copy(), footballers_of(sheet)
    for index, event in enumerate(events):
        check(progress, footballers, event, index)
        progress.apply(event)
    return progress


def check(progress: Progress, footballers: Container[str], event: log.MatchEvent, index: int) -> None:
    reopens = isinstance(event, log.Reopened) and progress.ending == "finished"
    if progress.over and not reopens:
        raise refusal(MATCH_OVER, event.id, f"the match is already {progress.ending}", index)
    # Whatever its `at`, a reopening leaves the clock where full time stopped it.
    if fault := fault_of(event, 0 if reopens else progress.at, footballers):
        raise refusal(INVALID_EVENT, event.id, fault, index)
    if isinstance(event, CORRECTIONS) and progress.corrections >= log.MAX_CORRECTIONS:
        fault = f"a log may hold {log.MAX_CORRECTIONS} of `substitution_undone` and `reopened`"
        raise refusal(INVALID_EVENT, event.id, fault, index)
    if progress.suspended and not isinstance(event, log.Abandoned):
        if event.at > progress.at:
            fault = f"the clock stands at {progress.at} up to and including `resumed`"
        elif isinstance(event, _NEEDS_PLAY):
            fault = "the match is suspended, so `resumed` must come first"
        if fault:
            raise refusal(MATCH_SUSPENDED, event.id, fault, index)


def why_too_far(at: log.Seconds, clock: log.Seconds) -> str:
    return (
        f"Its `at`, {at}, is more than an hour of play past the clock, which stands at {clock}."
        " If that is right, move the clock on with `clock` events and send it under a new id."
    )


def fault_of(event: log.MatchEvent, clock: log.Seconds, footballers: Container[str]) -> str | None:
    if not 0 < len(event.id) <= MAX_ID_LENGTH:
        return f"an id has 1 to {MAX_ID_LENGTH} characters"
    if not 0 <= event.at <= log.LATEST_AT:
        return f"`at` must be from 0 to {log.LATEST_AT:,} seconds"
    if event.at < clock:
        return f"`at` goes back from {clock} to {event.at}"
    named: tuple[str, ...] = ()
    match event:
        case log.Action():
            named = (event.footballer,)
        case log.Substitution():
            named = (event.off, event.on)
        case log.Retraction() if len(event.retracts) > MAX_ID_LENGTH:
            return f"`retracts` is an id, of {MAX_ID_LENGTH} characters at most"
        case log.SubstitutionUndone() if len(event.undoes) > MAX_ID_LENGTH:
            return f"`undoes` is an id, of {MAX_ID_LENGTH} characters at most"
        case log.Suspended() | log.Abandoned() | log.Reopened() if len(event.reason) > MAX_REASON_LENGTH:
            return f"a reason has {MAX_REASON_LENGTH} characters at most"
    for footballer in named:
        if footballer not in footballers:
            return f"{footballer!r} is not on the team sheet" if footballers else "the line-ups are not known"
    return None
