"""The draws that a game's seed decides: both deals, and what a CHAOS CARD does."""

from collections.abc import Sequence

from rtff_shared.match_log import Seconds

from ..chance import Chance
from .cards import Card
from .news import News, Notice
from .ruleset import Ruleset
from .state import State
from .version_1 import VERSION_1


def dealt_cards(
    seed: str, deal: int, manager: str, managers: int, ruleset: Ruleset = VERSION_1
) -> tuple[str, ...]:
    """A deal that runs short of kinds is smaller."""
    chance = Chance(seed, "deal", deal, manager)
    boosts, others = ruleset.piles[min(managers, ruleset.max_seats)]
    return (
        *chance.sample(boosts, min(ruleset.boosts_a_deal, len(boosts))),
        *chance.sample(others, min(ruleset.others_a_deal, len(others))),
    )


def _next_cards(state: State, seed: str, manager: str) -> tuple[str, ...]:
    return dealt_cards(seed, state.deals + 1, manager, len(state.managers), state.ruleset)


def deal(state: State, at: Seconds, news: list[News] | None) -> None:
    """Make the next deal. A game without a seed is told its cards instead."""
    if (seed := state.current_seed) is not None:
        for manager in state.managers:
            state.hands[manager] += _next_cards(state, seed, manager)
    state.deals += 1
    state.changes += 1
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
    if state.hour_to_come and at >= state.pitch.hour_at and (seed := state.current_seed) is not None:
        return hand + _next_cards(state, seed, manager)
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
