"""What the operator can do to a locked match. Each act gives the events that it added."""

import time
from collections.abc import Sequence
from typing import Any

from rtff_feed_ingest import events, intake, matches, store
from rtff_feed_ingest.errors import WRONG_STATE
from rtff_feed_ingest.replays import REPLAY_TIMER, SIMULATED_TIMER
from rtff_feed_ingest.store import StoredMatch
from rtff_shared import match_log as log
from rtff_shared.database import Db, wake

Added = Sequence[log.MatchEvent]
_SUMMARISED = 6


def hold(db: Db, match: StoredMatch) -> Added:
    if match.held:
        raise WRONG_STATE("The match is already held.")
    _set_held(db, match, True)
    return ()


def suspend(db: Db, match: StoredMatch, reason: str) -> Added:
    if match.status != "live":
        raise WRONG_STATE(f"Only a live match can be suspended, and this one is {match.status}.")
    _set_held(db, match, True)
    return _add(db, match, [log.Suspended(_new_id(), match.progress.at, reason)])


def postpone(db: Db, match: StoredMatch) -> Added:
    if match.status != "scheduled":
        raise WRONG_STATE(f"Only a scheduled match can be postponed, and this one is {match.status}.")
    match.postponed = True
    _set_held(db, match, True)
    return ()


def resume(db: Db, match: StoredMatch) -> Added:
    if not match.held and match.status not in ("suspended", "postponed"):
        raise WRONG_STATE("The match is not held, suspended or postponed.")
    match.postponed = False
    _set_held(db, match, False)
    return _add(db, match, [log.Resumed(_new_id(), match.progress.at)]) if match.progress.suspended else ()


def finish(db: Db, match: StoredMatch) -> Added:
    progress = match.progress
    if progress.suspended or progress.period < 2:
        why = "is suspended" if progress.suspended else "has not reached its second half"
        raise WRONG_STATE(f"The match {why}, so its winners and clean sheets would be false. Abandon it?")
    ending: list[log.MatchEvent] = [log.FullTime(_new_id(), progress.at)]
    if progress.in_play:
        ending.insert(0, log.PeriodEnded(_new_id(), progress.at, progress.period))  # type: ignore[arg-type]
    return _add(db, match, ending)


def abandon(db: Db, match: StoredMatch, reason: str) -> Added:
    wake(db, SIMULATED_TIMER)
    return _add(db, match, [log.Abandoned(_new_id(), match.progress.at, reason)])


def reopen(db: Db, match: StoredMatch, reason: str) -> Added:
    if not match.progress.over:
        raise WRONG_STATE(f"Only a finished match can be reopened, and this one is {match.status}.")
    added = _add(db, match, [log.Reopened(_new_id(), match.progress.at, reason)])
    _hold_after(db, match, added)
    return added


def enter(db: Db, match: StoredMatch, batch: list[dict[str, Any]]) -> intake.Taken:
    """What the rules would ignore is refused, or the operator would believe it done."""
    ids = [each for each in map(events.id_of, batch) if each]
    entered: list[log.MatchEvent] = []
    clock = match.progress.at
    for index, raw in events.without_repeats(batch, store.known_ids(db, match.id, ids)):
        entered.append(event := events.read(index, {"id": _new_id(), "at": clock} | raw))
        if event.at <= clock + events.LONGEST_STEP and not isinstance(event, log.Reopened):
            clock = event.at
    # While it is held, the operator is the match's feed; otherwise this is only a correction.
    taken = intake.take(
        db, match, entered, claims_complete=match.held, by_operator=True, refuse_ineffective=True
    )
    _hold_after(db, match, taken.logged)
    return taken


def describe(db: Db, match: StoredMatch, entered: Added) -> str:
    names = {each.id: each.name for each in match.sheet.footballers}
    ids = [each.retracts for each in entered if isinstance(each, log.Retraction)]
    ids += [each.undoes for each in entered if isinstance(each, log.SubstitutionUndone)]
    taken_back = {line.event.id: line.event for line in store.logged(db, match.id, ids)}

    def words(event: log.MatchEvent) -> str:
        match event:
            case log.Action():
                return f"{event.action} for {names[event.footballer]}"
            case log.Retraction():
                return f"retraction of {words(taken_back[event.retracts])}"
            case log.SubstitutionUndone():
                return f"undoing of {words(taken_back[event.undoes])}"
            case log.Substitution():
                return f"{names[event.on]} on for {names[event.off]}"
            case log.PeriodStarted() | log.PeriodEnded():
                return f"{event.__struct_config__.tag} {event.period}"
        return str(event.__struct_config__.tag)

    rest = f", and {len(entered) - _SUMMARISED} more" if len(entered) > _SUMMARISED else ""
    return f"Entered {', '.join(map(words, entered[:_SUMMARISED]))}{rest}".replace("_", " ")


def _hold_after(db: Db, match: StoredMatch, added: Added) -> None:
    """A feed that runs by itself would play through a suspension, and end a reopened match again at once."""
    if match.source == store.OWN:
        return
    stops = (log.Suspended,) if match.source == store.PUSHED else (log.Suspended, log.Reopened)
    if any(isinstance(each, stops) for each in added) and not match.progress.over:
        _set_held(db, match, True)


def _set_held(db: Db, match: StoredMatch, held: bool) -> None:
    if match.held and not held:
        match.released_at = time.time()
    match.held = held
    matches.announce(db, match)
    wake(db, SIMULATED_TIMER if held else REPLAY_TIMER)


def _add(db: Db, match: StoredMatch, added: Added, claims_complete: bool = False) -> Added:
    matches.append(db, match, added, claims_complete=claims_complete, by_operator=True)
    return added


def _new_id() -> str:
    return matches.new_id("operator")
