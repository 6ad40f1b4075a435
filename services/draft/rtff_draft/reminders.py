"""Tells the lobby whose pick it is, in the drafts that it has asked about. No pick waits for this."""

from rtff_draft import store
from rtff_draft.model import Draft
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.messages.reminders import RemindersWanted, TurnChanged
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

_DRAFTS_A_RUN = 50
_MOVED_ON = """
    SELECT code FROM reminded_drafts WHERE told < (SELECT seq FROM drafts WHERE code = reminded_drafts.code)
    LIMIT %s FOR UPDATE SKIP LOCKED
"""


def start_reporting(db: Db, wanted: RemindersWanted) -> None:
    if not store.exists(db, wanted.code):
        raise NotYet(f"draft {wanted.code} has not been opened")
    # A new subscriber may be on the clock already.
    db.execute(
        "INSERT INTO reminded_drafts (code) VALUES (%s) ON CONFLICT (code) DO UPDATE SET told = -1",
        (wanted.code,),
    )


def report_turns(runtime: Runtime) -> float | None:
    with runtime.database.transaction() as db:
        codes = [row.code for row in db.execute(_MOVED_ON, (_DRAFTS_A_RUN,))]
        for code in codes:
            draft = store.read(db, code)
            outbox.send(db, _turn(draft))
            if draft.status == "open":
                db.execute("UPDATE reminded_drafts SET told = %s WHERE code = %s", (draft.seq, code))
            else:
                db.execute("DELETE FROM reminded_drafts WHERE code = %s", (code,))
    return 0 if len(codes) == _DRAFTS_A_RUN else None


def _turn(draft: Draft) -> TurnChanged:
    if draft.deadline is None or not _needs_telling(draft):
        return TurnChanged(draft.code, draft.room, draft.number, None)
    return TurnChanged(draft.code, draft.room, draft.number, draft.on_clock.id, draft.deadline.timestamp())


def _needs_telling(draft: Draft) -> bool:
    manager = draft.on_clock
    # Where the snake turns, the phone is still in their hand.
    has_just_picked = any(each.manager == manager.id and each.by == "manager" for each in draft.picks[-1:])
    return not (manager.bot or draft.queue(manager.id).autopick or has_just_picked)


HANDLERS: Handlers = {RemindersWanted: start_reporting}
TIMER = Timer("reminders", 0.5, report_turns)
