"""Brings each table's results to its round, which finishes with its last table and reopens with its first."""

from collections import Counter

from psycopg.types.json import Jsonb

from rtff_lobby import progress
from rtff_lobby.model import Room
from rtff_lobby.reminders import round_occasions
from rtff_lobby.rounds import store
from rtff_lobby.rounds.model import Round, RoundPlace, TableStatus, board_of
from rtff_lobby.store import rooms
from rtff_shared.database import Db

_NOTE_TABLE = """
    UPDATE round_tables SET status = %s, totals = coalesce(%s, totals), places = %s
    WHERE round = %s AND code = %s
"""
_STATUSES = "SELECT DISTINCT status FROM round_tables WHERE round = %s"
_ADD_RESULTS = """
    INSERT INTO round_results (round, manager, total, place)
    SELECT %s, * FROM jsonb_to_recordset(%s) AS (manager text, total float, place integer)
"""


def note_table(db: Db, room: Room) -> None:
    """Call it after any change to a locked room's games. Everything is derived, so it may be repeated."""
    if room.round is None:
        return
    (club,) = db.execute("SELECT club FROM rounds WHERE id = %s", (room.round.id,)).fetchall()[0]
    round = store.lock(db, club, room.round.id)
    if round.status == "void":
        return
    room = rooms.read(db, room.code)
    totals, places = _standings(room)
    terms = _status(room), Jsonb(totals) if totals else None, Jsonb(places), round.id, room.code
    db.execute(_NOTE_TABLE, terms)
    store.update(db, round)
    statuses = {row.status for row in db.execute(_STATUSES, (round.id,))}
    if round.status == "finished":
        db.execute("DELETE FROM round_results WHERE round = %s", (round.id,))
    if statuses == {"void"}:
        was_abandoned = round.match and round.match.status == "abandoned"
        store.make_void(db, round, "The match was abandoned." if was_abandoned else "No table has a result.")
    elif statuses <= {"finished", "void"}:
        _finish(db, round)
    elif round.status == "finished":
        store.update(db, round, status="playing")
        store.tell(db, round, "round_changed", f"{round.title} has been reopened, so its result may change.")


def _status(room: Room) -> TableStatus:
    if room.format == "single":
        status = room.games[0].status
        return "drafting" if status == "waiting" else status
    if room.status != "playing":
        return "finished" if room.champions else "void"
    return "drafting" if room.star_draft == "open" else "playing"


def _standings(room: Room) -> tuple[dict[str, float], dict[str, int]]:
    """Totals, and for a competition its places. A single game has no totals here until it is over."""
    if room.format == "single":
        return {each.manager: each.total for each in room.games[0].results}, {}
    competition = progress.competition_of(room)
    if competition.table is not None:
        table = competition.table
        return {row.manager: row.points for row in table}, {row.manager: row.place for row in table}
    # A bye counts as a win, or a champion who had one could finish level with the runner-up.
    fixtures = [fixture for each in competition.rounds for fixture in each.fixtures]
    wins = Counter(fixture.home if fixture.bye else fixture.winner for fixture in fixtures)
    rounds, worth = len(competition.rounds), room.description.league.win
    return (
        {manager: wins[manager] * worth for manager in room.names},
        {manager: rounds - wins[manager] + 1 for manager in room.names},
    )


def _finish(db: Db, round: Round) -> None:
    whole = store.read_whole(db, round.club, round.id)
    board = board_of(whole.tables)
    db.execute(_ADD_RESULTS, (round.id, Jsonb(board)))
    store.update(db, round, status="finished", finished_at=round.finished_at or whole.now)
    round_occasions.round_finished(db, round.id, is_correction=round.finished_at is not None)
    if round.status != "finished":
        _tell_result(db, round, board, {each.id: each.name for each in whole.entrants})


def _tell_result(db: Db, round: Round, board: list[RoundPlace], names: dict[str, str]) -> None:
    winner, *level = [each.manager for each in board if each.place == 1]
    if level:
        store.tell(db, round, "round_finished", f"{len(level) + 1} share first place in {round.title}.")
    else:
        text = f"{names[winner]} wins {round.title}."
        store.tell(db, round, "round_finished", text, member=winner, name=names[winner])
