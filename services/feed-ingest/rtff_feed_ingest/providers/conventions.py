"""What every feed does alike, whoever supplies its data."""

from collections.abc import Iterable, Mapping

from rtff_shared.match_log import ACTION_NAMES, ActionName, Position

# No provider rates footballers before a match, and the match's own rating would spoil a replay.
# Defenders and midfielders touch the ball most, so they score most.
PRIOR_RATING: Mapping[Position, float] = {"GK": 6.4, "DF": 6.8, "MF": 6.9, "FW": 6.6}

_LAST: tuple[ActionName, ...] = ("goal_chalked_off", "yellow_card", "red_card")
STACKING_ORDER: tuple[ActionName, ...] = (*(name for name in ACTION_NAMES if name not in _LAST), *_LAST)
_RANK = {name: rank for rank, name in enumerate(STACKING_ORDER)}


def stacked(actions: Iterable[ActionName]) -> list[ActionName]:
    """One footballer's part in one incident, in the order it is sent: biggest reward first, cards last."""
    return sorted(actions, key=_RANK.__getitem__)
