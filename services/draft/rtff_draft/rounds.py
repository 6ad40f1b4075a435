"""A draft at a table of a club's round: its managers' wish lists, and the kick-off that finishes it."""

from collections.abc import Container

from msgspec.structs import replace
from psycopg.types.json import Jsonb

from rtff_draft import store, turns
from rtff_draft.model import Queue
from rtff_shared.database import Db
from rtff_shared.messages.games import InRound
from rtff_shared.messages.matches import MatchUpdated

_LOCK_AT_KICK_OFF = (
    "SELECT code FROM drafts WHERE code = ANY(%s) AND (round ->> 'locks_at_kick_off')::boolean"
)


def seat(db: Db, code: str, round: InRound | None, on_offer: Container[str] = ()) -> None:
    """Before the draft begins. A wish for somebody who is not on offer is dropped."""
    if round is None:
        return
    db.execute("UPDATE drafts SET round = %s WHERE code = %s", (Jsonb(replace(round, wishes={})), code))
    for manager, wishes in round.wishes.items():
        queue = Queue(tuple(each for each in wishes.footballers if each in on_offer), wishes.autopick)
        if queue != Queue():
            store.save_queue(db, code, manager, queue)


def finish_if_kicked_off(db: Db, match: MatchUpdated, codes: list[str]) -> list[str]:
    """Of these open and locked drafts, gives those that are still open."""
    if match.status in ("scheduled", "postponed") or not codes:
        return codes
    finished = [row.code for row in db.execute(_LOCK_AT_KICK_OFF, (codes,))]
    for code in finished:
        turns.finish(db, store.read(db, code))
    return [code for code in codes if code not in finished]
