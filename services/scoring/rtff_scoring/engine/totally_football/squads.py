"""Moving a side's cards between hand, pitch and discards."""

from collections.abc import Iterable
from typing import TypeVar

from rtff_scoring.engine.totally_football.cards import ActionCard, ChaosCard, Footballer
from rtff_scoring.engine.totally_football.match import MatchState, Side

Card = TypeVar("Card", Footballer, ActionCard, ChaosCard)


def find(cards: Iterable[Card], card_id: str | None) -> Card | None:
    return next((card for card in cards if card.id == card_id), None)


def without(cards: Iterable[Card], gone: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card.id != gone.id)


def outfield(squad: Iterable[Footballer]) -> tuple[Footballer, ...]:
    return tuple(footballer for footballer in squad if not footballer.is_keeper)


def discard(side: Side, footballer: Footballer) -> None:
    side.available = without(side.available, footballer)
    side.discards += (footballer,)


def take_back(match: MatchState, side: Side, footballer: Footballer) -> None:
    side.discards = without(side.discards, footballer)
    side.available += (footballer,)
    text = f"{footballer.name} comes back for {side.manager.name}."
    match.announce("footballer_returned", text, manager=side.manager.id, footballer=footballer.id)


def ensure_outfielder(match: MatchState, side: Side) -> None:
    if not side.available:
        take_back(match, side, match.chance("take-back").choice(side.discards))


def exchange_cards(match: MatchState, side: Side, cards: Iterable[ActionCard]) -> None:
    for card in cards:
        side.hand = without(side.hand, card)
        match.used_cards += (card,)
        if not match.deck:
            match.deck, match.used_cards = tuple(match.chance("reshuffle").shuffled(match.used_cards)), ()
        side.hand += match.deck[:1]
        match.deck = match.deck[1:]
