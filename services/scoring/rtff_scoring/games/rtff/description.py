"""RTFF, as the lobby and the draft need to know it."""

from rtff_scoring.engine.rtff import Ruleset
from rtff_scoring.engine.rtff.house_rules import RANGES
from rtff_shared.messages.descriptions import (
    GameDescription,
    League,
    NumbersByName,
    OnRealMatch,
    Preferences,
    Setting,
    SomeOf,
    TieBreak,
    WholeNumber,
)


def describe(ruleset: Ruleset) -> GameDescription:
    return GameDescription(
        kind="rtff",
        game_kind="rtff",
        title="RTFF",
        rules_version=ruleset.version,
        is_default=True,
        seats=ruleset.max_seats,
        formats=("single", "head_to_head", "round_robin", "knockout"),
        default_format="single",
        played=OnRealMatch(ruleset.starters, ruleset.squad_size, order="snake", rounds_rule="squad_size"),
        house_rules=_house_rules(ruleset),
        # A bot with no forecast still knows that a goalkeeper sees little of the ball.
        preferences=Preferences(enough_for_the_clock={}, enough_for_a_bot={"GK": 0}),
        league=League(win=ruleset.league_win, draw=ruleset.league_draw, then_by=ruleset.league_order),
        tie_break=TieBreak(ruleset.tie_breaks[0], "by the best footballer"),
    )


def _house_rules(ruleset: Ruleset) -> dict[str, Setting]:
    actions = tuple(each.id for each in ruleset.actions if each.settable)
    return {
        "worth": NumbersByName(actions, *RANGES["worth"], text="What each of these actions is worth"),
        "cards_out": SomeOf(tuple(ruleset.cards), text="Cards that are never dealt"),
        "effects_out": SomeOf(
            tuple(each.id for each in ruleset.effects), text="Match effects that never apply"
        ),
        "sub_cost": WholeNumber(*RANGES["sub_cost"], text="The points that a manager's sub takes away"),
        "squad_size": WholeNumber(*RANGES["squad_size"], text="Picks each. Bigger squads leave fewer seats"),
    }
