"""The draws that a game's seed decides: both deals, and what a CHAOS CARD does."""

from collections.abc import Sequence

from rtff_shared.match_log import Seconds

from ..chance import Chance
from .cards import CARDS, Card
from .news import News, Notice
from .state import State

MAX_MANAGERS = 11
SQUAD_SIZE = 2
BOOSTS_A_DEAL = 1
OTHERS_A_DEAL = 2

_BOOSTS = tuple(card.id for card in CARDS.values() if card.family == "boost")


def _others(managers: int) -> tuple[str, ...]:
    pointless = "opponent" if managers == 1 else "unheld" if managers >= MAX_MANAGERS else None
    return tuple(card.id for card in CARDS.values() if card.family != "boost" and card.target != pointless)


_OTHERS = {managers: _others(managers) for managers in range(1, MAX_MANAGERS + 1)}


def dealt_cards(seed: str, deal: int, manager: str, managers: int) -> tuple[str, ...]:
    chance = Chance(seed, "deal", deal, manager)
    others = _OTHERS[min(managers, MAX_MANAGERS)]
    return (*chance.sample(_BOOSTS, BOOSTS_A_DEAL), *chance.sample(others, OTHERS_A_DEAL))


def deal(state: State, at: Seconds, news: list[News] | None) -> None:
    """Make the next deal. A game without a seed is told its cards instead."""
    state.deals += 1
    state.changes += 1
    if state.seed is not None:
        for manager in state.managers:
            state.hands[manager] += dealt_cards(state.seed, state.deals, manager, len(state.managers))
    if news is not None:
        news.append(Notice(state.seq, at, state.minute(at), "cards_dealt", deal=state.deals))


def pass_time(state: State, at: Seconds, news: list[News] | None) -> None:
    """Bring about what time alone does by `at`: cards run out, and the 60th minute deals."""
    if state.hour_to_come and at >= (hour := state.pitch.hour_at):
        state.expire(hour, news)
        state.hour_to_come = False
        deal(state, hour, news)
    if at >= state.next_expiry:
        state.expire(at, news)


def hand_at(state: State, manager: str, at: Seconds) -> tuple[str, ...]:
    """The hand that a command at `at` finds, which may be the first entry past the hour."""
    hand = state.hands.get(manager)
    if hand is None:
        return ()
    if state.hour_to_come and state.seed is not None and at >= state.pitch.hour_at:
        return hand + dealt_cards(state.seed, state.deals + 1, manager, len(state.managers))
    return hand


def drawable(state: State, at: Seconds) -> list[str]:
    """The held footballers on the pitch whose slot is free, by id."""
    on, slots = state.pitch.on, state.slots
    return sorted(
        each for each in state.holders if each in on and (each not in slots or slots[each].until <= at)
    )


def chaos_draw(seed: str, entries_before: int, card: Card, footballers: Sequence[str]) -> tuple[str, str]:
    """`entries_before` counts the lock, and the plays and subs that the game has accepted."""
    chance = Chance(seed, "chaos", entries_before)
    return chance.choice(footballers), chance.choice(card.becomes)
