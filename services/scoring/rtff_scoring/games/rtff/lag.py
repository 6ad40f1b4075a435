"""Fair play while scoring is cut off from feed-ingest, where a goal may already be public."""

import time
from contextlib import suppress
from queue import Empty, SimpleQueue

import msgspec

from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.placement import place_pending
from rtff_shared.database import Db
from rtff_shared.messages.matches import PULSE_TOPIC, Pulse
from rtff_shared.runtime import Runtime
from rtff_shared.settings import number
from rtff_shared.worker import Task

SILENCE_SECONDS = number("RTFF_FEED_SILENCE_SECONDS", 2, least=1)

_NOTE_PULSE = """
    INSERT INTO feed_pulse (sent_at, behind)
    SELECT %(sent_at)s, coalesce(jsonb_object_agg(key, coalesce((behind ->> key)::float, sent_at, 0)), '{}')
    FROM jsonb_each_text(%(batches)s::jsonb) LEFT JOIN matches ON id = key LEFT JOIN feed_pulse ON true
    WHERE coalesce(batch, 0) < value::integer
    ON CONFLICT (only_row) DO UPDATE SET sent_at = excluded.sent_at, behind = excluded.behind
    WHERE feed_pulse.sent_at < excluded.sent_at
"""
# On a delayed feed, commands wait for the feed's own word.
_CAUGHT_UP = """
    SELECT DISTINCT match_id, level_at FROM pending_commands JOIN matches ON id = match_id, feed_pulse,
    LATERAL (SELECT coalesce((behind ->> id)::float, sent_at) AS level_at) AS pulse
    WHERE delay_seconds = 0 AND made_at <= level_at
"""


def is_cut_off(heads: store.Heads, at: float) -> bool:
    """Until a first pulse, feed-ingest may be a release that sends none."""
    return heads.level_at is not None and at - max(heads.level_at, heads.complete_until) >= SILENCE_SECONDS


def note_pulse(db: Db, pulse: Pulse) -> None:
    """Places the commands that waited for all that feed-ingest had accepted when they were made."""
    batches = msgspec.json.encode(pulse.batches).decode()
    db.execute(_NOTE_PULSE, {"sent_at": min(pulse.sent_at, time.time()), "batches": batches})
    for match_id, level_at in db.execute(_CAUGHT_UP).fetchall():
        with db.transaction():
            place_pending(db, store.lock_match(db, match_id)._asdict(), level_at)


class PulseListener:
    """The database may be slow, and must not hold up the broker's thread."""

    def __init__(self) -> None:
        self._heard: SimpleQueue[bytes] = SimpleQueue()

    @property
    def tasks(self) -> list[Task]:
        return [self._listen, self._note]

    def _listen(self, runtime: Runtime) -> None:
        runtime.broker.listen(
            [PULSE_TOPIC], lambda _, body: self._heard.put(body), lambda: None, runtime.stopping.is_set
        )

    def _note(self, runtime: Runtime) -> None:
        with suppress(Empty):
            latest = self._heard.get(timeout=0.5)
            while not self._heard.empty():
                latest = self._heard.get()
            with runtime.database.connection() as db:
                note_pulse(db, msgspec.json.decode(latest, type=Pulse))
