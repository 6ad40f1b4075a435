"""Every version of the rules that has been released, and the ruleset for a game."""

import reprlib
from collections.abc import Mapping
from functools import lru_cache

from .house_rules import HouseRules, read_house_rules
from .ruleset import Ruleset
from .version_1 import VERSION_1

RULESETS: dict[int, Ruleset] = {each.version: each for each in (VERSION_1,)}
RULES_VERSION = max(RULESETS)
"""The version that a new game gets."""

# Rooms with the same house rules share one value, and so its tables.
_with_house_rules = lru_cache(maxsize=1024)(Ruleset.with_house_rules)


class UnknownVersion(ValueError):
    """The game or record was made under rules that this release does not have."""


def ruleset_for(version: int = 1, house_rules: HouseRules | Mapping[str, object] | None = None) -> Ruleset:
    """Raises `UnknownVersion` or `BadHouseRules`. The house rules may be parsed JSON, unchecked."""
    if type(version) is not int or version not in RULESETS:
        known = ", ".join(map(str, RULESETS))
        raise UnknownVersion(f"Unknown rules_version {reprlib.repr(version)} (this release has {known})")
    plain = RULESETS[version]
    if house_rules is None:
        return plain
    actions = [each.id for each in plain.actions if each.settable]
    effects = [each.id for each in plain.effects]
    return _with_house_rules(plain, read_house_rules(house_rules, actions, plain.cards, effects))
