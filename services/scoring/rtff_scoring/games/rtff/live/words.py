"""The texts that a compact stream shortens. Any other is sent as it is, so nothing breaks for lack of one."""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits

from rtff_scoring.engine.rtff import refusals, ruleset_for
from rtff_shared.streams.changes import Words

# The first 26 get one letter.
_NAMES = """
    passes points seq at footballers hand cards card by factor play multiplier worth effects count text
    pass duel_won duel_lost targets blocked warps footballer action minute
    match board seats waits squad hand_size multiplier_until extra_picks effect since until call armed of goal
    shot_on_target shot_off_target block yellow_card capped
    standings total place moments id kind type notice line manager target event share off on sub loses age
    card_played card_expired card_spent playable refusal code reason needs_target calls on_pitch played
    substitution
"""
_RULES = ruleset_for()
_REFUSALS = (
    refusals.SLOT_TAKEN,
    refusals.NOT_YOURS,
    refusals.NOT_A_RIVALS,
    refusals.HELD,
    refusals.OFF_THE_PITCH,
    refusals.sabotage_wait(_RULES.sabotage_wait),
    *(refusals.nothing_to_warp(card.warps_back) for card in _RULES.warping_cards),
)
_COMMON = Words().spell(
    [
        *_NAMES.split(),
        *("tackle", "foul", "fouled", "interception", "dribble", "dribbled_past", "key_pass"),
        *_RULES.cards,
        *(effect.id for effect in _RULES.effects),
        *(text for each in _REFUSALS for text in (each.code, each.reason)),
    ],
    ascii_lowercase,
)


@lru_cache(maxsize=512)
def match_words(footballers: tuple[str, ...]) -> Words:
    common = Words(_COMMON)
    return common.plus(common.spell(footballers, ascii_uppercase))


def game_words(managers: Iterable[str], of_match: Words) -> dict[str, str]:
    """Those that a game adds to its match's."""
    return of_match.spell(managers, digits)
