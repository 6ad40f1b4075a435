"""Lets a host's minute pass without waiting for it."""

from rtff_shared.database import connect

_BACKDATE = """
    INSERT INTO host_sightings VALUES (%s, now() - make_interval(secs => %s))
    ON CONFLICT (room) DO UPDATE SET seen_at = excluded.seen_at
"""


def silence_host(stack, code, seconds=61):
    """A sighting that is still on its way will undo this, so call it again until it has had its effect."""
    with connect(stack.database_url("lobby")) as db:
        db.execute(_BACKDATE, (code, seconds))


def host_after_silence(stack, code, person):
    silence_host(stack, code)
    return person.get(f"/v1/lobbies/{code}")["host"]
