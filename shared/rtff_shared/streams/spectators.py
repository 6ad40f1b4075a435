"""Limits spectators' streams, since anybody who has a code can open one. A refusal costs no query."""

import math
from collections import Counter

from rtff_shared.problems import RATE_LIMITED
from rtff_shared.streams.subscriber import Subscriber

# A pub shares one address, and one address must not be able to fill a game.
MOST_AN_ADDRESS = 600
MOST_A_VIEW = 2000
_RETRY_SECONDS = 15


class Spectators:
    """Those who follow one kind of view on this process."""

    def __init__(self) -> None:
        self._places: dict[Subscriber, tuple[tuple[str, str], ...]] = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    def admit(self, subscriber: Subscriber, code: str, address: str, scale: float) -> None:
        """Raises 429 if there is no room. `scale` is `RTFF_RATE_LIMITS`."""
        if subscriber.caller.role != "spectator" or not scale:
            return
        limits = {("at one address", address): MOST_AN_ADDRESS, ("here", code): MOST_A_VIEW}
        for place, usual in limits.items():
            if self._counts[place] >= (most := math.ceil(usual * scale)):
                raise RATE_LIMITED(f"At most {most} spectators may watch {place[0]}.", _RETRY_SECONDS)
        self._places[subscriber] = tuple(limits)
        self._counts.update(limits.keys())

    def release(self, subscriber: Subscriber) -> None:
        for place in self._places.pop(subscriber, ()):
            self._counts[place] -= 1
            if not self._counts[place]:
                del self._counts[place]
