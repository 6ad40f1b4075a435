"""Clubs, made through the public API."""

from tests.support.people import guest


def found_club(api, count, **options):
    """A club's code, and its people. The first is its admin."""
    names = ["Ann", "Bo", "Cy", *(f"Fan {n}" for n in range(4, count + 1))]
    people = [guest(api, name) for name in names[:count]]
    code = people[0].post("/v1/clubs", {"name": "The Anchor", **options})["code"]
    for person in people[1:]:
        person.post(f"/v1/clubs/{code}/members")
    return code, people
