"""What a room's matches share: the deal before the star draft, and the chaos cards, which outlast a match.

These follow from the room's own seed. It has nothing to do with any match's seed, and no record shows it.
"""

from collections.abc import Iterable, Sequence

import msgspec

from rtff_scoring.engine.chance import Chance
from rtff_scoring.engine.totally_football import squads
from rtff_scoring.engine.totally_football.cards import ChaosCard, Footballer
from rtff_scoring.engine.totally_football.decks import Decks
from rtff_scoring.engine.totally_football.match import CHAOS_HAND

FEWEST_MANAGERS, MOST_MANAGERS = 2, 16
STARTER_OUTFIELD = 6
STARS_EACH = 4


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


def copies_for(managers: int) -> int:
    return -(-managers // 4)


def deal(seed: str, decks: Decks, managers: Sequence[str]) -> Deal:
    count = len(managers)
    if not FEWEST_MANAGERS <= count <= MOST_MANAGERS:
        raise ValueError(
            f"Totally Football is for {FEWEST_MANAGERS} to {MOST_MANAGERS} managers, not {count}"
        )

    def draw(name: str, deck: Sequence[Footballer], each: int) -> tuple[Footballer, ...]:
        cards = list(deck)
        for copy in range(2, copies_for(count) + 1):
            cards += [msgspec.structs.replace(card, id=f"{card.id}.{copy}") for card in deck]
        return tuple(Chance(seed, name).sample(cards, each * count))

    outfield, keepers = draw("squad", decks.squad, STARTER_OUTFIELD), draw("keepers", decks.keepers, 1)
    stars = draw("stars", decks.stars, STARS_EACH)
    starters = {manager: (keepers[seat], *outfield[seat::count]) for seat, manager in enumerate(managers)}
    order = tuple(Chance(seed, "order").shuffled(managers))
    if count == 2:
        return Deal(starters, (Board(stars, order * STARS_EACH),))
    return Deal(starters, (Board(stars[: 2 * count], order * 2), Board(stars[2 * count :], order[::-1] * 2)))


def new_pile(seed: str, decks: Decks, managers: Sequence[str]) -> ChaosPile:
    deck = Chance(seed, "chaos").shuffled(decks.chaos * copies_for(len(managers)))
    return top_up(ChaosPile(seed, tuple(deck), (), dict.fromkeys(managers, ())), managers)


def top_up(pile: ChaosPile, managers: Iterable[str]) -> ChaosPile:
    deck, discards, hands, dealt = pile.deck, pile.discards, dict(pile.hands), pile.dealt
    for manager in managers:
        while len(hands[manager]) < CHAOS_HAND:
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
