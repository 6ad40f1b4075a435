"""Scoring's part in a match that its room scores: it says who holds whom, and moves a game onto one."""

from psycopg.types.json import Jsonb

from rtff_scoring.engine.rtff import board
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import thread_folds
from rtff_scoring.games.rtff.rules import known_versions
from rtff_shared import outbox
from rtff_shared.database import Db, notify
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.messages.own_matches import GameMoved, ScorersNeedSquads, SquadsChanged, TakeoverRequested
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

_GAMES_A_RUN = 50

_MOVED_ON = """
    SELECT code FROM squad_reports JOIN games USING (code) JOIN matches ON id = match_id
    WHERE archived_at IS NULL AND checked < revision + position AND rules_version = ANY(%s)
    LIMIT %s FOR UPDATE OF squad_reports SKIP LOCKED
"""
_NOTE_SQUADS = """
    UPDATE squad_reports SET checked = %(checked)s, squads = %(squads)s
    FROM (SELECT squads AS told FROM squad_reports WHERE code = %(code)s) AS before
    WHERE code = %(code)s RETURNING told IS DISTINCT FROM squads AS is_news
"""
# The new edition makes the game's streams read it afresh. Feed-ingest numbers the copy's batches from 1.
_COPY_MATCH = """
    WITH match AS (
        INSERT INTO matches
            (id, sheet, edition, speed, delay_seconds, position, at, occurred, complete_until, over)
        SELECT %(copy)s, sheet || jsonb_build_object('id', %(copy)s::text), edition + 1, speed, delay_seconds,
               position, at, occurred, complete_until, over
        FROM matches WHERE id = %(original)s
    ), log AS (
        INSERT INTO match_events
        SELECT %(copy)s, position, event FROM match_events WHERE match_id = %(original)s
    ), waiting AS (
        UPDATE pending_commands SET match_id = %(copy)s WHERE code = %(code)s
    )
    UPDATE games SET match_id = %(copy)s WHERE code = %(code)s
"""


def start_reporting(db: Db, need: ScorersNeedSquads) -> None:
    if store.heads(db, need.code) is None:
        raise NotYet(f"game {need.code} has not been opened")
    db.execute("INSERT INTO squad_reports (code) VALUES (%s) ON CONFLICT DO NOTHING", (need.code,))


def report_squads(runtime: Runtime) -> float | None:
    """A squad can change with any command or event, so each game that has moved on is folded and compared."""
    folds = thread_folds()
    with runtime.database.transaction() as db:
        codes = [row.code for row in db.execute(_MOVED_ON, (known_versions(), _GAMES_A_RUN))]
        for code in codes:
            heads = folds.heads(db, code)
            seats = board(folds.current(db, code, heads).game.state).seats
            squads = {seat.manager: (*seat.squad, *seat.extra_picks) for seat in seats}
            checked = heads.revision + heads.position
            noted = db.execute(_NOTE_SQUADS, {"code": code, "checked": checked, "squads": Jsonb(squads)})
            if noted.fetchall()[0].is_news:
                outbox.send(db, SquadsChanged(code, heads.match_id, checked, squads))
    return 0 if len(codes) == _GAMES_A_RUN else None


def move_game(db: Db, request: TakeoverRequested) -> None:
    """The copy ends where this service's log does, since the game's commands are placed in that."""
    heads = store.heads(db, request.code)
    if heads is None:
        raise NotYet(f"game {request.code} has not been opened")
    position = store.lock_match(db, heads.match_id).position
    db.execute(_COPY_MATCH, {"code": request.code, "original": heads.match_id, "copy": request.match_id})
    notify(db, store.MOVED_CHANNEL, f"rehomed {request.code}")
    outbox.send(db, GameMoved(request.code, heads.match_id, request.match_id, position, request.host))


HANDLERS: Handlers = {ScorersNeedSquads: start_reporting, TakeoverRequested: move_game}
TIMER = Timer("squad_reports", 0.5, report_squads)
