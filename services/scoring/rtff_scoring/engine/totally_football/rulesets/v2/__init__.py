"""Ruleset 2: the rules of 1, with decks and bots under which few goals come from a side's own half."""

from dataclasses import replace
from pathlib import Path
from types import MappingProxyType as frozen

from rtff_scoring.engine.totally_football.decks import packaged_decks
from rtff_scoring.engine.totally_football.rulesets import v1

RULES = replace(
    v1.RULES,
    version=2,
    decks=packaged_decks(Path(__file__).parent, v1.RULES.chaos.kinds),
    bots=replace(
        v1.RULES.bots,
        odds_per_point=4,
        usual_lead=frozen({"pass": 3.5, "long_pass": 3.5, "dribble": 3.5, "shot": 2}),
        plans_for_added_time=True,
    ),
)
