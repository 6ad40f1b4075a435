from collections import Counter
from itertools import groupby, pairwise
from statistics import correlation

import pytest

from rtff_feed_ingest.simulator import simulate
from rtff_shared.match_log import Action, PeriodStarted, Retraction
from tests.feed_ingest.providers.checks import (
    actions,
    actions_off_the_pitch,
    assert_sound,
    counts,
    substitutions,
)

# Means of real matches, both teams together.
COMMON = {
    "pass": 815,
    "duel_won": 100,
    "duel_lost": 102,
    "tackle": 31,
    "foul": 27,
    "fouled": 25,
    "interception": 19,
    "dribbled_past": 17,
    "key_pass": 19,
    "dribble": 16,
    "shot_off_target": 10.5,
    "shot_on_target": 8.3,
    "block": 6.1,
    "save": 5.8,
    "offside": 4,
    "yellow_card": 3.7,
    "goal": 2.6,
    "assist": 1.75,
}
RARE = {"penalty_conceded": 0.36, "penalty_missed": 0.1, "own_goal": 0.1, "red_card": 0.06}


@pytest.fixture(scope="module")
def season():
    return [simulate(seed) for seed in range(150)]


def test_a_seed_gives_one_match():
    assert simulate(7) == simulate(7)
    assert simulate(7).log != simulate(8).log != simulate(-8).log


def test_every_match_is_sound_and_only_those_on_the_pitch_act(season):
    for recording in season:
        assert_sound(recording)
        assert actions_off_the_pitch(recording) == []
        assert 6 <= len(substitutions(recording)) <= 10
        assert 93 * 60 <= recording.log[-1].at <= 106 * 60


def test_averages_are_near_those_of_real_matches(season):
    totals = sum(map(counts, season), Counter())
    means = {name: total / len(season) for name, total in totals.items()}
    assert {name: means[name] for name in COMMON} == pytest.approx(COMMON, rel=0.15)
    assert {name: means[name] for name in RARE} == pytest.approx(RARE, rel=0.6)


def test_a_save_follows_an_opponents_shot_on_target(season):
    for recording in season:
        keepers = {each.id for each in recording.match.footballers if each.position == "GK"}
        for before, save in pairwise(actions(recording, "save", "shot_on_target", "pass", "goal")):
            if save.action == "save":
                assert before.action == "shot_on_target"
                assert before.footballer[0] != save.footballer[0]
                assert save.footballer in keepers


def test_actions_stack_in_the_order_of_the_rules(season):
    stacks = {
        " ".join(each.action for each in stack)
        for recording in season
        for _, stack in groupby(actions(recording), lambda each: (each.at, each.footballer))
    }
    assert stacks >= {
        "goal shot_on_target",
        "assist key_pass pass",
        "tackle duel_won",
        "penalty_saved save",
        "penalty_missed shot_on_target",
        "penalty_conceded foul duel_lost yellow_card",
    }
    assert not stacks & {"goal", "assist", "tackle", "dribble", "fouled", "dribbled_past", "key_pass"}


def test_a_chalked_off_goal_takes_its_shot_and_assist_with_it(season):
    taken_back = set()
    for recording in season:
        by_id = {each.id: each for each in recording.log}
        for reversal in actions(recording, "goal_chalked_off"):
            goal = [each for each in actions(recording, "goal") if each.at < reversal.at][-1]
            assert goal.footballer == reversal.footballer
            lost = [
                by_id[each.retracts]
                for each in recording.log
                if isinstance(each, Retraction) and each.at == reversal.at
            ]
            assert lost[0] == Action(lost[0].id, goal.at, goal.footballer, "shot_on_target")
            taken_back.add(tuple(each.action for each in lost))
    assert taken_back == {("shot_on_target",), ("shot_on_target", "assist")}


def test_the_clock_never_stalls_and_strikes_the_sixtieth_minute(season):
    for recording in season[:20]:
        assert max(after.at - before.at for before, after in pairwise(recording.log)) <= 10
        restart = next(each for each in recording.log if isinstance(each, PeriodStarted) and each.period == 2)
        assert restart.at + 900 in {each.at for each in recording.log}


def test_ratings_tell_something_but_not_everything(season):
    ratings, touches = [], []
    for recording in season:
        made = Counter(each.footballer for each in actions(recording))
        for each in recording.match.footballers:
            if each.starter and each.position == "MF":
                ratings.append(each.rating)
                touches.append(made[each.id])
    assert 0.2 < correlation(ratings, touches) < 0.7


def test_sheets_have_distinct_names_and_shirts(season):
    for recording in season:
        sheet = recording.match
        assert sheet.home.name != sheet.away.name
        assert len({each.name for each in sheet.footballers}) == 36
        assert len({each.number for each in sheet.home.footballers}) == 18
        assert not all(each.name.isascii() for each in sheet.footballers)
