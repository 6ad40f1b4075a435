"""The console on a followed match: the next poll neither undoes nor doubles what the operator did."""

import pytest

from rtff_shared.match_log import Substitution
from tests.feed_ingest.following.captures import Sportmonks

# No provider's module has a part in this.
pytestmark = pytest.mark.parametrize("kind", [Sportmonks])


def test_a_retracted_goal_stays_so_whatever_the_provider_does_with_it(ground, quiet):
    goal = quiet.add("goal", 21, 110)
    ground.play(21, 21)
    ground.retract(ground.sent(110, "goal")[0])
    ground.play(22, 23)
    quiet.remove(goal)
    ground.play(24, 24)
    quiet.add("goal", 21, 110)
    ground.play(25, 40, step=5)
    assert ground.score == (0, 0)

    quiet.add("goal", 41, 110)
    ground.blow()
    assert (ground.score, len(ground.sent(110, "goal"))) == ((1, 0), 2)


def test_a_retracted_count_is_not_sent_again_nor_retracted_twice(ground, quiet):
    quiet.count(102, tackle=3)
    ground.show_reply(quiet.at("1H", 21, share=1))
    ground.retract(ground.sent(102, "tackle")[0])
    ground.show_reply(quiet.at("1H", 22, share=1))
    assert ground.standing(102, "tackle") == 2
    quiet.count(102, tackle=2)
    ground.finish()


def test_an_added_action_stays_and_is_not_doubled_when_the_provider_catches_up(ground, quiet):
    ground.enter(110, "goal", "shot_on_target")
    ground.enter(201, "penalty_saved")
    ground.play(21, 23)
    assert ground.score == (1, 0)
    goal = quiet.add("goal", 20, 110)
    quiet.count(110, goal=1, shot_on_target=1)
    ground.show_reply(quiet.at("1H", 24, share=1))
    quiet.remove(goal)
    ground.show_reply(quiet.at("1H", 25, share=1))
    assert ground.score == (1, 0)
    quiet.add("goal", 20, 110)
    ground.show_reply(quiet.at("2H", 80, share=1))
    quiet.count(201, penalty_saved=1)
    ground.finish()
    assert len(ground.sent(110, "goal", "shot_on_target")) == 2


def test_an_added_action_does_not_swallow_a_later_one(ground, quiet):
    ground.enter(110, "goal", "offside")
    ground.play(21, 40, step=3)
    quiet.add("goal", 70, 110)
    quiet.count(110, offside=1)
    ground.blow()
    assert (ground.standing(110, "goal"), ground.standing(110, "offside")) == (2, 2)


def test_a_goal_moved_by_hand_is_moved_once_when_the_provider_agrees(ground, quiet):
    wrong = quiet.add("goal", 21, 110)
    ground.play(21, 21)
    ground.retract(ground.sent(110, "goal")[0])
    ground.enter(111, "goal")
    ground.play(22, 42, step=10)
    quiet.remove(wrong)
    quiet.add("goal", 21, 111)
    quiet.count(111, goal=1)
    ground.finish()
    assert (ground.score, len(ground.sent(111, "goal"))) == ((1, 0), 1)


def test_a_goal_chalked_off_by_hand_is_not_chalked_off_again(ground, quiet):
    goal = quiet.add("goal", 21, 110)
    ground.play(21, 21)
    ground.enter(110, "goal_chalked_off")
    ground.play(22, 22)
    quiet.remove(goal)
    quiet.add("cancelled", 22, 110)
    ground.finish()
    assert [each.action for each in ground.sent(110, "goal", "goal_chalked_off")] == [
        "goal",
        "goal_chalked_off",
    ]


def test_naming_the_scorer_of_a_parked_goal_keeps_the_score(ground, quiet):
    quiet.add("goal", 21, 199)
    ground.play(21, 21)
    ground.enter(111, "goal")
    ground.play(22, 22)
    assert (ground.score, ground.standing(111, "goal")) == ((1, 0), 1)


@pytest.mark.parametrize("is_held", [True, False])
def test_what_is_entered_while_the_provider_is_out_is_not_repeated_when_it_returns(ground, quiet, is_held):
    if is_held:
        ground.act("hold")
    else:
        ground.mock.faults = [(500, {}, b"")] * 2
    quiet.add("goal", 35, 110)
    quiet.add("yellow", 36, 104)
    quiet.add("sub", 38, 112, 109)
    quiet.count(110, goal=1)
    log = ground.log
    ground.play(40, 41)
    assert ground.log == log

    ground.enter(110, "goal")
    ground.enter(104, "yellow_card")
    by_hand = [
        {"type": "substitution", "off": "109", "on": "112"},
        {"type": "period_ended", "period": 1, "at": 2750},
    ]
    ground.act("events", events=by_hand)
    if is_held:
        ground.act("resume")
    ground.show("2H", 50, after=600)
    ground.finish()

    assert (ground.score, ground.match.progress.sent_off, ground.parked) == ((1, 0), (), [])
    assert sum(isinstance(each, Substitution) for each in ground.log) == 1
    assert ground.whistles().count("period_ended 1") == 1


@pytest.mark.parametrize(("act", "status"), [("finish", "finished"), ("abandon", "abandoned")])
def test_a_match_that_the_operator_has_ended_is_left_alone(ground, quiet, act, status):
    ground.play(80, 80)
    ground.act(act)
    log, asked = ground.log, len(ground.mock.requests)
    ground.play(81, 82)
    assert (ground.match.status, ground.log, len(ground.mock.requests)) == (status, log, asked)


def test_the_operators_word_on_a_suspension_stands(ground, quiet):
    ground.act("suspend")
    ground.play(21, 21)
    assert ground.match.status == "suspended"
    ground.act("resume")
    ground.show("SUSP", 22)
    ground.act("resume")
    ground.show("SUSP", 22)
    assert ground.match.status == "live"
    ground.finish()


def test_an_xi_and_a_delay_changed_by_hand_stay(ground, kind):
    ground.open(kind.invented())
    ground.act("events", events=[{"type": "substitution", "off": "102", "on": "113", "line_up_change": True}])
    ground.act("delay", seconds=200)
    ground.show("NS")
    ground.play(1, 5)
    assert "113" in ground.match.progress.on_pitch
    assert ground.match.complete_until == pytest.approx(ground.now - 200, abs=1)


def test_a_dismissed_event_is_not_parked_again(ground, quiet):
    quiet.add("novelty", 21, 104)
    ground.play(21, 21)
    ground.dismiss(ground.get(f"matches/{ground.id}")["parked_events"][0]["number"])
    ground.play(22, 22)
    assert ground.parked == []
