"""Forgets rooms in which nothing has happened for the retention period, and what only they needed."""

from rtff_shared.housekeeping import forgetting

_ROOMS = """
    WITH old AS (
        SELECT code FROM rooms WHERE changed_at < now() - %(age)s
          AND NOT EXISTS (SELECT FROM rounds WHERE id = rooms.round AND status = 'playing')
        LIMIT %(batch)s FOR UPDATE SKIP LOCKED
    ), released AS (
        UPDATE codes SET released_at = now()
        WHERE code IN (SELECT code FROM old UNION SELECT code FROM games WHERE room IN (SELECT code FROM old))
    )
    DELETE FROM rooms WHERE code IN (SELECT code FROM old)
"""
# A fixture that is still to come is kept however long ago it was listed.
_MATCHES = """
    DELETE FROM matches WHERE id IN (
        SELECT id FROM matches
        WHERE updated_at < now() - %(age)s AND (private OR status IN ('finished', 'abandoned'))
          AND NOT EXISTS (SELECT FROM room_matches WHERE match_id = id)
          AND NOT EXISTS (SELECT FROM rounds WHERE match_id = matches.id AND status = 'open')
        LIMIT %(batch)s FOR UPDATE SKIP LOCKED)
"""
_GUESTS = """
    DELETE FROM guests WHERE id IN (
        SELECT id FROM guests WHERE expires_at < now() - %(age)s
          AND NOT EXISTS (SELECT FROM recovery_codes WHERE guest = guests.id)
          AND NOT EXISTS (SELECT FROM club_members WHERE guest = guests.id AND present)
        LIMIT %(batch)s)
"""
_DEVICES = """
    DELETE FROM devices
    WHERE (guest, id) IN (SELECT guest, id FROM devices WHERE expires_at < now() - %(age)s LIMIT %(batch)s)
"""
_CODES = """
    DELETE FROM codes
    WHERE code IN (SELECT code FROM codes WHERE released_at < now() - interval '1 year' LIMIT %(batch)s)
"""

forget_old_rooms = forgetting(_ROOMS, _MATCHES, _GUESTS, _DEVICES, _CODES)
