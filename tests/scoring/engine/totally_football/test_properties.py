"""What holds in every state of seeded matches between managers who play at random."""

from collections import Counter
from random import Random
from typing import get_args

import msgspec
import pytest

from benchmarks.balance import MOST_MOVES, every_card_is_there, measure
from rtff_scoring.engine.totally_football import referee, view
from rtff_scoring.engine.totally_football.catalogue import HINTS
from rtff_scoring.engine.totally_football.match import NewsType
from rtff_scoring.engine.totally_football.moves import PREFERENCES, REFUSALS, Entry, Move, MoveType, Refusal
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_scoring.games.totally_football.duel import AWAY_SECONDS, DuelStep
from tests.scoring.engine.totally_football.random_play import (
    DECKS,
    default_entry,
    opened,
    random_match,
    random_setup,
)
from tests.scoring.engine.totally_football.story import KINDS, Story

MATCHES = 120


def states(matches):
    return [duel for seed in range(matches) for duel in random_match(seed)]


def frozen(match):
    return repr([match.sides, match.seats, match.news, msgspec.structs.astuple(match)[3:]])


def test_the_matches_reach_every_kind_of_card_and_of_news():
    news = [each for seed in range(MATCHES) for each in random_match(seed)[-1].news]
    assert {each.kind for each in news if each.type == "chaos_played"} == set(KINDS)
    assert {each.type for each in news} == set(get_args(NewsType))


def test_every_card_is_always_in_one_place_and_the_limits_hold():
    for duel in states(MATCHES):
        plays = [step.entry for step in duel.steps if step.entry.move.type == "chaos"]
        assert every_card_is_there(duel.match, [entry.move.card for entry in plays])
        assert max(Counter(entry.manager for entry in plays).values(), default=0) <= 3
        assert not duel.match.last_duel or len(duel.match.last_duel.chaos) <= 2


def test_the_check_on_cards_notices_one_that_is_lost_or_doubled():
    match = Story().match
    assert every_card_is_there(match, [])
    assert not every_card_is_there(match, ["ann-0"])
    assert not every_card_is_there(msgspec.structs.replace(match, deck=match.deck[1:]), [])
    match.sides[0].discards = match.sides[0].available[:1]
    assert not every_card_is_there(match, [])


def test_a_match_is_eleven_duels_whose_sums_add_up_to_its_result():
    for seed in range(MATCHES):
        last = random_match(seed)[-1]
        duels = [each for each in last.news if each.type in ("advance", "turnover", "goal", "save")]
        assert [each.duel.number for each in duels] == list(range(1, 12))
        for each in duels:
            for side in (each.duel.attack, each.duel.defence):
                assert side.total == sum(part.value for part in side.parts)
        goals = Counter(each.manager for each in duels if each.type == "goal")
        result = view.board(last.match).result
        assert Counter(result.goals) == goals
        score = result.shoot_out or result.goals
        level = len(set(score.values())) == 1
        assert result.winner == (None if level else max(score, key=score.get))
        assert not (level and last.match.setup.shoot_out)


def test_the_same_seed_and_moves_give_the_same_match_and_another_seed_does_not():
    for seed in range(20):
        last, again = random_match(seed)[-1], opened(random_setup(seed))
        for step in last.steps:
            again = again.after(step)
        assert again == last
        assert referee.start(msgspec.structs.replace(last.match.setup, seed="other")).sides != (
            random_match(seed)[0].match.sides
        )


def any_move(match, manager, dice):
    """Well formed, and made of this match's own cards, so that it is often nearly right."""
    footballers = [each.id for squad in match.setup.squads.values() for each in squad]
    chaos_cards = [card.id for card in match.setup.chaos_hands[manager]]
    action_cards = [card.id for card in match.setup.action_deck]
    turn = match.turn - (dice.random() < 0.1)
    return {
        "keeper": Move("keeper", turn, dice.choice(footballers)),
        "attack": Move("attack", turn, dice.choice(footballers), dice.choice(list(NEWEST.contests))),
        "defend": Move("defend", turn, dice.choice(footballers)),
        "card": Move("card", turn, card=dice.choice(action_cards)),
        "chaos": Move("chaos", turn, card=dice.choice(chaos_cards), helps=dice.choice(list(match.seats))),
        "order": Move("order", turn, order=tuple(dice.sample(footballers, 10))),
    }.get(
        kind := dice.choice([each for each in get_args(MoveType) if each not in PREFERENCES]),
        Move(kind, turn),
    )


def test_a_move_is_accepted_just_if_it_is_listed_and_never_changes_the_state_before():
    dice, refusals = Random(1), set()
    for duel in states(15):
        match, before = duel.match, frozen(duel.match)
        for manager, seat in match.seats.items():
            hand = view.view(match, manager).hand
            listed = [option.move for option in hand.legal]
            for move in (*listed, *(any_move(match, manager, dice) for _ in range(8))):
                after = referee.play(match, Entry(manager, move))
                assert isinstance(after, Refusal) != (move in listed), (move, after)
                refusals.add(getattr(after, "code", None))
            playable = {move.card for move in listed if move.type == "chaos"}
            assert {card.id for card in seat.hand} - playable == set(hand.unplayable)
            assert hand.hint in HINTS
        assert frozen(match) == before
    assert set(REFUSALS) - refusals == {"not_in_match", "not_an_onlooker", "too_many_changes"}


def test_every_state_has_a_deadline_and_a_default_that_spends_no_chaos_card():
    for duel in states(30):
        if not duel.is_over:
            entry = default_entry(duel)
            assert duel.turn_began_at < duel.due_at <= duel.turn_began_at + 30
            assert entry.move.type != "chaos"
            assert duel.after(DuelStep(entry, duel.due_at)).seq == duel.seq + 1


@pytest.mark.parametrize("seed", range(10))
def test_the_clock_alone_ends_a_match_from_any_state(seed):
    duel = Random(seed).choice(random_match(seed))
    for _ in range(MOST_MOVES):
        if not duel.is_over:
            assert duel.overdue_step(duel.due_at - 0.01) is None
            duel = duel.after_legal(duel.overdue_step(duel.due_at))
    assert (duel.is_over, duel.due_at) == (True, None)


def test_a_manager_who_misses_a_decision_gets_a_short_clock_until_they_move():
    duel, allowed = opened(Story().match.setup), []
    while len(allowed) < 3:
        if duel.waiting.get("ann") == "move" and duel.match.turn not in dict(allowed):
            allowed.append((duel.match.turn, duel.deadline("ann") - duel.turn_began_at))
        else:
            duel = duel.after_legal(duel.overdue_step(duel.due_at))
    assert [seconds for _, seconds in allowed] == [30, AWAY_SECONDS, AWAY_SECONDS]
    back = duel.after(DuelStep(Entry("ann", Move("auto_pass", on=True)), duel.moved_at))
    assert back.deadline("ann") - back.turn_began_at == 30


@pytest.mark.parametrize("traits", [True, False])
def test_bots_finish_their_matches_with_every_card_and_score_enough(traits):
    figures = measure(150, DECKS, traits)
    assert (figures["ended"], figures["conserved_every_card"]) == (150, 150)
    assert 2 <= figures["goals_a_match"] <= 3.5
