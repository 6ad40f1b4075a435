"""One footballer's counts, and the match effects that they have armed."""

from collections import Counter

import msgspec

from .effects import Effect, Nth, QuietHour, Reprice, Tally
from .news import EffectFactor
from .ruleset import Ruleset


class EffectState(msgspec.Struct, frozen=True, omit_defaults=True):
    """An effect that is armed, or building up: then he has `count` of the `of` that it takes."""

    effect: str
    armed: bool
    text: str
    count: int | None = None
    of: int | None = None


class EffectTracker:
    __slots__ = ("_armed", "_once_armed", "_ruleset", "_tallies", "counts")

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.counts: Counter[str] = Counter()
        self._armed: dict[str, Effect] = {}
        self._once_armed: set[str] = set()
        self._tallies: dict[str, Counter[tuple[str, ...]]] = {}

    def score(self, action: str) -> tuple[int, tuple[EffectFactor, ...]]:
        """Count the action. Gives its worth and the effects on it, which never include one that it arms."""
        ruleset = self._ruleset
        worth = ruleset.worth[action]
        factors: tuple[EffectFactor, ...] = ()
        if action in ruleset.repricing:
            effect_id, reprice = ruleset.repricing[action]
            if self._holds(reprice):
                worth, factors = reprice.worth, (EffectFactor(effect_id, 1),)
        spent: list[Effect] = []
        if self._armed:
            spent = [
                effect
                for effect in self._armed.values()
                if action in effect.spent_on and (worth > 0 or not effect.positive_only)
            ]
            for effect in spent:
                del self._armed[effect.id]
                factors += (EffectFactor(effect.id, effect.times),)
        self.counts[action] += 1
        for effect in ruleset.effects_built_by[action]:
            if effect not in spent:
                self._build(effect, action)
        return worth, factors

    def set_off(self, action: str) -> None:
        """Arm what the action arms, without scoring it."""
        for effect in self._ruleset.effects_built_by[action]:
            self._build(effect, action)

    def take_back(self, action: str) -> None:
        self.counts[action] -= 1
        for tally in self._tallies.values():
            for group in tally:
                if action in group and tally[group]:
                    tally[group] -= 1

    def reach_hour(self) -> None:
        for effect in self._ruleset.effects:
            rule = effect.armed_by
            if isinstance(rule, QuietHour) and all(self.counts[each] < n for each, n in rule.under.items()):
                self._armed[effect.id] = effect

    def states(self) -> list[EffectState]:
        found = []
        for effect in self._ruleset.effects:
            if effect.id in self._armed or (effect.reprice and self._holds(effect.reprice)):
                found.append(EffectState(effect.id, True, self._armed_text(effect)))
            elif progress := self._progress(effect):
                count, of = progress
                found.append(EffectState(effect.id, False, f"{count} of {of} to {effect.name}", count, of))
        return found

    def _armed_text(self, effect: Effect) -> str:
        if effect.reprice and effect.armed_by and effect.id not in self._armed:
            return f"Each further {effect.reprice.action} is worth {effect.reprice.worth}.".replace("-", "−")
        return effect.text

    def _holds(self, reprice: Reprice) -> bool:
        return self.counts[reprice.action] >= reprice.count and not self._lifted(reprice)

    def _lifted(self, reprice: Reprice) -> bool:
        return reprice.unless is not None and self.counts[reprice.unless] > 0

    def _progress(self, effect: Effect) -> tuple[int, int] | None:
        count = of = 0
        if isinstance(effect.armed_by, Tally) and effect.id in self._tallies:
            count, of = max(self._tallies[effect.id].values(), default=0), effect.armed_by.count
        elif effect.reprice and not self._lifted(effect.reprice):
            count, of = self.counts[effect.reprice.action], effect.reprice.count
        return (count, of) if count else None

    def _build(self, effect: Effect, action: str) -> None:
        match effect.armed_by:
            case Nth(count=count):
                if self.counts[action] < count or effect.id in self._once_armed:
                    return
                self._once_armed.add(effect.id)
            case Tally(groups, count):
                tally = self._tallies.setdefault(effect.id, Counter())
                tally.update(group for group in groups if action in group)
                if max(tally.values()) < count:
                    return
                tally.clear()
        self._armed[effect.id] = effect
