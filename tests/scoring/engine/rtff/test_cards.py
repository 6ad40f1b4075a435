"""A story for each card. `outcome` is A's total, B's total, then each refusal's code."""

import pytest

from tests.scoring.engine.rtff.story import CARDS, Story


def test_double_down_doubles_costs_too_until_the_instant_it_ends():
    story = Story().plays("A", "double_down", "h9").does("h9", "goal", "foul")
    assert story.at(599.9).does("h9", "pass").at(600).does("h9", "pass").outcome == (80 - 6 + 2 + 1, 0)


def test_hot_streak_is_one_unmultiplied_bonus():
    story = (
        Story().plays("A", "hot_streak", "h9").plays("A", "multiplier").does("h9", "assist", "goal", "goal")
    )
    assert story.outcome == (40 + 85 + 80, 0)


@pytest.mark.parametrize(
    ("card", "gain"), [("sharp_shooter", 2 * (40 + 5)), ("turbo_pass", 2 * 1), ("tackle_boost", 2 * (3 + 2))]
)
def test_a_narrow_boost_triples_only_its_actions(card, gain):
    actions = (
        "goal",
        "shot_on_target",
        "shot_off_target",
        "key_pass",
        "pass",
        "tackle",
        "fouled",
        "duel_won",
    )
    assert Story().plays("A", card, "h9").does("h9", *actions).outcome == (60 + gain, 0)


def test_ice_block_stops_gains_and_costs_yet_effects_are_spent():
    story = Story().plays("B", "ice_block", "h9").does("h9", "yellow_card", "tackle")
    assert story.at(300).does("h9", "tackle").outcome == (3, 0)


def test_mirror_copies_with_the_copiers_own_multiplier():
    story = Story().plays("B", "mirror", "h9").plays("B", "multiplier").does("h9", "assist", "foul")
    assert story.outcome == (17, 34)


def test_penalty_curse_needs_no_slot_and_is_never_multiplied():
    story = Story().plays("A", "double_down", "h9").plays("A", "multiplier").plays("B", "penalty_curse", "h9")
    assert story.outcome == (-5, 0)


def test_jinx_waits_past_costs_and_worthless_shots():
    story = Story().does("h9", *["shot_on_target"] * 3).plays("B", "jinx", "h9")
    assert story.does("h9", "foul", "shot_on_target", "pass", "pass").outcome == (15 - 3 + 0 + 0.5 + 1, 0)


def test_one_action_settles_every_gamble_on_it():
    story = Story().plays("A", "gamble", "h9", call="assist").plays("B", "gamble", "a9", call="assist")
    assert story.does("h9", "assist", "assist").outcome == (80 + 20, -5)


def test_a_gamble_outlives_an_own_goal_and_expires_for_nothing():
    story = Story().plays("A", "gamble", "h9", call="goal").does("a2", "own_goal")
    assert story.at(1200).does("a2", "goal").outcome == (0, 0)


@pytest.mark.parametrize("fields", [{}, {"call": "tackle"}, {"call": ["goal"]}])
def test_a_gamble_needs_a_listed_call(fields):
    assert Story().plays("A", "gamble", "h9", **fields).outcome == (0, 0, "bad_target")


def test_chaos_lasts_fifteen_minutes_and_pays_the_holder():
    story = (
        Story()
        .plays("A", "chaos_card", "a9", effect="hot_streak")
        .plays("A", "chaos_card", "a4", effect="hot_streak")
    )
    assert story.at(899).does("a9", "goal").at(900).does("a4", "goal").outcome == (0, 85)


def test_chaos_neither_starts_the_sabotage_wait_nor_is_stopped_by_it():
    story = Story().plays("B", "penalty_curse", "h9").plays("B", "chaos_card", "h9", effect="jinx")
    story.plays("B", "chaos_card", "h1", effect="ice_block").plays("B", "penalty_curse", "h1")
    assert story.does("h9", "goal").outcome == (10, 0)


def test_chaos_with_an_illegal_draw_is_refused():
    story = (
        Story().plays("A", "chaos_card", "h5", effect="jinx").plays("A", "chaos_card", "h9", effect="mirror")
    )
    story.plays("A", "double_down", "h9").plays("A", "chaos_card", "h9", effect="jinx")
    assert story.outcome == (0, 0, "bad_target", "bad_target", "already_affected")


def test_time_warp_doubles_again_up_to_the_cap():
    story = Story().does("h9", "goal", "shot_on_target").at(120)
    assert [story.plays("A", "time_warp", "h9").outcome[0] for _ in range(3)] == [85, 165, 165]


def test_time_warp_doubles_a_cost_at_the_share_that_you_had():
    story = Story().plays("B", "player_swap", "h9").does("h9", "goal").at(1).does("h9", "foul")
    assert story.plays("A", "time_warp", "h9").outcome == (20 - 3, 20 - 1.5)


def test_time_warp_looks_past_own_goals_and_retracted_actions():
    story = Story().does("h9", "assist").at(5).does("h9", "pass", "own_goal").retract("pass")
    assert story.plays("A", "time_warp", "h9").outcome == (40, 0)


def test_time_warp_sees_only_what_he_did_for_you():
    story = Story().does("h9", "assist").subs("A", "h9", "h5").at(9).does("h9", "goal")
    story.subs("B", "a9", "h9").plays("B", "time_warp", "h9").subs("B", "h9", "a9").subs("A", "h5", "h9")
    assert story.plays("A", "time_warp", "h9").outcome == (40 - 12, -12, "nothing_to_warp")


def test_time_warp_measures_its_two_minutes_in_decimals():
    assert 130.3 - 10.3 > 120
    assert Story().at(10.3).does("h9", "pass").at(130.3).plays("A", "time_warp", "h9").outcome == (2, 0)
    assert Story().at(10.3).does("h9", "pass").at(130.4).plays("A", "time_warp", "h9").outcome[0] == 1


def test_player_swap_splits_and_is_no_sabotage():
    story = Story().plays("B", "penalty_curse", "h9").plays("B", "player_swap", "h9").plays("A", "multiplier")
    assert story.does("h9", "shot_on_target").outcome == (-5 + 5, 2.5)


def test_a_second_multiplier_must_wait_for_the_first():
    story = Story().plays("A", "multiplier").at(299).plays("A", "multiplier").at(300).plays("A", "multiplier")
    assert story.does("h1", "save").subs("A", "h9", "h5").does("h5", "pass").outcome == (
        2,
        0,
        "already_affected",
    )


def test_extra_pick_takes_the_slot_and_ends_when_somebody_subs_him_in():
    story = Story().plays("A", "extra_pick", "a7").plays("B", "extra_pick", "a7").does("a7", "assist")
    assert story.subs("B", "a4", "a7").does("a7", "goal").outcome == (20, 34, "already_affected")


@pytest.mark.parametrize("card", [card.id for card in CARDS.values() if card.target != "none"])
def test_a_target_must_be_on_the_pitch(card):
    story = Story().does("h9", "red_card").does("a9", "red_card").does("h5", "red_card")
    for footballer in ("h9", "a9", "h5", "h15", "nobody", None):
        story.plays("A", card, footballer, call="goal", effect="jinx")
    assert story.outcome == (-15, -15, *["bad_target"] * 6)
