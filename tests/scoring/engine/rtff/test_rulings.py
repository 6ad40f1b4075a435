"""Stories of the clock, retractions and subs. `outcome` is A's total, B's total, then each refusal's code."""

from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.engine.rtff.game import places_of
from tests.scoring.engine.rtff.story import Story


def test_play_is_live_from_kick_off_to_full_time_intervals_included():
    story = (
        Story(begin=False)
        .lock()
        .plays("A", "multiplier")
        .subs("A", "h9", "h5")
        .event("period_started", period=1)
    )
    story.does("a9", "goal").event("period_ended", period=1).plays("B", "penalty_curse", "h9").event(
        "full_time"
    )
    story.subs("A", "h9", "h5").does("h9", "goal").retract("goal", 0)
    assert story.outcome == (-5, 40, "not_live", "not_live", "not_live")


def test_refusals_come_in_order():
    story = (
        Story().plays("B", "ice_block", "h9").entry("card_played", manager="B", card="jinx", footballer="x")
    )
    story.entry("card_played", manager="nobody", card="joker").plays("A", "jinx", "h9").plays(
        "B", "jinx", "h9"
    )
    story.plays("B", "player_swap", "h9").plays("A", "time_warp", "h9")
    codes = (
        "card_not_held",
        "card_not_held",
        "bad_target",
        "sabotage_wait",
        "already_affected",
        "nothing_to_warp",
    )
    assert story.outcome == (0, 0, *codes)


def test_a_repeated_id_is_ignored_whatever_it_says():
    story = Story().at(9).event("action", id="x", footballer="h9", action="pass")
    assert story.at(0).event("action", id="x", footballer="h9", action="goal").outcome == (1, 0)


def test_strangers_and_unknown_ids_are_ignored():
    story = Story().does("nobody", "goal").replace("h9", "nobody").event("retraction", retracts="e99")
    assert story.does("h9", "pass").retract("pass").retract("pass").does("h9", "assist").outcome == (20, 0)


def test_a_retraction_reverses_every_line_that_the_action_caused():
    story = Story().plays("A", "hot_streak", "h9").plays("B", "gamble", "a9", call="goal").does("h9", "goal")
    assert story.plays("A", "time_warp", "h9").outcome == (85, -5)
    assert story.at(3000).retract("goal").outcome == (0, 0)
    reversals = [(line.reversed_kind, line.points) for line in story.lines if line.kind == "reversal"]
    assert reversals == [("action", -40), ("bonus", -5), ("gamble_lost", 5), ("time_warp", -40)]


def test_chalking_off_takes_the_latest_goal_and_cannot_be_retracted():
    story = Story().does("h9", "goal").plays("A", "double_down", "h9").does("h9", "goal", "goal_chalked_off")
    assert story.retract("goal_chalked_off").outcome == (40, 0)


def test_chalking_off_with_no_goal_is_an_ordinary_action():
    story = Story().plays("A", "double_down", "h9").does("h9", "goal_chalked_off")
    assert story.outcome == (-80, 0)
    assert story.retract("goal_chalked_off").does("h9", "goal").outcome == (160, 0)


def test_a_red_is_scored_under_the_card_that_it_ends():
    story = Story().plays("A", "double_down", "h9").does("h9", "red_card", "yellow_card", "pass")
    assert story.replace("h9", "h15").subs("A", "h9", "h5").outcome == (-30 + 1 - 6, 0)


def test_a_retracted_red_restores_only_a_man_whom_it_took_off():
    story = Story().does("h9", "red_card").retract("red_card").plays("A", "double_down", "h9")
    story.replace("a9", "a15").does("a9", "red_card").retract("red_card").subs("A", "h1", "a9")
    assert story.outcome == (0, 0, "bad_target")


def test_retracting_a_first_yellow_leaves_the_red():
    story = Story().does("h9", "yellow_card", "yellow_card").retract("yellow_card", 0)
    assert story.plays("A", "double_down", "h9").outcome == (-15, 0, "bad_target")


def test_cards_treat_clean_sheets_like_any_action():
    story = Story().at(2699).plays("A", "double_down", "h1").plays("B", "extra_pick", "a1").half_time()
    assert story.plays("A", "time_warp", "h1").outcome == (12, 3)


def test_a_clean_sheet_goes_to_the_keeper_on_the_pitch_after_extra_time():
    story = Story().does("a9", "goal").half_time().retract("goal").replace("h1", "h12")
    story.at(5400).event("period_ended", period=2).event("period_started", period=3).does("h5", "goal")
    assert story.event("full_time").outcome == (5, 0)


def test_a_substitution_needs_a_man_on_the_pitch_and_a_fresh_one():
    story = Story().replace("h14", "h15").replace("h9", "h5").does("h13", "red_card").replace("h9", "h13")
    story.replace("h5", "h15").replace("h9", "h5")
    assert story.game.squads["A"] == ("h9", "h1")


def test_only_a_corrected_line_up_lets_the_dropped_man_come_on():
    story = Story().replace("h9", "h15", line_up_change=True).replace("h10", "h9").does("h9", "goal")
    assert story.outcome == (0, 0)
    assert Story().replace("h9", "h15").replace("h10", "h9").does("h9", "goal").outcome == (40, 0)


def test_a_card_moves_across_and_a_late_action_is_somebody_elses():
    story = Story().plays("A", "gamble", "h9", call="goal").plays("B", "extra_pick", "h5")
    story.replace("h9", "h15").replace("h5", "h14").does("h9", "goal").does("h5", "assist").does(
        "h14", "pass"
    )
    assert story.outcome == (40 - 5, 1)


def test_the_sabotage_wait_stays_with_the_footballer():
    story = Story().plays("B", "penalty_curse", "h9").replace("h9", "h15").plays("B", "penalty_curse", "h15")
    story.subs("A", "h15", "h5").subs("B", "a9", "h15").plays("A", "penalty_curse", "h15")
    assert story.outcome == (-16, -6, "sabotage_wait")


def test_a_pick_follows_every_replacement_before_the_lock():
    story = (
        Story(begin=False).event("period_started", period=1).replace("h9", "h15").replace("h15", "h14").lock()
    )
    assert story.does("h9", "goal").does("h14", "pass").outcome == (1, 0)


def test_a_suspension_is_an_interval():
    story = Story().event("suspended").plays("A", "double_down", "h9").event("resumed")
    assert story.does("h9", "pass").outcome == (2, 0)


def test_an_abandoned_match_has_no_clean_sheet_and_no_places():
    story = Story().does("h9", "pass").event("abandoned").event("full_time")
    summary = audit(read_record(story.record)).summary()
    assert summary == {"totals": {"A": 1, "B": 0}, "places": {}, "refused": [], "abandoned": True}


def test_a_shared_place_skips_the_next():
    assert places_of({"a": 2.5, "b": -1, "c": 2.5}) == {"a": 1, "b": 3, "c": 1}
