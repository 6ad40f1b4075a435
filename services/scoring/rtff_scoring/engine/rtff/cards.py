"""What a ruleset says of a card. `plays.py` plays it and `payments.py` applies it to actions."""

from typing import Literal

import msgspec

Family = Literal["boost", "sabotage", "wildcard"]
Target = Literal["own", "opponent", "unheld", "drawn", "none"]


class Card(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    name: str
    family: Family
    text: str
    target: Target
    seconds: int = 0
    """A timed card takes its target's slot. With no target it multiplies all that pays its player."""

    # Which of the target's actions it covers: all of them, unless one of these says otherwise.
    actions: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    positive_only: bool = False
    once: bool = False

    # What it does to them.
    times: int = 1
    bonus: int = 0
    holder_share: float = 1
    player_share: float = 0
    wrong_call: int = 0
    """What its player gets if somebody else makes the called action first."""

    # What it does when played.
    holder_gets: int = 0
    warps_back: int = 0
    """Multiplies, by `times`, the target's last action if it is at most this many seconds old."""
    becomes: tuple[str, ...] = ()
