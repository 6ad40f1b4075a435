"""Plays a recording into a running server through the operator's push routes."""

import secrets
import time
from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import msgspec

from rtff_cli.client import Client
from rtff_shared.match_log import Abandoned, MatchEvent, Recording

# At a high speed, events go in batches rather than a request each.
SHORTEST_PAUSE = 0.05
LARGEST_BATCH = 1000


class Replay:
    """Creates the match at once. Its id is new each time, so one file can be replayed again and again."""

    def __init__(self, client: Client, recording: Recording, wait: float) -> None:
        self._client = client
        self._log = recording.log
        self._at: float = 0
        self._kick_off = time.monotonic() + wait
        sheet = msgspec.structs.replace(
            recording.match,
            id=f"replay-{secrets.token_hex(4)}",
            kickoff=(datetime.now(UTC) + timedelta(seconds=wait)).isoformat(timespec="seconds"),
            # A simulated match's id holds its seed, which would tell the result.
            replay_of=None if recording.match.is_invented else recording.match.original,
        )
        self.match_id: str = client.post("/v1/matches", msgspec.json.encode(sheet))["id"]

    def play(self, speed: float) -> None:
        due = [self._kick_off + event.at / speed for event in self._log]
        sent = 0
        while sent < len(due):
            time.sleep(max(due[sent] - time.monotonic(), SHORTEST_PAUSE))
            until = min(bisect_right(due, time.monotonic()), sent + LARGEST_BATCH)
            if until > sent:
                self.push(self._log[sent:until])
                sent = until

    def abandon(self) -> None:
        """Tells the players, who would otherwise wait for ever."""
        self.push([Abandoned("replay-stopped", self._at, "The replay was stopped.")])

    def push(self, events: Sequence[MatchEvent]) -> None:
        self._at = events[-1].at
        self._client.post(f"/v1/matches/{self.match_id}/events", msgspec.json.encode({"events": events}))
