"""Forgets a club that has died, with its rounds and seasons. A living one keeps all of them."""

from rtff_shared.housekeeping import forgetting

# Three years, so that a club which meets only for the big tournaments is there for the next.
_CLUBS = """
    WITH dead AS (
        SELECT id FROM clubs, LATERAL (
            SELECT max(seen_at) AS seen_at FROM club_members WHERE club = id AND present) AS visits
        WHERE CASE WHEN seen_at IS NULL THEN changed_at < now() - %(age)s
                   ELSE seen_at < now() - greatest(%(age)s, interval '3 years') END
        LIMIT %(batch)s FOR UPDATE OF clubs SKIP LOCKED
    ), released AS (
        UPDATE codes SET released_at = now()
        WHERE code IN (SELECT code FROM club_codes WHERE club IN (SELECT id FROM dead))
    )
    DELETE FROM clubs WHERE id IN (SELECT id FROM dead)
"""

forget_dead_clubs = forgetting(_CLUBS)
