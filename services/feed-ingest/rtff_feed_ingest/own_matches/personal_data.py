"""What own matches hold of a guest. Their line-ups and logs are the room's, and stay."""

from rtff_feed_ingest.own_matches import saved_teams, store
from rtff_shared.database import Db
from rtff_shared.personal_data import PersonalData, former_name, rows

_MADE = "SELECT id, sheet FROM own_matches JOIN matches ON id = match_id WHERE maker = %(guest)s ORDER BY id"
_SCORED = """
    SELECT match_id, name, room, admitted, on_duty, to_timestamp(seen_at) AS seen_at
    FROM own_match_scorers WHERE guest = %(guest)s ORDER BY match_id
"""
_TAPS = """
    SELECT match_id, to_timestamp(made_at) AS made_at, events, guest = %(guest)s AS made_by_you,
           undone_by_guest IS NOT DISTINCT FROM %(guest)s AS undone_by_you
    FROM own_match_taps WHERE guest = %(guest)s OR undone_by_guest = %(guest)s ORDER BY match_id, made_at
"""
_IN_THE_ROOM = "people @> jsonb_build_array(jsonb_build_array(%(guest)s::text))"
_MATCHES = f"""
    SELECT match_id FROM own_match_scorers WHERE guest = %(guest)s
    UNION SELECT match_id FROM own_match_taps WHERE guest = %(guest)s OR undone_by_guest = %(guest)s
    UNION SELECT unnest(match_ids) FROM own_match_rooms WHERE {_IN_THE_ROOM} ORDER BY match_id
"""
_FORGET = (
    "DELETE FROM own_teams WHERE guest = %(guest)s",
    "DELETE FROM own_match_scorers WHERE guest = %(guest)s",
    "UPDATE own_match_taps SET name = %(former)s WHERE guest = %(guest)s AND name <> %(former)s",
    """
    UPDATE own_match_taps SET undone_by = %(former)s
    WHERE undone_by_guest = %(guest)s AND undone_by <> %(former)s
    """,
    f"""
    UPDATE own_match_rooms SET people = to_jsonb(ARRAY(
        SELECT person FROM jsonb_array_elements(people) AS person WHERE person ->> 0 <> %(guest)s))
    WHERE {_IN_THE_ROOM}
    """,
)


def export(db: Db, guest: str) -> dict[str, object]:
    return {
        "made": rows(db, _MADE, guest),
        "scored": rows(db, _SCORED, guest),
        "taps": rows(db, _TAPS, guest),
        "saved_teams": saved_teams.of_guest(db, guest),
    }


def forget(db: Db, guest: str) -> None:
    terms = {"guest": guest, "former": former_name(guest)}
    locked = [store.lock(db, row.match_id) for row in db.execute(_MATCHES, terms).fetchall()]
    if sum(db.execute(statement, terms).rowcount for statement in _FORGET):
        for own in filter(None, locked):
            store.write(db, own)


OWN_MATCHES = PersonalData("own_matches", export, forget)
