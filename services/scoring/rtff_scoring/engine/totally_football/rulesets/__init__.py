"""Every released ruleset. Stored rooms and records name them, so none is ever edited: add the next."""

from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.rulesets import v1, v2

RULESETS = {rules.version: rules for rules in (v1.RULES, v2.RULES)}
NEWEST = RULESETS[max(RULESETS)]


class UnknownRuleset(ValueError):
    """Whatever names it was written by a later RTFF, or by none."""


def ruleset(version: int) -> Ruleset:
    if version not in RULESETS:
        known = ", ".join(map(str, RULESETS))
        raise UnknownRuleset(
            f"rules_version {version} of Totally Football is unknown: this RTFF has {known}, "
            "and a later one needs an upgrade"
        )
    return RULESETS[version]
