"""Seeded matches in which everybody does anything that is legal, and now and then runs out of time."""

from functools import cache
from random import Random

from msgspec.structs import replace

from benchmarks.balance import MOST_MOVES, seeded_setup
from rtff_scoring.engine.totally_football import bot, view
from rtff_scoring.engine.totally_football.moves import PREFERENCES, Entry
from rtff_scoring.engine.totally_football.record import hands_hash
from rtff_scoring.games.totally_football.deck_files import load_decks
from rtff_scoring.games.totally_football.duel import Duel, DuelStep, Opening
from rtff_shared.messages.tables import FixtureOpened
from tests.scoring.engine.totally_football.story import KINDS

DECKS = load_decks()


def opened(setup, **options):
    sides, members = tuple(each.id for each in setup.sides), tuple(setup.chaos_hands)
    fixture = FixtureOpened("CODE", "ROOM", sides, setup.home, setup.shoot_out, members, options)
    return Duel.open(Opening(fixture, setup, "promise", hands_hash(setup), 0.0))


def random_setup(seed):
    """People, not bots, and every kind of chaos card as likely as the next."""
    dice = Random(seed)
    setup = seeded_setup(f"random-{seed}", replace(DECKS, chaos=tuple(KINDS)), 2 + seed % 3, seed % 4 > 0)
    return replace(
        setup,
        sides=tuple(replace(each, bot=False) for each in setup.sides),
        onlookers=tuple(replace(each, bot=False) for each in setup.onlookers),
        action_deck=setup.action_deck[: dice.choice([20, 50])],
        home=dice.choice([None, "m1", "m2"]),
        shoot_out=dice.random() < 0.8,
    )


def random_entry(match, dice):
    chances = {"chaos": dice.choice([0.1, 1]), "opt_in": 0.05, "auto_pass": 0.005}
    entries = [
        Entry(manager, option.move)
        for manager in match.seats
        for option in view.view(match, manager).hand.legal
    ]
    return dice.choices(entries, [chances.get(entry.move.type, 1) for entry in entries])[0]


@cache
def random_match(seed):
    """Every state of the match, a second apart."""
    dice, states = Random(seed), [opened(random_setup(seed))]
    while not (duel := states[-1]).is_over:
        assert sum(step.entry.move.type not in PREFERENCES for step in duel.steps) < MOST_MOVES
        entry = default_entry(duel) if dice.random() < 0.02 else random_entry(duel.match, dice)
        states.append(duel.after_legal(DuelStep(entry, float(len(states)))))
    return states


def default_entry(duel):
    manager = next(iter(duel.waiting))
    return Entry(manager, bot.default(view.view(duel.match, manager)), "clock")
