"""A story for each match effect. `outcome` is A's total, B's total, then each refusal's code."""

import pytest

from tests.scoring.engine.rtff.story import Story


def last_points(story):
    return story.lines[-1].points


def test_knife_edge_is_spent_once_and_survives_the_cards_retraction():
    story = Story().does("h9", "yellow_card").retract("yellow_card").does("h9", "block", "tackle", "foul")
    assert story.outcome == (3 + 6 - 3, 0)


def test_a_second_yellow_arms_nothing():
    story = Story().does("h9", "yellow_card", "foul", "yellow_card").retract("yellow_card")
    assert last_points(story.does("h9", "tackle")) == 3


def test_wasteful_holds_whenever_the_counts_say_so():
    story = Story().does("h9", *["shot_on_target"] * 4)
    assert last_points(story) == 0
    assert last_points(story.does("h9", "goal", "shot_on_target")) == 5
    assert last_points(story.does("h9", "goal_chalked_off", "shot_on_target")) == 0
    for nth in range(4):
        story.retract("shot_on_target", nth)
    assert last_points(story.does("h9", "shot_on_target")) == 5


def test_offside_trap_arms_its_goal_once_a_match():
    story = (
        Story()
        .does("h9", *["offside"] * 3, "goal")
        .retract("offside")
        .does("h9", "offside", "offside", "goal")
    )
    assert [line.points for line in story.lines] == [-1, -1, -1, 60, 1, -1, -10, 40]


def test_shift_keeps_two_counts_restarts_both_and_skips_the_action_that_it_boosts():
    story = Story().does("h1", *["save"] * 4, *["block"] * 5, "save", *["save"] * 5, "interception")
    assert [line.multiplier for line in story.lines] == [1] * 9 + [4] + [1] * 5 + [4]


def test_any_retraction_lowers_shifts_count_but_not_below_zero():
    story = (
        Story().does("h9", *["block"] * 6).retract("block", 0).does("h9", *["block"] * 4).retract("block", 5)
    )
    assert last_points(story.does("h9", "block", "block")) == 3
    assert last_points(story.does("h9", "block")) == 12


@pytest.mark.parametrize(
    ("before", "points"),
    [(["pass"] * 14 + ["save", "assist"], 3), (["pass"] * 15, 1)]
    + [([each], 1) for each in ("goal", "shot_on_target", "shot_off_target", "tackle", "duel_won")],
)
def test_anonymous_needs_a_quiet_hour(before, points):
    assert last_points(Story().does("h9", *before).half_time().at(3600).does("h9", "foul", "pass")) == points


def test_anonymous_skips_substitutes_but_not_a_corrected_line_up():
    story = Story().replace("h9", "h15").replace("a9", "a15", line_up_change=True).half_time().at(3600)
    assert story.does("h15", "pass").does("a15", "pass").outcome == (3 + 1, 3)


def test_the_hour_strikes_before_the_entry_that_reaches_it():
    story = Story().does("h9", "tackle").half_time().at(3600).retract("tackle")
    assert last_points(story.does("h9", "pass")) == 1


def test_redemption_does_not_stack_with_itself_but_multiplies_with_others():
    story = Story().does("h9", "penalty_missed", "penalty_missed", *["offside"] * 3, "goal", "goal")
    assert [line.points for line in story.lines[-2:]] == [120, 40]


def test_effects_build_up_before_the_lock_and_stay_behind_on_a_substitution():
    story = Story(begin=False).event("period_started", period=1).does("h9", "penalty_missed").lock()
    assert story.replace("h9", "h15").does("h15", "goal").does("h9", "goal").outcome == (40 + 80, 0)
