"""The turning point is the moment that a player would name."""

from rtff_scoring.engine.rtff import Lock, Match, recap, ruleset_for
from tests.scoring.engine.rtff.live import THE_SHEET, events_of
from tests.scoring.engine.rtff.story import Story


def turning_point(story):
    match = Match(THE_SHEET, events_of(story.event("full_time").log), ruleset_for(1, story.house_rules))
    lock = Lock(after=0, at=0, squads={"A": ("h9", "h2"), "B": ("a9", "a4")})
    turn = recap(match, ["A", "B"], None, [lock]).turning_point
    return turn and (turn.manager, turn.at, turn.line.action, turn.from_behind)


def test_it_is_the_goal_and_not_the_touch_that_sealed_the_lead():
    story = Story().at(60).does("a9", "goal", "shot_on_target")
    story.at(2000).does("h9", "goal", "shot_on_target").at(2100).does("h9", "pass").at(4000).does(
        "h9", "assist"
    )
    assert turning_point(story) == ("A", 2000, "goal", True)


def test_a_winner_who_led_all_along_is_shown_their_best_moment_that_stood():
    story = Story().at(10).does("h9", "duel_won").at(1000).does("h9", "goal", "goal_chalked_off")
    assert turning_point(story.at(3000).does("h2", "assist")) == ("A", 3000, "assist", False)


def test_a_rivals_blunder_can_be_it():
    story = Story().at(60).does("a9", "assist").at(2000).does("a9", "penalty_missed")
    assert turning_point(story) == ("A", 2000, "penalty_missed", True)


def test_touches_that_are_worth_nothing_put_nobody_behind():
    story = Story(worth={"pass": 0}).at(10).does("a9", "pass").at(2000).does("h9", "goal")
    assert turning_point(story) == ("A", 2000, "goal", False)


def test_a_tie_has_none():
    assert turning_point(Story().at(60).does("a9", "pass").does("h9", "pass")) is None
