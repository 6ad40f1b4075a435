"""What rounds hold of a guest. Their name is the club's to keep."""

from rtff_lobby.rounds import entries, store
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
_ENTERED = "SELECT club, id FROM round_entries JOIN rounds ON id = round WHERE guest = %s ORDER BY club, id"


def _forget(db: Db, guest: str) -> None:
    for row in db.execute(_CLUBS, (guest,)).fetchall():
        entries.withdraw_from_club(db, row.club, guest)
    db.execute("UPDATE round_entries SET wishes = '{}' WHERE guest = %s", (guest,))
    for row in db.execute(_ENTERED, (guest,)).fetchall():
        # A board that is open on a screen still shows the name.
        store.update(db, store.lock(db, row.club, row.id))


ROUNDS = PersonalData("rounds", lambda db, guest: rows(db, _EXPORT, guest), _forget)
