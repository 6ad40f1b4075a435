"""Tells scoring twice a second how far each match has come, so that it knows a quiet feed from a lost one."""

import time

import msgspec

from rtff_shared.messages.matches import PULSE_TOPIC, Pulse
from rtff_shared.runtime import Runtime

PULSE_SECONDS = 0.5
# The last batch of a match that has ended may still be on its way.
_ENDED_SECONDS = 3600
_BATCHES = "SELECT id, batch FROM matches WHERE (NOT over AND batch > 0) OR ended_at > %s"


def send(runtime: Runtime) -> None:
    now = time.time()
    with runtime.database.connection() as db:
        batches = dict(db.execute(_BATCHES, (now - _ENDED_SECONDS,)).fetchall())
    runtime.broker.signal(PULSE_TOPIC, msgspec.json.encode(Pulse(now, batches)))
