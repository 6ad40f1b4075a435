"""What a phone can be notified of."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

KindName = Literal["line_ups", "draft", "your_pick", "second_deal", "card_on_you", "result"]


@dataclass(frozen=True)
class Kind:
    title: str
    lifetime: timedelta
    """After this it is stale: neither this server nor the push service delivers it."""
    is_urgent: bool = True
    """Whether it is worth waking a phone that is saving its battery."""
    spoils: bool = False
    """Whether it says how far the match has come, and so waits for Match my TV."""


KINDS: dict[KindName, Kind] = {
    "line_ups": Kind("The line-ups are in", timedelta(hours=1), is_urgent=False),
    "draft": Kind("The draft is about to start", timedelta(minutes=5)),
    "your_pick": Kind("Your pick", timedelta(minutes=2)),
    "second_deal": Kind("The second deal", timedelta(minutes=10), spoils=True),
    "card_on_you": Kind("A card played on you", timedelta(minutes=5), spoils=True),
    "result": Kind("The result", timedelta(hours=6), is_urgent=False, spoils=True),
}
SPOILERS = [name for name, kind in KINDS.items() if kind.spoils]
