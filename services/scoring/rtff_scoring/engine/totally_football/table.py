"""What a room's matches share: the deal before the star draft, and the chaos cards, which outlast a match.

These follow from the room's own seed. It has nothing to do with any match's seed, and no record shows it.
"""

import math
from collections.abc import Iterable, Sequence

import msgspec

from rtff_scoring.engine.chance import Chance
from rtff_scoring.engine.totally_football import squads
from rtff_scoring.engine.totally_football.cards import ChaosCard, Decks, Footballer
from rtff_scoring.engine.totally_football.ruleset import Ruleset


class Board(msgspec.Struct, frozen=True):
    stars: tuple[Footballer, ...]
    order: tuple[str, ...]
    """Who takes each pick."""


class Deal(msgspec.Struct, frozen=True):
    starters: dict[str, tuple[Footballer, ...]]
    boards: tuple[Board, ...]


class ChaosPile(msgspec.Struct, frozen=True):
    seed: str
    deck: tuple[str, ...]
    discards: tuple[str, ...]
    hands: dict[str, tuple[ChaosCard, ...]]
    dealt: int = 0


def _copies(managers: int, rules: Ruleset) -> int:
    return math.ceil(managers / rules.deal.managers_per_copy)


def deal(seed: str, decks: Decks, managers: Sequence[str], rules: Ruleset) -> Deal:
    count, shape = len(managers), rules.deal
    if not shape.fewest_managers <= count <= shape.most_managers:
        raise ValueError(
            f"Totally Football is for {shape.fewest_managers} to {shape.most_managers} managers, not {count}"
        )

    def draw(name: str, deck: Sequence[Footballer], each: int) -> tuple[Footballer, ...]:
        cards = list(deck)
        for copy in range(2, _copies(count, rules) + 1):
            cards += [msgspec.structs.replace(card, id=f"{card.id}.{copy}") for card in deck]
        return tuple(Chance(seed, name).sample(cards, each * count))

    outfield, keepers = draw("squad", decks.squad, shape.outfield_each), draw("keepers", decks.keepers, 1)
    stars = draw("stars", decks.stars, shape.stars_each)
    starters = {manager: (keepers[seat], *outfield[seat::count]) for seat, manager in enumerate(managers)}
    order = tuple(Chance(seed, "order").shuffled(managers))
    if count <= shape.most_managers_on_one_board:
        return Deal(starters, (Board(stars, order * shape.stars_each),))
    rounds = shape.stars_each // 2
    first = Board(stars[: rounds * count], order * rounds)
    second = Board(stars[rounds * count :], order[::-1] * (shape.stars_each - rounds))
    return Deal(starters, (first, second))


def new_pile(seed: str, decks: Decks, managers: Sequence[str], rules: Ruleset) -> ChaosPile:
    deck = Chance(seed, "chaos").shuffled(decks.chaos * _copies(len(managers), rules))
    return top_up(ChaosPile(seed, tuple(deck), (), dict.fromkeys(managers, ())), managers, rules)


def top_up(pile: ChaosPile, managers: Iterable[str], rules: Ruleset) -> ChaosPile:
    deck, discards, hands, dealt = pile.deck, pile.discards, dict(pile.hands), pile.dealt
    for manager in managers:
        while len(hands[manager]) < rules.chaos.hand:
            if not deck:
                deck, discards = tuple(Chance(pile.seed, "reshuffle", dealt).shuffled(discards)), ()
            card_id = f"{Chance(pile.seed, 'card', dealt).below(2**96):024x}"
            hands[manager] += (ChaosCard(card_id, deck[0]),)
            deck, dealt = deck[1:], dealt + 1
    return ChaosPile(pile.seed, deck, discards, hands, dealt)


def spend(pile: ChaosPile, manager: str, card_id: str | None) -> ChaosPile | None:
    """None if the card has already gone."""
    card = squads.find(pile.hands[manager], card_id)
    if card is None:
        return None
    hands = {**pile.hands, manager: squads.without(pile.hands[manager], card)}
    return msgspec.structs.replace(pile, hands=hands, discards=(*pile.discards, card.kind))
