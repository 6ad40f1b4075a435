"""House rules that a host can pick by name. A game stores the rules, never the name, so these may change."""

import msgspec

from .actions import FULL_TIME_CLEAN_SHEET, HALF_TIME_CLEAN_SHEET
from .house_rules import HouseRules


class Preset(msgspec.Struct, frozen=True):
    id: str
    name: str
    about: str
    house_rules: HouseRules


_SMALL_MOMENTS = (
    "key_pass",
    "tackle",
    "block",
    "dribble",
    "duel_won",
    "fouled",
    "pass",
    "interception",
    "foul",
    "duel_lost",
    "dribbled_past",
    "offside",
    HALF_TIME_CLEAN_SHEET,
    FULL_TIME_CLEAN_SHEET,
)

PRESETS = (
    Preset("classic", "Classic", "Every touch counts, with two footballers each.", HouseRules()),
    Preset(
        "big_moments",
        "Big moments",
        "Only goals, assists, cards, saves, shots and penalties score.",
        HouseRules(
            worth=dict.fromkeys(_SMALL_MOMENTS, 0),
            cards_out=("turbo_pass", "tackle_boost"),
            effects_out=("knife_edge", "offside_trap", "shift", "anonymous"),
        ),
    ),
    Preset(
        "small_group",
        "Small group",
        "For two or three friends: five footballers each, so that more of the match is yours.",
        HouseRules(squad_size=5),
    ),
)
