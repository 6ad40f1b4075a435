"""Who is in a round, and whom they wish for. Whoever changes an entry holds the round's lock."""

from collections.abc import Sequence

from rtff_lobby.rounds import errors, line_ups, store
from rtff_lobby.rounds.model import Round
from rtff_shared.database import Db
from rtff_shared.messages.games import Wishes

_ENTER = """
    INSERT INTO round_entries AS entry (round, guest, wishes, autopick)
    VALUES (%(round)s, %(guest)s, coalesce(%(wishes)s::text[], '{}'), coalesce(%(autopick)s::boolean, false))
    ON CONFLICT (round, guest) DO UPDATE
    SET wishes = coalesce(%(wishes)s::text[], entry.wishes),
        autopick = coalesce(%(autopick)s::boolean, entry.autopick)
"""
_OPEN_ROUNDS = """
    SELECT id FROM rounds JOIN round_entries ON round = id
    WHERE club = %s AND guest = %s AND status = 'open' ORDER BY id
"""


def enter(db: Db, round: Round, guest: str, wishes: Sequence[str] | None, autopick: bool | None) -> None:
    """What is None stays as it is. `round` was read for the guest."""
    if round.entered and wishes is None and autopick is None:
        return
    round.require_open()
    if wishes:
        _require_on_sheet(db, round, wishes)
    ranked = None if wishes is None else list(dict.fromkeys(wishes))
    db.execute(_ENTER, {"round": round.id, "guest": guest, "wishes": ranked, "autopick": autopick})
    if not round.entered:
        store.update(db, round)
    if not round.entries:
        # Not before, or a club that has stopped playing would use up a free plan's requests.
        store.report_choice(db, round)


def withdraw(db: Db, round: Round, guest: str) -> None:
    round.require_open()
    if db.execute("DELETE FROM round_entries WHERE round = %s AND guest = %s", (round.id, guest)).rowcount:
        store.update(db, round)


def withdraw_from_club(db: Db, club: int, guest: str) -> None:
    """For somebody who leaves it. A seat at a table plays on."""
    for row in db.execute(_OPEN_ROUNDS, (club, guest)).fetchall():
        if (round := store.lock(db, club, row.id)).status == "open":
            withdraw(db, round, guest)


def of_guest(db: Db, round: Round, guest: str) -> Wishes | None:
    statement = "SELECT wishes, autopick FROM round_entries WHERE round = %s AND guest = %s"
    row = db.execute(statement, (round.id, guest)).fetchone()
    return row and Wishes(tuple(row.wishes), row.autopick)


def wishes_of(db: Db, round: Round) -> dict[str, Wishes]:
    """Of everybody who is in."""
    rows = db.execute("SELECT guest, wishes, autopick FROM round_entries WHERE round = %s", (round.id,))
    return {row.guest: Wishes(tuple(row.wishes), row.autopick) for row in rows}


def _require_on_sheet(db: Db, round: Round, wishes: Sequence[str]) -> None:
    """Until the line-ups are out, anybody may yet be in them."""
    if round.match is None:
        raise errors.UNKNOWN_FOOTBALLER("This round has no match, so nobody is known before its draft.")
    known = {each.id for each in line_ups.of_match(db, round.match.id)}
    if known and (stranger := next((each for each in wishes if each not in known), None)):
        raise errors.UNKNOWN_FOOTBALLER(f"{stranger!r} is in neither line-up of {round.title}.")
