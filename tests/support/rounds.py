"""A club's round, made through the public API."""

from datetime import timedelta

from rtff_shared.clock import iso, now
from tests.support.clubs import found_club
from tests.support.waiting import eventually

FOUR_SEATS = {"squad_size": 5}


def soon(**span):
    return iso(now() + timedelta(**span))


def add_round(admin, club, **body):
    """Its path. Unless the body says otherwise, its draft is tomorrow."""
    made = admin.post(f"/v1/clubs/{club}/rounds", {"draft_at": soon(days=1), "pick_seconds": 120, **body})
    return f"/v1/clubs/{club}/rounds/{made['id']}"


def entered_round(api, count, **body):
    """A new club's round, and its people, who are all in. The first is the admin."""
    club, people = found_club(api, count)
    path = add_round(people[0], club, **body)
    for person in people:
        person.post(f"{path}/entries")
    return path, people


def once(status, reader, path, timeout=30):
    return eventually(lambda: (view := reader.get(path))["status"] == status and view, timeout=timeout)


def seated_at(table, people):
    return [person for person in people if person.id in table["managers"]]
