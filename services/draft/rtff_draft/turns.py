"""Moves a draft along: picks, its clock, pauses and the lock. The caller holds the draft's lock."""

import time
from datetime import timedelta

from rtff_draft import store
from rtff_draft.model import Draft, Pick, PickedBy, Queue
from rtff_shared import outbox, stored_descriptions
from rtff_shared.database import Db, wake
from rtff_shared.messages import Message
from rtff_shared.messages.games import DraftLocked
from rtff_shared.messages.presence import DraftPauseChanged
from rtff_shared.messages.tables import KickOffAwaited, StarsDrafted
from rtff_shared.runtime import Runtime

CLOCK_TIMER = "pick_clock"
# Long enough for people to see each pick land.
THINKING_SECONDS = 0.6
# The clock of a manager who is away, or half the room's if that is less.
AWAY_SECONDS = 5
# A host whose phone has died must not hold everybody for ever.
LONGEST_PAUSE = timedelta(minutes=10)
# Whoever is on the clock when a pause ends gets time to find the phone.
LEAST_SECONDS_AFTER_A_PAUSE = 5
_WHILE_ANOTHER_TIMER_HAS_IT = 0.05

_PICK_TEXTS: dict[PickedBy, str] = {
    "manager": "{manager} picked {footballer}.",
    "bot": "{manager} picked {footballer}.",
    "queue": "{manager} took {footballer} from their queue.",
    "clock": "{footballer} was picked for {manager}.",
}


def ack_key(code: str) -> str:
    return f"locked/{code}"


def begin(db: Db, draft: Draft) -> None:
    first = draft.on_clock
    store.announce(db, [draft.code], "opened", f"{first.name} picks first.", manager=first.id)
    _run_clock(db, draft, draft.pick_seconds)


def pick(db: Db, draft: Draft, footballer: str, by: PickedBy) -> None:
    manager = draft.on_clock
    text = _PICK_TEXTS[by].format(manager=manager.name, footballer=draft.on_offer[footballer].name)
    draft.picks.append(Pick(draft.number, manager.id, footballer, by))
    store.add_pick(db, draft.code, draft.picks[-1])
    store.announce(db, [draft.code], "picked", text, manager=manager.id, footballer=footballer)
    if len(draft.picks) < len(draft.turns):
        _run_clock(db, draft, draft.pick_seconds)
    else:
        _lock(db, draft, "The draft is complete.")


def finish(db: Db, draft: Draft) -> None:
    """Makes every pick that is left at once, as the clock would have made it."""
    while len(draft.picks) < len(draft.turns):
        draft.picks.append(Pick(draft.number, draft.on_clock.id, *draft.automatic_pick(draft.on_clock)))
        store.add_pick(db, draft.code, draft.picks[-1])
    _lock(db, draft, "The match has kicked off, so the clock has made the picks that were left.")


def _lock(db: Db, draft: Draft, text: str) -> None:
    store.close(db, draft.code, "locked")
    store.announce(db, [draft.code], "locked", text)
    for message in _lock_messages(draft):
        outbox.send(db, message, ack_key=ack_key(draft.code))


def set_queue(db: Db, draft: Draft, manager: str, queue: Queue) -> None:
    had_autopick = draft.queue(manager).autopick
    store.save_queue(db, draft.code, manager, queue)
    draft.queues[manager] = queue
    if queue.autopick != had_autopick and draft.on_clock.id == manager:
        retime(db, draft)


def retime(db: Db, draft: Draft) -> None:
    """After a change in how long the manager on the clock is waited for."""
    if not draft.is_paused:
        store.set_due(db, draft.code, _patience(draft))
        wake(db, CLOCK_TIMER)


def pause(db: Db, draft: Draft) -> None:
    if not draft.is_paused:
        store.stop_clock(db, draft.code, LONGEST_PAUSE)
        store.announce(db, [draft.code], "paused", "The host has paused the draft.")
        outbox.send(db, DraftPauseChanged(draft.room, True, time.time()))


def resume(db: Db, draft: Draft) -> None:
    if draft.seconds_left is not None:
        _run_clock(db, draft, max(draft.seconds_left, LEAST_SECONDS_AFTER_A_PAUSE))
        store.announce(db, [draft.code], "resumed", "The draft is running again.")
        outbox.send(db, DraftPauseChanged(draft.room, False, time.time()))


def cancel(db: Db, codes: list[str]) -> None:
    for code in codes:
        store.close(db, code, "cancelled")
    store.announce(db, codes, "cancelled", "The match ended before the draft did.")


def act_on_next_due(runtime: Runtime) -> float | None:
    """The timer. Of two that race for one draft, one gets its lock and the other passes it by."""
    with runtime.database.transaction() as db:
        if not stored_descriptions.count_games(db):
            return None
        draft = store.lock_next_due(db)
        if draft is None:
            wait = store.seconds_until_due(db)
            return None if wait is None else max(wait, _WHILE_ANOTHER_TIMER_HAS_IT)
        if draft.is_paused:
            resume(db, draft)
        else:
            _note_a_miss(db, draft)
            pick(db, draft, *draft.automatic_pick(draft.on_clock))
    return 0


def _run_clock(db: Db, draft: Draft, seconds: float) -> None:
    patience = _patience(draft)
    is_short = patience < draft.pick_seconds
    store.run_clock(db, draft.code, seconds, due_in=min(patience, seconds) if is_short else seconds)
    if is_short:
        wake(db, CLOCK_TIMER)


def _is_automatic(draft: Draft) -> bool:
    return draft.on_clock.bot or draft.queue(draft.on_clock.id).autopick


def _patience(draft: Draft) -> float:
    """For how many seconds the manager on the clock is waited for."""
    if _is_automatic(draft):
        return THINKING_SECONDS
    if draft.on_clock.id in draft.away:
        return min(AWAY_SECONDS, draft.pick_seconds / 2)
    return draft.pick_seconds


def _note_a_miss(db: Db, draft: Draft) -> None:
    if not _is_automatic(draft) and draft.on_clock.id not in draft.missed:
        draft.missed.append(draft.on_clock.id)
        store.save_missed(db, draft)


def _lock_messages(draft: Draft) -> list[Message]:
    squads = {manager.id: draft.squad(manager.id) for manager in draft.managers}
    if draft.match is None:
        return [StarsDrafted(draft.room, squads, draft.game), KickOffAwaited(draft.room, draft.game)]
    tables = draft.round.tables if draft.round else 1
    return [DraftLocked(draft.code, draft.match.sheet.id, squads, time.time(), draft.game, tables)]
