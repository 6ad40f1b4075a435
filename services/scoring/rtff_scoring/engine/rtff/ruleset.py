"""Everything that decides a result, as one value that the engine is handed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import msgspec

from .actions import ActionRule
from .cards import Card
from .effects import Effect, Reprice
from .house_rules import HouseRules

TieBreak = Literal["best_footballer", "lots"]
Piles = tuple[tuple[str, ...], tuple[str, ...]]
"""What a deal draws from: the boosts, and the other cards."""


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """One version of the rules, with a room's house rules worked in. `ruleset_for` gives one."""

    version: int
    house_rules: HouseRules = field(default_factory=HouseRules)
    actions: tuple[ActionRule, ...] = field(repr=False)
    deck: tuple[Card, ...] = field(repr=False)
    """Even cards that are out: a record's deals are taken as given, and CHAOS CARD may draw one."""
    effects: tuple[Effect, ...] = field(repr=False)
    max_multiplier: int
    sabotage_wait: int
    sub_cost: int
    squad_size: int
    max_seats: int
    starters: int
    boosts_a_deal: int
    others_a_deal: int
    hour_into_second_half: int
    """When the 60th minute comes, which brings the second deal."""
    tie_breaks: tuple[TieBreak, ...]
    """What parts equal totals in a knockout, in order. Anywhere else they share a place."""
    league_win: int
    league_draw: int
    league_order: tuple[Literal["difference", "scored", "head_to_head"], ...]
    """What parts those who are level on points in a competition's table."""

    def __hash__(self) -> int:
        return hash((self.version, self.house_rules))

    def with_house_rules(self, house_rules: HouseRules) -> "Ruleset":
        """This plain ruleset under checked house rules; itself, if they change nothing."""
        changed = replace(
            self,
            actions=tuple(
                _repriced(each, house_rules.worth.get(each.id, each.worth)) for each in self.actions
            ),
            effects=tuple(each for each in self.effects if each.id not in house_rules.effects_out),
            sub_cost=self.sub_cost if house_rules.sub_cost is None else house_rules.sub_cost,
            squad_size=house_rules.squad_size or self.squad_size,
        )
        if changed == self and not house_rules.cards_out:
            return self
        return replace(changed, house_rules=house_rules)

    @property
    def seats(self) -> int:
        """How many managers a room holds."""
        return min(self.max_seats, self.starters // self.squad_size)

    # The rest are tables for the fold, which is the hot path.

    @cached_property
    def worth(self) -> Mapping[str, int]:
        return {action.id: action.worth for action in self.actions}

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        return {card.id: card for card in self.deck}

    @cached_property
    def dealt_deck(self) -> tuple[Card, ...]:
        return tuple(card for card in self.deck if card.id not in self.house_rules.cards_out)

    @cached_property
    def warping_cards(self) -> tuple[Card, ...]:
        return tuple(card for card in self.deck if card.warps_back)

    @cached_property
    def piles(self) -> Mapping[int, Piles]:
        """By the number of managers."""
        return {managers: self._piles_for(managers) for managers in range(1, self.max_seats + 1)}

    @cached_property
    def effects_built_by(self) -> Mapping[str, tuple[Effect, ...]]:
        return {
            action: tuple(each for each in self.effects if each.is_built_by(action)) for action in self.worth
        }

    @cached_property
    def repricing(self) -> Mapping[str, tuple[str, Reprice]]:
        """By action: the id of the effect that can change its worth, and how."""
        return {each.reprice.action: (each.id, each.reprice) for each in self.effects if each.reprice}

    def _piles_for(self, managers: int) -> Piles:
        has_no_target = {"opponent": managers == 1, "unheld": managers * self.squad_size >= self.starters}
        cards = [card for card in self.dealt_deck if not has_no_target.get(card.target)]
        return (
            tuple(card.id for card in cards if card.family == "boost"),
            tuple(card.id for card in cards if card.family != "boost"),
        )


def _repriced(action: ActionRule, worth: int) -> ActionRule:
    group = action.group
    if group in ("touch", "cost") and worth:
        # Clients list actions under these headings, and a foul that pays is no cost.
        group = "touch" if worth > 0 else "cost"
    return msgspec.structs.replace(action, worth=worth, group=group)
