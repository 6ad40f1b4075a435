"""Forgets drafts older than the retention period, and what only they needed."""

from rtff_shared.housekeeping import forgetting

forget_old_drafts = forgetting(
    """
    DELETE FROM drafts WHERE code IN (
        SELECT code FROM drafts WHERE created_at < now() - %(age)s LIMIT %(batch)s FOR UPDATE SKIP LOCKED)
    """,
    """
    DELETE FROM hosts WHERE room IN (
        SELECT room FROM hosts
        WHERE updated_at < now() - %(age)s AND NOT EXISTS (SELECT FROM drafts WHERE room = hosts.room)
        LIMIT %(batch)s FOR UPDATE SKIP LOCKED)
    """,
    # A fixture that is still to come is kept however long ago it was listed.
    """
    DELETE FROM matches WHERE id IN (
        SELECT id FROM matches
        WHERE updated_at < now() - %(age)s
          AND (latest @> '{"private": true}' OR latest ->> 'status' IN ('finished', 'abandoned'))
          AND NOT EXISTS (SELECT FROM drafts WHERE match_id = id)
        LIMIT %(batch)s FOR UPDATE SKIP LOCKED)
    """,
)
