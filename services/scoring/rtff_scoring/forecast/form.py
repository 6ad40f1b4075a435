"""How often a footballer should do each thing in his next match.

A count is the usual one for his position, times a factor each for the venue, his team, the opponent and
himself. A factor is what happened over what was expected, pulled towards 1 while there is little to go on.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

import msgspec

from rtff_scoring.engine.rtff import Ruleset
from rtff_scoring.engine.rtff.usual_play import USUAL_COUNTS
from rtff_scoring.engine.rtff.version_1 import VERSION_1
from rtff_scoring.forecast.performance import Performance, Side, identity
from rtff_shared.match_log import POSITIONS, Footballer, Sheet

Counts = dict[str, float]
"""By action."""


class Doubt(NamedTuple):
    """A factor starts as if this many actions, and this many matches, had gone just as expected.

    So passes tell after a match or two, and goals only after many.
    """

    actions: float
    matches: float


_FOOTBALLER = Doubt(10, 3)
_TEAM = Doubt(20, 2)
_VENUE = Doubt(200, 40)
_MEMORY = 0.97
"""What a match still weighs after the next."""
_RECENT_MATCHES = 5
_PLACES_OF_DOUBT = 10
_A_RATING_POINT = 1.3


class _Factor:
    def __init__(self, doubt: Doubt, memory: float = 1) -> None:
        self._doubt, self._memory = doubt, memory
        self._happened: Counts = {}
        self._expected: Counts = {}
        self._matches = 0.0

    def learn(self, happened: Mapping[str, float], expected: Counts, length: float) -> None:
        self._matches = self._matches * self._memory + length
        for action, count in expected.items():
            self._expected[action] = self._expected.get(action, 0) * self._memory + count
            self._happened[action] = self._happened.get(action, 0) * self._memory + happened.get(action, 0)

    def apply(self, counts: Counts, prior: Mapping[str, float] | None = None) -> Counts:
        applied = {}
        for action, count in counts.items():
            expected = self._expected.get(action, 0)
            doubt = self._doubt.actions + (expected and self._doubt.matches * expected / self._matches)
            start = doubt * (prior.get(action, 1) if prior else 1)
            applied[action] = count * (self._happened.get(action, 0) + start) / (expected + doubt)
        return applied


class Outlook(msgspec.Struct, frozen=True):
    """All that form says of one match before it begins, under any rules."""

    counts: dict[str, Counts]
    """For everybody on the sheet: what he should do in a whole match."""
    boosts: dict[str, Counts]
    """By match effect: what it adds to each action, as a share of its worth."""
    recent: dict[str, list[dict[str, int]]]
    """The counts of his latest starts, oldest first."""

    def prices(self, ruleset: Ruleset) -> Counts:
        """What each action pays on average, match effects included."""
        boosts = [self.boosts.get(effect.id, {}) for effect in ruleset.effects]
        return {
            action: worth * (1 + sum(each.get(action, 0) for each in boosts))
            for action, worth in ruleset.worth.items()
        }

    def expected(self, ruleset: Ruleset) -> dict[str, float]:
        prices = self.prices(ruleset)
        return {footballer: priced(counts, prices) for footballer, counts in self.counts.items()}


def priced(counts: Mapping[str, float], prices: Mapping[str, float]) -> float:
    return sum(count * prices.get(action, 0) for action, count in counts.items())


class Form:
    """What has been learnt from matches, which it is given oldest first."""

    def __init__(self, performances: Iterable[Performance] = ()) -> None:
        self._places = dict.fromkeys(POSITIONS, float(_PLACES_OF_DOUBT))
        self._sums = {position: _times(USUAL_COUNTS[position], _PLACES_OF_DOUBT) for position in POSITIONS}
        self._boosts: dict[str, Counts] = defaultdict(dict)
        self._venues = (_Factor(_VENUE), _Factor(_VENUE))
        self._teams: dict[str, _Factor] = defaultdict(lambda: _Factor(_TEAM, _MEMORY))
        self._opponents: dict[str, _Factor] = defaultdict(lambda: _Factor(_TEAM, _MEMORY))
        self._footballers: dict[str, _Factor] = defaultdict(lambda: _Factor(_FOOTBALLER, _MEMORY))
        self._recent: dict[str, list[dict[str, int]]] = {}
        for each in performances:
            self.learn(each)

    def learn(self, performance: Performance) -> None:
        home, away, length = performance.home, performance.away, performance.length
        # A feed that reported no action says nothing of anybody.
        if not length or not any(place.counts for place in home.places + away.places):
            return
        for place in home.places + away.places:
            self._places[place.position] += length
            _add(self._sums[place.position], place.counts)
            self._recent[place.footballer] = [*self._recent.get(place.footballer, []), place.counts][
                -_RECENT_MATCHES:
            ]
        for effect, boosts in performance.boosts.items():
            _add(self._boosts[effect], boosts)
        self._learn_side(home, self._venues[0], self._opponents[away.team], length)
        self._learn_side(away, self._venues[1], self._opponents[home.team], length)

    def outlook(self, sheet: Sheet) -> Outlook:
        counts = {}
        for team, other, venue in zip(
            (sheet.home, sheet.away), (sheet.away, sheet.home), self._venues, strict=True
        ):
            usual = self._usual(venue, self._teams[team.name], self._opponents[other.name])
            for each in team.footballers:
                counts[each.id] = self._footballers[identity(each)].apply(
                    usual[each.position], _by_rating(each, sheet)
                )
        in_all = _total(self._sums.values())
        boosts = {
            effect: {action: extra / in_all[action] for action, extra in extras.items()}
            for effect, extras in self._boosts.items()
        }
        recent = {each.id: self._recent.get(identity(each), []) for each in sheet.footballers}
        return Outlook(counts, boosts, recent)

    def _usual(self, *factors: _Factor, length: float = 1) -> dict[str, Counts]:
        """By position."""
        usual: dict[str, Counts] = {}
        for position, sums in self._sums.items():
            usual[position] = _times(sums, length / self._places[position])
            for factor in factors:
                usual[position] = factor.apply(usual[position])
        return usual

    def _learn_side(self, side: Side, venue: _Factor, opponent: _Factor, length: float) -> None:
        """Each factor is measured against the others, so that none takes credit for another's doing."""
        team = self._teams[side.team]
        happened = _total(place.counts for place in side.places)
        for factor, others in (
            (venue, (team, opponent)),
            (team, (venue, opponent)),
            (opponent, (venue, team)),
        ):
            usual = self._usual(*others, length=length)
            factor.learn(happened, _total(usual[place.position] for place in side.places), length)
        usual = self._usual(venue, team, opponent, length=length)
        for place in side.places:
            self._footballers[place.footballer].learn(place.counts, usual[place.position], length)


def _by_rating(footballer: Footballer, sheet: Sheet) -> Counts:
    """A provider's season average says something only beside those of others in his position."""
    usual = fmean(each.rating for each in sheet.footballers if each.position == footballer.position)
    factor = _A_RATING_POINT ** max(-1, min(1, footballer.rating - usual))
    return {action: factor for action, worth in VERSION_1.worth.items() if worth > 0}


def _times(counts: Mapping[str, float], factor: float) -> Counts:
    return {action: count * factor for action, count in counts.items()}


def _add(sums: Counts, counts: Mapping[str, float]) -> None:
    for action, count in counts.items():
        sums[action] = sums.get(action, 0) + count


def _total(many: Iterable[Mapping[str, float]]) -> Counts:
    sums: Counts = {}
    for counts in many:
        _add(sums, counts)
    return sums
