"""Scoring's part in a club's round: its tables score from one moment, and the lobby hears their totals."""

import time

import msgspec

from rtff_scoring.engine.rtff import Lock
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import GAMES_CACHED, FoldCache
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.rules import known_versions
from rtff_shared.database import Db, wake
from rtff_shared.messages.games import TOTALS_TOPIC, DraftLocked, GameOpened, TableTotals
from rtff_shared.runtime import Runtime

TOTALS_TIMER = "round_totals"
LOOK_EVERY_SECONDS = 0.2
REPEAT_SECONDS = 5
_GAMES_A_RUN = 500
# The push to the phones shares this process, so the totals take a quarter of its time at most.
_REST_FOR_EACH_SECOND_OF_WORK = 3

_ADD = """
    INSERT INTO round_tables (code, round, scores_after)
    SELECT %(code)s, %(round)s, CASE WHEN NOT %(together)s THEN NULL WHEN %(late)s THEN position ELSE 0 END
    FROM matches WHERE id = %(match)s ON CONFLICT DO NOTHING
"""
_SCORES_AFTER = """
    SELECT min(scores_after) FROM round_tables WHERE round = (SELECT round FROM round_tables WHERE code = %s)
"""
_IN_PLAY = """
    round_tables JOIN games USING (code) JOIN matches ON id = match_id
    WHERE archived_at IS NULL AND revision > 0 AND position > 0
"""
_CLAIM = f"""
    UPDATE round_tables SET reported = due.seq, reported_at = now() FROM (
        SELECT code, revision + position AS seq FROM {_IN_PLAY}
            AND (reported < revision + position OR reported_at < now() - make_interval(secs => %s))
            AND rules_version = ANY(%s)
        ORDER BY reported_at LIMIT %s FOR UPDATE OF round_tables SKIP LOCKED
    ) AS due WHERE round_tables.code = due.code RETURNING due.code, round
"""


def note_table(db: Db, opened: GameOpened) -> None:
    if round := opened.round:
        timing = {"together": round.locks_at_kick_off, "late": round.after_kick_off}
        db.execute(_ADD, {"code": opened.code, "round": round.id, "match": opened.match_id, **timing})


def shared_lock(db: Db, game: FoldedGame, locked: DraftLocked) -> Lock | None:
    """None for a game that scores from the moment of its own lock.

    Events can reach this service ahead of a draft that the kick-off finished. Its lock goes before them.
    """
    after = db.execute(_SCORES_AFTER, (locked.code,)).fetchall()[0][0]
    if after is None:
        return None
    wake(db, TOTALS_TIMER)
    match = game.match.state
    if not (game.state.pitch.period or game.state.pitch.over):
        after = match.position
    return Lock(after=after, at=match.times[after], squads=locked.squads)


class TotalsReporter:
    """A timer. It folds the tables that have moved on, watched or not, and now and then repeats the rest."""

    def __init__(self) -> None:
        self._folds = FoldCache(GAMES_CACHED)

    def __call__(self, runtime: Runtime) -> float | None:
        began = time.monotonic()
        with runtime.database.connection() as db:
            if not db.execute(f"SELECT FROM {_IN_PLAY} LIMIT 1").rowcount:
                return None
            rounds = dict(db.execute(_CLAIM, (REPEAT_SECONDS, known_versions(), _GAMES_A_RUN)).fetchall())
            totals = self._totals(db, rounds) if rounds else []
        if totals:
            runtime.broker.signal(TOTALS_TOPIC, msgspec.json.encode(totals))
        return max(LOOK_EVERY_SECONDS, (time.monotonic() - began) * _REST_FOR_EACH_SECOND_OF_WORK)

    def _totals(self, db: Db, rounds: dict[str, str]) -> list[TableTotals]:
        totals = []
        for (code, round_id), heads in zip(rounds.items(), store.heads_of(db, list(rounds)), strict=True):
            if heads and not heads.archived:
                game = self._folds.current(db, code, heads).game.state
                totals.append(TableTotals(round_id, code, game.seq, game.totals()))
        return totals
