"""Starts each round when its time and its line-ups have come, and keeps it level with its match."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from psycopg.types.json import Jsonb

from rtff_lobby import errors, hosting, own_matches, playing
from rtff_lobby.clubs import store as clubs
from rtff_lobby.model import MatchSummary, Setup
from rtff_lobby.rounds import entries, planning, store
from rtff_lobby.rounds.model import Round, even_tables, kickoff_of
from rtff_lobby.store import matches, rooms
from rtff_shared import stored_descriptions
from rtff_shared.database import Db, wake
from rtff_shared.messages.descriptions import OnRealMatch
from rtff_shared.messages.games import InRound
from rtff_shared.problems import Problem
from rtff_shared.runtime import Runtime

LINE_UPS_AWAITED = timedelta(days=1)

# The claim is a commit of its own, so a round that keeps failing does not hold up the others.
_CLAIM = """
    UPDATE rounds SET due_at = now() + interval '3 seconds' WHERE id = (
        SELECT id FROM rounds WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING club, id
"""
_UNTIL_DUE = "SELECT extract(epoch FROM min(due_at) - now())::float AS wait FROM rounds"
_NOTE_MATCH = """
    UPDATE rounds SET due_at = now() WHERE id IN (
        SELECT id FROM rounds WHERE match_id = %s AND status IN ('open', 'playing')
        ORDER BY id FOR NO KEY UPDATE)
"""
_SEAT = """
    INSERT INTO members (room, id, name, shape, folded, bot)
    SELECT %s, guest, name, shape, folded, false FROM club_members WHERE club = %s AND guest = ANY(%s)
    ORDER BY arrival
"""
_ADD_TABLE = "INSERT INTO round_tables (code, round, number, managers) VALUES (%s, %s, %s, %s)"
_WHILE_ANOTHER_HAS_IT = 0.05


def note_match(db: Db, match_id: str) -> None:
    """The timer does the rest, so that news of a match waits for no club."""
    if db.execute(_NOTE_MATCH, (match_id,)).rowcount:
        wake(db, store.TIMER)


def attend_to_next_round(runtime: Runtime) -> float | None:
    with runtime.database.connection() as db:
        claimed = db.execute(_CLAIM).fetchone()
        if claimed is None:
            wait = db.execute(_UNTIL_DUE).fetchall()[0].wait
            return None if wait is None else max(float(wait), _WHILE_ANOTHER_HAS_IT)
        with db.transaction():
            if not stored_descriptions.count_games(db):
                return None
            store.hold_match(db, claimed.id)
            _attend_to(db, store.lock(db, claimed.club, claimed.id))
    return 0


def start(db: Db, round: Round) -> list[str]:
    """Seats the entrants at random, and opens every table's draft. Gives the tables' codes."""
    round.require_open()
    house_rules = clubs.read_by_id(db, round.club).house_rules
    setup = hosting.new_setup(db, {"kind": round.kind, "house_rules": house_rules, **round.choices})
    wishes = entries.wishes_of(db, round)
    _require_enough(setup, len(wishes))
    managers = list(wishes)
    secrets.SystemRandom().shuffle(managers)
    tables = even_tables(managers, _seats(setup, round.match))
    # One table that opens after kick-off has nobody to fall behind, so it drafts as any room would.
    is_late = round.match is not None and round.match.status != "scheduled"
    locks_at_kick_off = round.match is not None and (len(tables) > 1 or not is_late)
    codes = []
    for number, seated in enumerate(tables, 1):
        code = _make_table(db, round, setup, number, seated)
        theirs = {each: wishes[each] for each in seated}
        in_round = InRound(round.id, len(tables), locks_at_kick_off, is_late, theirs)
        playing.start(db, rooms.read(db, code), in_round)
        own_matches.report(db, code)
        codes.append(code)
    choices = Jsonb(planning.choices_of(setup, with_house_rules=True))
    store.update(db, round, status="playing", started_at=round.now, due_at=None, choices=choices)
    where = f", at {len(tables)} tables" if len(tables) > 1 else ""
    store.tell(db, round, "round_started", f"The draft for {round.title} has begun{where}.")
    return codes


def ack_keys(tables: Sequence[str]) -> list[str]:
    """Once these are acknowledged, every table's draft and game can be read."""
    return [key(code) for code in tables for key in (playing.ack_key, own_matches.ack_key)]


def _attend_to(db: Db, round: Round) -> None:
    if round.match and round.status in ("open", "playing"):
        _follow(db, round, round.match)
        round = store.read(db, round.club, round.id)
    match = round.match
    give_up_at = max(round.draft_at, round.created_at, round.kickoff or round.draft_at) + LINE_UPS_AWAITED
    if round.status != "open":
        store.look_again(db, round, None)
    elif match and match.is_over:
        how = "was abandoned" if match.status == "abandoned" else "ended before the draft"
        store.make_void(db, round, f"The match {how}.")
    elif round.postponed:
        store.look_again(db, round, None)
    elif round.now < round.draft_at:
        store.look_again(db, round, round.draft_at)
    elif not match or match.has_line_ups:
        _start_or_give_up(db, round)
    elif round.now < give_up_at:
        store.look_again(db, round, give_up_at)
    else:
        store.make_void(db, round, "The line-ups never came.")


def _follow(db: Db, round: Round, match: MatchSummary) -> None:
    """The draft keeps its distance from the kick-off."""
    kickoff, postponed = kickoff_of(match) or round.kickoff, match.status == "postponed"
    if match.is_over or (kickoff, postponed) == (round.kickoff, round.postponed):
        store.update(db, round, title=match.title)
        return
    draft_at = round.draft_at
    if round.status == "open" and kickoff and round.kickoff:
        draft_at += kickoff - round.kickoff
    times = {"kickoff": kickoff, "draft_at": draft_at, "postponed": postponed}
    store.update(db, round, title=match.title, revision=round.revision + 1, **times)
    what = "has been postponed" if postponed else "is back on" if round.postponed else "has a new time"
    store.tell(db, round, "round_changed", f"{match.title} {what}.")


def _start_or_give_up(db: Db, round: Round) -> None:
    try:
        with db.transaction():
            start(db, round)
    except Problem as refusal:
        store.make_void(db, round, refusal.sentence)


def _require_enough(setup: Setup, entered: int) -> None:
    if not entered:
        raise errors.TOO_FEW_MANAGERS("Nobody is in.")
    if entered < 2 and setup.format != "single":
        raise errors.TOO_FEW_MANAGERS(f"{setup.description.title} needs two, and only one is in.")


def _seats(setup: Setup, match: MatchSummary | None) -> int:
    played = setup.description.played
    if match and match.has_line_ups and isinstance(played, OnRealMatch):
        return max(min(setup.seats, match.starters // played.rounds_under(setup.house_rules)), 1)
    return setup.seats


def _make_table(db: Db, round: Round, setup: Setup, number: int, managers: Sequence[str]) -> str:
    """A room with no host, so that nobody can pause it, remove a rival or take over its scoring."""
    code = rooms.create(db, setup, host=None)
    rooms.update(db, code, round=round.id)
    db.execute(_SEAT, (code, round.club, list(managers)))
    db.execute(_ADD_TABLE, (code, round.id, number, list(managers)))
    if round.match:
        matches.attach_to_table(db, code, round.match, is_first=number == 1)
    return code
