"""Making a move, and all that follows from it: the room's chaos pile, the clocks, the result."""

import time

import msgspec

from rtff_scoring.engine.totally_football import squads, table
from rtff_scoring.engine.totally_football.moves import REFUSALS, Entry, Move, Refusal
from rtff_scoring.games.totally_football import absence, archive, reading, store
from rtff_scoring.games.totally_football.duel import Duel, DuelStep
from rtff_scoring.games.totally_football.schemas import DuelMoveReceipt
from rtff_scoring.games.totally_football.streams import MoveNotice
from rtff_shared.database import Db
from rtff_shared.http.writes import commit_in_group
from rtff_shared.problems import ErrorCode
from rtff_shared.tokens import Caller

CLOCK_TIMER = "duel_clocks"
CLOCK_POLL_SECONDS = 1.0
ERRORS = {
    code: ErrorCode(code, 403 if code == "not_in_match" else 409, reason.removesuffix("."))
    for code, reason in REFUSALS.items()
}
_encode = msgspec.json.Encoder().encode


def move_unlocked(code: str, entry: Entry) -> DuelMoveReceipt | None:
    """For the usual move: this process saw the one before, and nothing but the match itself changes.

    None if the move needs the match's lock after all.
    """
    guess = reading.remembered(code)
    if guess is None or entry.move.type == "chaos":
        return None
    after = guess.after(DuelStep(entry, time.time()))
    if isinstance(after, Refusal) or after.is_over:
        return None
    reading.remember(after)
    receipt = DuelMoveReceipt(seq=after.seq)
    return receipt if commit_in_group(store.APPEND_LINES, _line(guess, after), receipt) else None


def make_move(db: Db, code: str, caller: Caller, move: Move) -> DuelMoveReceipt:
    if move.type == "chaos":
        store.lock_table_of(db, code)
    duel = reading.load_for(db, code, caller, store.lock_duel(db, code))
    if not isinstance(duel, Duel):
        raise ERRORS["match_over"](REFUSALS["match_over"])
    after = duel.after(DuelStep(Entry(caller.id, move), time.time()))
    if isinstance(after, Refusal):
        raise ERRORS[after.code](after.reason)
    save(db, duel, after)
    return {"seq": after.seq}


def locked_duel(db: Db, code: str) -> Duel | None:
    """None if it is over."""
    duel = reading.load(db, code, store.lock_duel(db, code))
    return duel if isinstance(duel, Duel) else None


def save(db: Db, before: Duel, after: Duel) -> None:
    """The caller holds the match's lock, and for a chaos card took its table's before that."""
    if not store.append_line(db, _line(before, after)):
        raise RuntimeError(f"match {before.code} moved while it was locked")
    reading.remember(after)
    entry = after.steps[-1].entry
    if entry.move.type == "chaos":
        _spend_everywhere(db, after, entry)
    if after.is_over:
        archive.archive_duel(db, after)


def set_away(db: Db, code: str, manager: str, away: bool) -> None:
    """For one who has left the room, or come back to it. The caller holds the table's lock."""
    decide = absence.excuse if away else absence.welcome
    if (duel := locked_duel(db, code)) and (change := decide(duel.absences, duel.match, manager)):
        save(db, duel, duel.after_legal(DuelStep(change[0], time.time(), away)))


def _line(before: Duel, after: Duel) -> store.LogRow:
    """The workers find all but the nearest deadlines unprompted."""
    step, due_at = after.steps[-1], after.due_at
    notice = _encode(MoveNotice(before.code, before.seq, before.moved_at, step)).decode()
    timer = CLOCK_TIMER if due_at is not None and due_at - step.at < CLOCK_POLL_SECONDS else None
    return store.LogRow(
        before.code, before.seq, before.moved_at, step.at, due_at, _encode(step), notice, timer
    )


def _spend_everywhere(db: Db, duel: Duel, played: Entry) -> None:
    """A manager has one chaos hand, which all the room's matches in play draw on."""
    room, manager, card = duel.opening.fixture.room, played.manager, played.move.card
    before, live = store.pile_and_live_duels(db, room)
    pile = table.spend(before, manager, card)
    assert pile is not None
    store.set_pile(db, room, pile)
    gone = Entry(manager, Move("spent_elsewhere", card=card), "table")
    for code in live:
        other = locked_duel(db, code) if code != duel.code else None
        if other and manager in other.match.seats and squads.find(other.match.seats[manager].hand, card):
            save(db, other, other.after_legal(DuelStep(gone, time.time())))
