"""Clubs, made through the public API."""

import uuid

from tests.support.people import guest


def found_club(api, count, **options):
    """A club's code, and its people. The first is its admin."""
    names = ["Ann", "Bo", "Cy", *(f"Fan {n}" for n in range(4, count + 1))]
    people = [guest(api, name) for name in names[:count]]
    code = people[0].post("/v1/clubs", {"name": "The Anchor", **options})["code"]
    for person in people[1:]:
        person.post(f"/v1/clubs/{code}/members")
    return code, people


def finish_round(db, code, totals, title="Harbour v Alder"):
    """Puts a finished round in the lobby's database, with these totals by manager. Gives its id."""
    id = uuid.uuid4().hex
    with db.transaction():
        db.execute(
            "INSERT INTO rounds (id, club, status, title, kind, choices, draft_at, finished_at)"
            " SELECT %s, club, 'finished', %s, 'rtff', %s, now(), clock_timestamp()"
            " FROM club_codes WHERE code = %s",
            (id, title, '{"format": "single", "pick_seconds": 60}', code),
        )
        rows = [
            (id, manager, total, 1 + sum(other > total for other in totals.values()))
            for manager, total in totals.items()
        ]
        db.cursor().executemany("INSERT INTO round_results VALUES (%s, %s, %s, %s)", rows)
    return id
