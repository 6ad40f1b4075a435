"""Ruleset 1, which is also that of whatever was stored without a version."""

from pathlib import Path
from types import MappingProxyType as frozen

from rtff_scoring.engine.totally_football.decks import packaged_decks
from rtff_scoring.engine.totally_football.pitch import Pitch, Route
from rtff_scoring.engine.totally_football.ruleset import (
    BotStyle,
    Chaos,
    DealRules,
    League,
    Rating,
    Ruleset,
    ShootOutRules,
    Traits,
)
from rtff_scoring.engine.totally_football.rulesets.v1.chaos_cards import KINDS

_PITCH = Pitch(
    routes=frozen(
        {
            "build_up": frozen(
                {
                    "pass": Route("progression", 0),
                    "dribble": Route("progression", 0),
                    "long_pass": Route("final_third", -1),
                    "shot": Route(None, -2),
                }
            ),
            "progression": frozen(
                {"pass": Route("final_third", 0), "dribble": Route("final_third", 0), "shot": Route(None, -1)}
            ),
            "final_third": frozen({"shot": Route(None, 0)}),
        }
    ),
    after_turnover=frozen({"build_up": "progression", "progression": "build_up"}),
    start="build_up",
)

RULES = Ruleset(
    version=1,
    duels=10,
    die_sides=6,
    pitch=_PITCH,
    contests=frozen(
        {
            "pass": ("pass", "intercept"),
            "long_pass": ("pass", "intercept"),
            "dribble": ("dribble", "tackle"),
            "shot": ("shoot", "save"),
        }
    ),
    traits=Traits(
        lifts_penalty=frozen({"long_pass": "playmaker", "shot": "marksman"}),
        guards_distance=frozen({"long_pass": "interceptor", "shot": "acrobat"}),
        guard_bonus=1,
        restarts_after_save=frozen({"distributor": "progression"}),
    ),
    chaos=Chaos(frozen(KINDS), hand=4, per_match=3, per_duel=2),
    shoot_out=ShootOutRules("final_third", kicks=5, most_kicks=50),
    deal=DealRules(
        fewest_managers=2,
        most_managers=16,
        managers_per_copy=4,
        outfield_each=6,
        stars_each=4,
        most_managers_on_one_board=2,
    ),
    rating=Rating(stats_counted=3, keeper_bonus=0.5, trait_bonus=0.1),
    league=League(
        win=3,
        draw=1,
        loss=0,
        shoot_out_win=2,
        shoot_out_loss=1,
        tie_breaks=("difference", "scored", "head_to_head"),
    ),
    preference_changes=40,
    decks=packaged_decks(Path(__file__).parent, KINDS),
    bots=BotStyle(
        even_lead=1.5,
        odds_per_point=2.5,
        usual_lead=frozen({"pass": 2, "long_pass": 2, "dribble": 2, "shot": 2}),
        last_shot_chance=0.6,
        last_shot_chance_per_point=0.14,
        kept_stat_worth=0.012,
        plans_for_added_time=False,
    ),
)
