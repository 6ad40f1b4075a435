"""What the operator can do to a locked match. Each act gives the events that it added."""

import time
from collections.abc import Sequence
from typing import Any

from rtff_feed_ingest import events, matches, store
from rtff_feed_ingest.console.store import logged, retracted_among
from rtff_feed_ingest.errors import INVALID_EVENT, WRONG_STATE
from rtff_feed_ingest.replays import REPLAY_TIMER, SIMULATED_TIMER
from rtff_feed_ingest.store import StoredMatch
from rtff_shared import match_log as log
from rtff_shared.database import Db, wake

Added = Sequence[log.MatchEvent]
_SUMMARISED = 6

# One incident can be several actions, and each scores.
COMPANIONS: dict[str, list[str]] = {
    "goal": ["shot_on_target"],
    "assist": ["key_pass", "pass"],
    "key_pass": ["pass"],
    "penalty_saved": ["save"],
    "penalty_conceded": ["foul"],
    "tackle": ["duel_won"],
    "dribble": ["duel_won"],
    "fouled": ["duel_won"],
    "dribbled_past": ["duel_lost"],
}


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
    matches.announce(db, match)
    return ()


def resume(db: Db, match: StoredMatch) -> Added:
    if not match.held and match.status not in ("suspended", "postponed"):
        raise WRONG_STATE("The match is not held, suspended or postponed.")
    _set_held(db, match, False)
    if match.postponed:
        match.postponed = False
        matches.announce(db, match)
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


def enter(db: Db, match: StoredMatch, batch: list[dict[str, Any]]) -> Added:
    ids = [each for each in map(events.id_of, batch) if each]
    entered: list[log.MatchEvent] = []
    for index, raw in events.without_repeats(batch, store.known_ids(db, match.id, ids)):
        clock = entered[-1].at if entered else match.progress.at
        entered.append(events.read(index, {"id": _new_id(), "at": clock} | raw))
    if entered:
        _refuse_the_ineffective(db, match, entered)
        # While it is held, the operator is the match's feed; otherwise this is only a correction.
        _add(db, match, entered, claims_complete=match.held)
        if any(isinstance(each, log.Suspended) for each in entered):
            _set_held(db, match, True)
    return entered


def describe(db: Db, match: StoredMatch, entered: Added) -> str:
    names = {each.id: each.name for each in match.sheet.footballers}
    retracted = {line.event.id: line.event for line in logged(db, match.id, _retracted_ids(entered))}

    def words(event: log.MatchEvent) -> str:
        match event:
            case log.Action():
                return f"{event.action} for {names[event.footballer]}"
            case log.Retraction():
                return f"retraction of {words(retracted[event.retracts])}"
            case log.Substitution():
                return f"{names[event.on]} on for {names[event.off]}"
            case log.PeriodStarted() | log.PeriodEnded():
                return f"{event.__struct_config__.tag} {event.period}"
        return str(event.__struct_config__.tag)

    rest = f", and {len(entered) - _SUMMARISED} more" if len(entered) > _SUMMARISED else ""
    return f"Entered {', '.join(map(words, entered[:_SUMMARISED]))}{rest}".replace("_", " ")


def _refuse_the_ineffective(db: Db, match: StoredMatch, entered: Added) -> None:
    """The rules would ignore these without a word, and the operator would believe them done."""
    lines = logged(db, match.id, _retracted_ids(entered))
    standing = {line.event.id: line.event for line in lines if isinstance(line.event, log.Action)}
    for event_id in retracted_among(db, match, lines):
        del standing[event_id]
    progress = match.progress
    home = {each.id for each in match.sheet.home.footballers}
    for event in entered:
        before, progress = progress, events.advanced(progress, match.sheet, [event])
        fault = None
        if isinstance(event, log.Retraction):
            action = standing.pop(event.retracts, None)
            if action is None:
                fault = f"{event.retracts!r} is not an action that stands"
            elif action.action == "goal_chalked_off":
                fault = "a chalked-off goal is put back by entering the goal again"
        elif isinstance(event, log.Substitution) and (
            not before.can_substitute(event.off, event.on) or (event.off in home) != (event.on in home)
        ):
            fault = "`off` must be on the pitch, and `on` a team-mate who has not played"
        if fault:
            raise events.refusal(INVALID_EVENT, event.id, fault)


def _retracted_ids(entered: Added) -> list[str]:
    return [each.retracts for each in entered if isinstance(each, log.Retraction)]


def _set_held(db: Db, match: StoredMatch, held: bool) -> None:
    if match.held and not held:
        match.released_at = time.time()
    match.held = held
    store.write(db, match)
    wake(db, SIMULATED_TIMER if held else REPLAY_TIMER)


def _add(db: Db, match: StoredMatch, added: Added, claims_complete: bool = False) -> Added:
    matches.append(db, match, added, claims_complete=claims_complete, by_operator=True)
    return added


def _new_id() -> str:
    return matches.new_id("operator")
