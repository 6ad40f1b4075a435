"""What a game reports as it is folded: the lines of its ledger, and notices for its feed. All are public."""

from typing import Literal

import msgspec

from rtff_shared.match_log import Seconds

LineKind = Literal["action", "bonus", "time_warp", "gamble_lost", "penalty_curse", "sub", "reversal"]
NoticeKind = Literal[
    "draft_locked",
    "cards_dealt",
    "card_played",
    "card_spent",
    "card_expired",
    "card_lost",
    "card_moved",
    "manager_sub",
    "substitution",
    "substitution_undone",
    "reopened",
]


class EffectFactor(msgspec.Struct, frozen=True, gc=False):
    """A factor of 1 marks an effect that changed the action's worth instead."""

    effect: str
    factor: float


class CardFactor(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    card: str
    by: str
    factor: float
    play: int
    """The `seq` of the command that played it."""
    effect: str | None = None
    """What a CHAOS CARD drew."""


class Line(msgspec.Struct, frozen=True, omit_defaults=True, gc=False, tag_field="type", tag="line"):
    """A receipt. For an action, `points` is `worth` × `multiplier` × `share`."""

    seq: int
    at: Seconds
    minute: str
    manager: str
    points: float
    kind: LineKind
    footballer: str | None = None
    action: str | None = None
    event: str | None = None
    worth: int | None = None
    effects: tuple[EffectFactor, ...] = ()
    cards: tuple[CardFactor, ...] = ()
    multiplier: float = 1
    capped: bool = False
    share: float = 1
    previous_multiplier: float | None = None
    """A TIME WARP pays only the difference from this."""
    reverses: str | None = None
    reversed_kind: LineKind | None = None


class Notice(msgspec.Struct, frozen=True, omit_defaults=True, gc=False, tag_field="type", tag="notice"):
    seq: int
    at: Seconds
    minute: str
    kind: NoticeKind
    manager: str | None = None
    card: str | None = None
    effect: str | None = None
    footballer: str | None = None
    call: str | None = None
    target: str | None = None
    """The manager who holds `footballer`."""
    off: str | None = None
    on: str | None = None
    until: Seconds | None = None
    deal: int | None = None


News = Line | Notice
