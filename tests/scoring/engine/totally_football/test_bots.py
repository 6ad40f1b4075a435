"""How bots use the added-time cards, and the balance of their matches."""

import pytest

from benchmarks.balance import measure
from rtff_scoring.engine.totally_football import bot
from tests.scoring.engine.totally_football.random_play import DECKS
from tests.scoring.engine.totally_football.story import Story


def chaos_chosen(story, manager):
    move = bot.choose(story.seen(manager))
    return next((card.kind for card in story.match.seats[manager].hand if card.id == move.card), None)


@pytest.mark.parametrize(("version", "played"), [(1, "terrace_anthem"), (2, None)])
def test_a_bot_keeps_its_last_play_for_an_added_time_card(version, played):
    story = Story(ann=["terrace_anthem", "into_the_mixer"], rules_version=version).line_up("shot")
    assert chaos_chosen(story, "ann") == "terrace_anthem"
    story.match.change_seat("ann", played=2)
    assert chaos_chosen(story, "ann") == played


@pytest.mark.parametrize(("shooter", "played"), [({}, "into_the_mixer"), ({"trait": "marksman"}, None)])
def test_a_bot_moves_its_last_shot_nearer_unless_distance_costs_nothing(shooter, played):
    story = Story(ann=["into_the_mixer"], a10=shooter).duels_until(10).line_up("shot", "a10")
    assert chaos_chosen(story, "ann") == played


def test_a_bot_sends_the_rivals_last_shot_back():
    story = Story(bob=["slow_ball_boy"]).duels_until(9).duel("pass").line_up("shot")
    assert story.ball[:2] == ("ann", "progression")
    assert chaos_chosen(story, "bob") == "slow_ball_boy"


@pytest.mark.parametrize("kind", ["wasnt_ready", "jelly_legs"])
@pytest.mark.parametrize(("rolls", "helps"), [([4, 3], True), ([6, 1], False)])
def test_a_bot_has_a_die_rolled_again_only_when_it_is_losing(dice, kind, rolls, helps):
    dice += rolls
    story = Story(ann=[kind]).duels_until(10).line_up("shot").roll()
    assert chaos_chosen(story, "ann") == (kind if helps else None)


@pytest.mark.parametrize("traits", [True, False])
def test_few_goals_come_from_the_build_up_and_added_time_cards_are_played(traits):
    figures = measure(300, DECKS, traits)
    assert 2 <= figures["goals_a_match"] <= 3.5
    assert figures["goals_from_build_up"] <= 0.2
    # Two standard errors wider than the target, which only the benchmark has enough matches to judge.
    assert 0.38 <= figures["first_attacker_wins"] <= 0.62
    assert [share > 0.1 for share in figures["added_time_cards_played_when_held"].values()] == [True] * 4
