"""Why the rules say no. A code never changes; a reason is for the player to read."""

from functools import cache

import msgspec

from .ruleset import Ruleset
from .version_1 import VERSION_1
from .wording import listed, minutes, with_article


class Refusal(msgspec.Struct, frozen=True):
    code: str
    reason: str


NOT_LOCKED = Refusal("not_live", "The draft is not finished yet.")
NOT_STARTED = Refusal("not_live", "The match has not kicked off yet.")
OVER = Refusal("not_live", "The match is over.")
CARD_NOT_HELD = Refusal("card_not_held", "That card is not in your hand.")
NO_TARGET = Refusal("bad_target", "Choose a footballer.")
OFF_THE_PITCH = Refusal("bad_target", "He is not on the pitch.")
NOT_YOURS = Refusal("bad_target", "He is not one of your footballers.")
NOT_A_RIVALS = Refusal("bad_target", "This card goes on a rival's footballer.")
HELD = Refusal("bad_target", "Somebody already holds him.")
NOT_HELD = Refusal("bad_target", "Nobody holds him.")
NOBODY_TO_TARGET = Refusal("bad_target", "There is nobody to play this card on.")
NOBODY_TO_BRING_IN = Refusal("bad_target", "Every footballer on the pitch is taken.")
BAD_EFFECT = Refusal("bad_target", "This card cannot have that effect.")
SLOT_TAKEN = Refusal("already_affected", "He already carries a card.")
ALL_SLOTS_TAKEN = Refusal("already_affected", "Every held footballer already carries a card.")
STILL_MULTIPLIED = Refusal("already_affected", "Your last MULTIPLIER is still running.")
ALREADY_LOCKED = Refusal("already_locked", "The draft is already locked.")


@cache
def bad_call(calls: tuple[str, ...]) -> Refusal:
    return Refusal("bad_target", f"Call {listed([with_article(each) for each in calls], 'or')}.")


@cache
def sabotage_wait(seconds: int) -> Refusal:
    return Refusal("sabotage_wait", f"He was sabotaged less than {minutes(seconds)} ago.")


@cache
def nothing_to_warp(seconds: int) -> Refusal:
    return Refusal("nothing_to_warp", f"He has done nothing for you in the last {minutes(seconds)}.")


def meanings(ruleset: Ruleset) -> dict[str, str]:
    """What each code means, in the order of the checks."""
    warp = max(card.warps_back for card in ruleset.deck)
    return {
        "not_live": "Cards and subs need a locked draft and a match that has kicked off and is not over.",
        "card_not_held": "The card is not in the manager's hand.",
        "bad_target": "The card or sub cannot go on that footballer, or a GAMBLE has no valid call.",
        "sabotage_wait": f"The footballer was sabotaged less than {minutes(ruleset.sabotage_wait)} ago.",
        "already_affected": "The footballer already carries a card, or a MULTIPLIER is still running.",
        "nothing_to_warp": f"The footballer has done nothing for this manager in the last {minutes(warp)}.",
    }


CODES = meanings(VERSION_1)
"""The titles of the API's problems, which are the same for every game."""
