"""What a manager can do, and why it may be refused."""

from typing import Literal

import msgspec

from rtff_scoring.engine.totally_football.pitch import Action

MoveType = Literal[
    "keeper",
    "attack",
    "defend",
    "card",
    "roll",
    "order",
    "chaos",
    "pass",
    "opt_in",
    "auto_pass",
    "spent_elsewhere",
]
Mover = Literal["manager", "bot", "clock", "table"]

PREFERENCES: tuple[MoveType, ...] = ("opt_in", "auto_pass")


class Move(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    type: MoveType
    turn: int | None = None
    """The decision that this answers, so that a late move is never spent on the next one."""
    footballer: str | None = None
    action: Action | None = None
    card: str | None = None
    helps: str | None = None
    order: tuple[str, ...] | None = None
    on: bool | None = None


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a match's log."""

    manager: str
    move: Move
    by: Mover = "manager"


REFUSALS = {
    "match_over": "The match is over.",
    "not_in_match": "You are neither playing in this match nor one of its onlookers.",
    "stale_move": "That decision has passed. Look at the match again.",
    "not_your_move": "The match is not waiting for that from you.",
    "bad_footballer": "That footballer cannot be used now.",
    "bad_action": "That action cannot be tried from here.",
    "bad_order": "The order must name each of your outfield footballers once.",
    "card_not_held": "You do not hold that card.",
    "no_window": "No chaos window is open to you.",
    "not_opted_in": "Opt in as an onlooker before playing a chaos card.",
    "not_an_onlooker": "Only an onlooker can opt in or out.",
    "match_limit": "You have played three chaos cards in this match.",
    "duel_limit": "Two chaos cards have been played on this duel.",
    "wrong_moment": "That card cannot be played at this moment.",
    "bad_side": "Name the side that the card helps: a player's own, or either for an onlooker.",
    "no_effect": "That card could do nothing for that side now.",
    "too_many_changes": "You have changed your preferences too often in this match.",
}


class Refusal(msgspec.Struct, frozen=True):
    code: str

    @property
    def reason(self) -> str:
        return REFUSALS[self.code]
