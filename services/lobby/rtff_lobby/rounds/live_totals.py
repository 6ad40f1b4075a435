"""Takes scoring's word of the tables' totals while they play. It may be lost or late, and is said again."""

from queue import Empty, SimpleQueue

import msgspec

from rtff_lobby.rounds import store
from rtff_shared.database import Db
from rtff_shared.messages.games import TOTALS_TOPIC, TableTotals
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Task

# Every worker hears the same. They lock in one order, so the second waits and then finds nothing to do.
_NOTE = """
    WITH heard AS (
        SELECT * FROM jsonb_to_recordset(%s::jsonb) AS (round text, code text, seq integer, totals jsonb)
    ), stale AS (
        SELECT round, code, seq, heard.totals
        FROM round_tables AS known JOIN heard USING (round, code)
        WHERE status IN ('drafting', 'playing') AND game_seq < seq AND known.totals <> heard.totals
        ORDER BY round, code FOR NO KEY UPDATE OF known
    ), noted AS (
        UPDATE round_tables AS known SET totals = stale.totals, game_seq = stale.seq FROM stale
        WHERE (known.round, known.code) = (stale.round, stale.code)
    )
    SELECT club, id FROM rounds WHERE id IN (SELECT round FROM stale)
"""
_decode = msgspec.json.Decoder(list[TableTotals]).decode


def note_totals(db: Db, heard: list[TableTotals]) -> None:
    latest = {each.code: each for each in sorted(heard, key=lambda each: each.seq)}
    for club, round_id in db.execute(_NOTE, (msgspec.json.encode([*latest.values()]).decode(),)).fetchall():
        store.refresh(db, club, round_id)


class TotalsListener:
    """The database may be slow, and must not hold up the broker's thread."""

    def __init__(self) -> None:
        self._heard: SimpleQueue[bytes] = SimpleQueue()

    @property
    def tasks(self) -> list[Task]:
        return [self._listen, self._note]

    def _listen(self, runtime: Runtime) -> None:
        runtime.broker.listen(
            [TOTALS_TOPIC], lambda _, body: self._heard.put(body), lambda: None, runtime.stopping.is_set
        )

    def _note(self, runtime: Runtime) -> None:
        try:
            heard = _decode(self._heard.get(timeout=0.5))
        except Empty:
            return
        while not self._heard.empty():
            heard += _decode(self._heard.get())
        with runtime.database.transaction() as db:
            note_totals(db, heard)
