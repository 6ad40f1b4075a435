"""Reading, locking and changing a round's own row."""

import re
import secrets
from datetime import datetime
from typing import Any

import msgspec
from psycopg import sql
from psycopg.types.json import Jsonb

from rtff_lobby.clubs import news as club_news
from rtff_lobby.clubs import store as clubs
from rtff_lobby.clubs.replies import ClubNewsKind
from rtff_lobby.model import MatchSummary, Setup
from rtff_lobby.rounds import errors
from rtff_lobby.rounds.model import Round, WholeRound, kickoff_of
from rtff_shared import outbox
from rtff_shared.database import Db, changed, wake
from rtff_shared.messages.games import MatchesChosen

TOPIC = "round"
TIMER = "rounds"
ROUND_ID = re.compile("[0-9a-f]{12}")

_ROUND = """
    to_jsonb(rounds) || jsonb_build_object(
        'club_code', clubs.code, 'club_name', clubs.name, 'now', clock_timestamp(),
        'match', (SELECT to_jsonb(matches) FROM matches WHERE id = match_id),
        'entries', (SELECT count(*) FROM round_entries WHERE round = rounds.id),
        'entered', EXISTS (SELECT FROM round_entries WHERE round = rounds.id AND guest = %(guest)s),
        'your_table', (SELECT code FROM round_tables WHERE round = rounds.id AND %(guest)s = ANY(managers)),
        'your_result', (
            SELECT to_jsonb(mine) FROM round_results AS mine WHERE round = rounds.id AND manager = %(guest)s))
"""
_FROM = "FROM rounds JOIN clubs ON clubs.id = rounds.club"
_ROUNDS = f"SELECT ({_ROUND})::text AS round {_FROM} "
# One statement, so that all the parts are of the same moment without a transaction.
_WHOLE = f"""
    SELECT ({_ROUND} || jsonb_build_object(
        'entrants', ARRAY(
            SELECT jsonb_build_object('id', guest, 'name', name)
            FROM round_entries AS entry JOIN club_members AS member USING (guest)
            WHERE round = rounds.id AND member.club = rounds.club ORDER BY entry.arrival),
        'tables', ARRAY(SELECT to_jsonb(t) FROM round_tables AS t WHERE round = rounds.id ORDER BY number)
    ))::text AS round {_FROM}
"""
_OF_CLUB = """
    WHERE club = %(club)s AND (%(before)s::bigint IS NULL OR number < %(before)s)
        AND (%(over)s::boolean IS NULL OR (status IN ('finished', 'void')) = %(over)s)
    ORDER BY number DESC LIMIT %(limit)s
"""
_NEXT = """
    WHERE club IN (SELECT club FROM club_members WHERE guest = %(guest)s AND present)
        AND status IN ('open', 'playing')
    ORDER BY postponed, draft_at, number LIMIT %(limit)s
"""
_BY_ID = "WHERE club = %(club)s AND rounds.id = %(id)s"
_CREATE = """
    INSERT INTO rounds (id, club, title, kind, choices, match_id, kickoff, postponed, draft_at, due_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, now())
"""
_decode = msgspec.json.Decoder(Round).decode
_decode_whole = msgspec.json.Decoder(WholeRound).decode


def create(
    db: Db, club: int, setup: Setup, choices: dict[str, Any], match: MatchSummary | None, draft_at: datetime
) -> Round:
    round_id, title = secrets.token_hex(6), (match or setup.description).title
    on_match = (match.id, kickoff_of(match), match.status == "postponed") if match else (None, None, False)
    db.execute(_CREATE, (round_id, club, title, setup.kind, Jsonb(choices), *on_match, draft_at))
    wake(db, TIMER)
    return read(db, club, round_id)


def read(db: Db, club: int, round_id: str, guest: str = "") -> Round:
    return _decode(_one(db, _ROUNDS, club, round_id, guest))


def read_whole(db: Db, club: int, round_id: str) -> WholeRound:
    return _decode_whole(_one(db, _WHOLE, club, round_id, ""))


def lock(db: Db, club: int, round_id: str, guest: str = "") -> Round:
    """Its club too."""
    db.execute("SELECT FROM clubs WHERE id = %s FOR NO KEY UPDATE", (club,))
    db.execute("SELECT FROM rounds WHERE club = %s AND id = %s FOR NO KEY UPDATE", (club, round_id))
    return read(db, club, round_id, guest)


def hold_match(db: Db, round_id: str) -> None:
    """Before `lock`, so that news of the match either is already here or will find what is done now."""
    db.execute(
        "SELECT FROM matches WHERE id = (SELECT match_id FROM rounds WHERE id = %s) FOR SHARE", (round_id,)
    )


def of_club(
    db: Db, club: int, guest: str = "", before: int | None = None, limit: int = 100, over: bool | None = None
) -> list[Round]:
    """The latest made first."""
    terms = {"club": club, "guest": guest, "before": before, "limit": limit, "over": over}
    return [_decode(row.round) for row in db.execute(_ROUNDS + _OF_CLUB, terms)]


def next_for(db: Db, guest: str, limit: int = 100) -> list[Round]:
    """The open and playing rounds of all the guest's clubs, soonest first."""
    return [_decode(row.round) for row in db.execute(_ROUNDS + _NEXT, {"guest": guest, "limit": limit})]


def update(db: Db, round: Round, **columns: object) -> None:
    """Raises its seq, and wakes its streams."""
    changes = [sql.SQL("{} = %s").format(sql.Identifier(name)) for name in columns]
    listed = sql.SQL(", ").join([*changes, sql.SQL("seq = seq + 1")])
    db.execute(sql.SQL("UPDATE rounds SET {} WHERE id = %s").format(listed), (*columns.values(), round.id))
    refresh(db, round.club, round.id)


def refresh(db: Db, club: int, round_id: str) -> None:
    changed(db, TOPIC, *(f"{code}/{round_id}" for code in clubs.codes_of(db, club)))


def tell(db: Db, round: Round, kind: ClubNewsKind, text: str, **about: str) -> None:
    club_news.announce(db, round.club, kind, text, round=round.id, **about)


def look_again(db: Db, round: Round, at: datetime | None) -> None:
    db.execute("UPDATE rounds SET due_at = %s WHERE id = %s", (at, round.id))


def make_void(db: Db, round: Round, reason: str) -> None:
    update(db, round, status="void", why_void=reason, due_at=None, revision=round.revision + 1)
    tell(db, round, "round_void", f"{round.title} is off. {reason}")
    report_choice(db, round, wanted=False)


def report_choice(db: Db, round: Round, *, wanted: bool = True) -> None:
    """Feed-ingest spends a free plan's requests on a chosen match, and keeps a chosen replay waiting."""
    if round.match_id:
        chosen = (round.match_id,) if wanted else ()
        outbox.send(db, MatchesChosen(f"round/{round.id}", chosen, round.now.timestamp()))


def _one(db: Db, select: str, club: int, round_id: str, guest: str) -> str:
    row = db.execute(select + _BY_ID, {"club": club, "id": round_id, "guest": guest}).fetchone()
    if row is None:
        raise errors.UNKNOWN_ROUND()
    return str(row.round)
