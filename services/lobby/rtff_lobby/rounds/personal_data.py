"""What rounds hold of a guest. Their name is the club's to keep."""

from rtff_lobby.rounds import entries
from rtff_shared.database import Db
from rtff_shared.personal_data import PersonalData, rows

_EXPORT = """
    SELECT rounds.id AS round, title, draft_at, status, wishes, autopick, total, place
    FROM round_entries AS entry JOIN rounds ON rounds.id = entry.round
    LEFT JOIN round_results AS result ON (result.round, manager) = (entry.round, guest)
    WHERE guest = %(guest)s ORDER BY number
"""
_CLUBS = """
    SELECT DISTINCT club FROM round_entries JOIN rounds ON id = round
    WHERE guest = %s AND status = 'open' ORDER BY club
"""


def _forget(db: Db, guest: str) -> None:
    for row in db.execute(_CLUBS, (guest,)).fetchall():
        entries.withdraw_from_club(db, row.club, guest)
    db.execute("UPDATE round_entries SET wishes = '{}' WHERE guest = %s", (guest,))


ROUNDS = PersonalData("rounds", lambda db, guest: rows(db, _EXPORT, guest), _forget)
