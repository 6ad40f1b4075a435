"""The rules that a game is stored with, and the ruleset that they name."""

from typing import NamedTuple

import msgspec

from rtff_scoring.engine.rtff import RULESETS, Ruleset, UnknownVersion, ruleset_for
from rtff_shared.problems import ErrorCode

# 503, because in the middle of an upgrade the next process that is asked may have them.
UNKNOWN_RULES = ErrorCode("unknown_rules_version", 503, "This game is played by rules that this server lacks")
_RETRY_SECONDS = 5


class GameRules(NamedTuple):
    """Games of one match share a fold of it if these are equal."""

    version: int = 1
    house_rules: str = "{}"
    """JSON."""

    @property
    def has_house_rules(self) -> bool:
        return self.house_rules != "{}"

    @property
    def is_known(self) -> bool:
        return self.version in RULESETS

    @property
    def ruleset(self) -> Ruleset:
        try:
            return ruleset_for(self.version, msgspec.json.decode(self.house_rules))
        except UnknownVersion as error:
            raise UNKNOWN_RULES(f"{error}. The server needs an upgrade.", _RETRY_SECONDS) from None


def known_versions() -> list[int]:
    return list(RULESETS)
