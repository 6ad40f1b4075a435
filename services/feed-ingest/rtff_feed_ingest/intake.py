"""Takes the events that people and programs send, and names those that would change nothing or do harm."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from msgspec.structs import replace

from rtff_feed_ingest import events, matches, monitoring, store
from rtff_feed_ingest.errors import INVALID_EVENT
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.store import StoredMatch
from rtff_shared import match_log as log
from rtff_shared.database import Db
from rtff_shared.pitch import are_team_mates

_MOST_PARKED_AT_ONCE = 100


class Ignored(TypedDict):
    """An event that has no effect. Unless it is `logged`, its id may be sent again, corrected."""

    id: str
    reason: str
    logged: bool


class Taken(NamedTuple):
    logged: list[log.MatchEvent]
    ignored: list[Ignored]


def take(
    db: Db,
    match: StoredMatch,
    fresh: Sequence[log.MatchEvent],
    *,
    occurred: Sequence[float | None] = (),
    complete_until: float | None = None,
    claims_complete: bool = True,
    by_operator: bool = False,
    refuse_ineffective: bool = False,
) -> Taken:
    """As `matches.append`, but that what is ignored is also parked for the operator, with the reason.

    With `refuse_ineffective`, an event that would change nothing refuses the whole batch.
    """
    matches.prepare_for(db, match, fresh)
    parked = monitoring.parked_among(db, match.id, [_key(each.id) for each in fresh])
    screen = _Screen(db, match, fresh)
    taken, times = Taken([], []), []
    for index, (event, time) in enumerate(zip(fresh, occurred or [None] * len(fresh), strict=True)):
        if earlier := parked.get(_key(event.id)):
            # A repeat must not get in because the clock has since come within an hour of it.
            if earlier.payload == monitoring.as_payload(event):
                taken.ignored.append(Ignored(id=event.id, reason=earlier.reason, logged=False))
                continue
            monitoring.unpark(db, match.id, _key(event.id))
        if screen.is_too_far_ahead(event):
            ignored = Ignored(id=event.id, reason=events.why_too_far(event.at, screen.clock), logged=False)
        else:
            fault, is_logged = screen.judge(index, event)
            if fault and refuse_ineffective:
                raise events.refusal(INVALID_EVENT, event.id, fault)
            if is_logged:
                # Only a reopening can differ from the clock, which goes on from full time.
                taken.logged.append(replace(event, at=screen.clock) if event.at != screen.clock else event)
                times.append(time)
            if fault is None:
                continue
            ignored = Ignored(id=event.id, reason=f"Ignored: {fault}.", logged=is_logged)
        taken.ignored.append(ignored)
        if len(taken.ignored) <= _MOST_PARKED_AT_ONCE:
            monitoring.park(db, match.id, _key(event.id), ignored["reason"], event)
    if taken.logged or (complete_until is not None and not match.progress.over):
        matches.append(
            db,
            match,
            taken.logged,
            occurred=times,
            complete_until=complete_until,
            claims_complete=claims_complete,
            by_operator=by_operator,
        )
    return taken


def _key(event_id: str) -> str:
    return f"event/{event_id}"


class _Screen:
    """Walks through a batch, each event meeting the match as those before it have left it."""

    def __init__(self, db: Db, match: StoredMatch, batch: Sequence[log.MatchEvent]) -> None:
        self._sheet, self._progress = match.sheet, match.progress.copy()
        self._names = events.footballers_of(match.sheet)
        asked = [each.retracts for each in batch if isinstance(each, log.Retraction)]
        lines = store.logged(db, match.id, asked) if asked else []
        self._known = {line.event.id: line.event for line in lines}
        self._retracted = store.retracted_among(db, match, lines) if lines else set()

    @property
    def clock(self) -> log.Seconds:
        return self._progress.at

    def is_too_far_ahead(self, event: log.MatchEvent) -> bool:
        """An invalid event, or one after the end, is left to be refused."""
        is_far = event.at > self.clock + events.LONGEST_STEP and not self._progress.over
        return is_far and not events.fault_of(event, self.clock, self._names)

    def judge(self, index: int, event: log.MatchEvent) -> tuple[str | None, bool]:
        """Why the event would change nothing, if so, and whether it goes into the log."""
        progress = self._progress
        events.check(progress, self._names, event, index)
        if isinstance(event, log.Substitution) and not are_team_mates(self._sheet, event.off, event.on):
            # The rules would make this one.
            return "the two are in different teams, and only a team-mate can come on", False
        fault = self._fault(progress, event)
        progress.apply(event)
        self._known[event.id] = event
        if isinstance(event, log.Retraction) and not fault:
            self._retracted.add(event.retracts)
        return fault, True

    def _fault(self, progress: Progress, event: log.MatchEvent) -> str | None:
        match event:
            case log.Retraction():
                return self._retraction_fault(event.retracts)
            case log.Substitution() if not progress.can_substitute(event.off, event.on):
                if event.off not in progress.on_pitch:
                    return f"{self._names[event.off]} is not playing"
                return f"{self._names[event.on]} has played or been sent off: choose one who has not played"
            case log.SubstitutionUndone() if event.undoes not in progress.substitution_ids:
                return f"{event.undoes!r} is not a substitution that stands"
            case log.SubstitutionUndone() if not progress.can_undo(event.undoes):
                return "one of the two is sent off or in a later substitution, which must be taken back first"
            case log.Action(action="yellow_card" | "red_card") if event.footballer in progress.sent_off:
                return f"{self._names[event.footballer]} has already been sent off"
            case log.Suspended() if progress.suspended:
                return "the match is already suspended"
            case log.Resumed() if not progress.suspended:
                return "the match is not suspended"
            case log.Reopened() if not progress.over:
                return "the match has not finished"
        return None

    def _retraction_fault(self, event_id: str) -> str | None:
        event, fault = self._known.get(event_id), f"{event_id!r} is not an action that stands"
        if event is None:
            return f"{fault}: no event has this id"
        if isinstance(event, log.Substitution):
            return f"{fault}: a substitution is taken back by `substitution_undone`"
        if not isinstance(event, log.Action):
            return f"{fault}: it is a `{event.__struct_config__.tag}`"
        if event_id not in self._retracted and self._progress.stands(event):
            return None
        if event.action == "goal_chalked_off":
            return "a chalked-off goal is put back by entering the goal again"
        return f"{fault}: it has been taken back, or never counted"
