"""A substitution that never happened. `outcome` is A's total, B's total, then each refusal's code."""

from rtff_scoring.engine.rtff import match_view
from tests.scoring.engine.rtff.story import Story


def test_he_comes_back_with_the_card_and_his_replacements_lines_are_reversed():
    story = Story().plays("A", "double_down", "h9").does("h9", "pass").replace("h9", "h15")
    story.does("h15", "assist").plays("A", "time_warp", "h15").plays("B", "penalty_curse", "h15")
    assert story.outcome == (2 + 80 - 5, 0)
    assert story.undo().does("h9", "tackle").does("h15", "goal").outcome == (2 - 5 + 6, 0)
    reversals = [(each.reversed_kind, each.footballer, each.points) for each in story.lines if each.reverses]
    assert reversals == [("action", "h15", -40), ("time_warp", "h15", -40)]
    told = next(each for each in story.notices if each.kind == "substitution_undone")
    assert (told.manager, told.off, told.on) == ("A", "h15", "h9")


def test_he_goes_to_whoever_holds_his_replacement_or_to_nobody():
    story = Story().replace("h9", "h15").does("h15", "assist").subs("A", "h15", "h5")
    assert Story().replace("h9", "h15").subs("A", "h15", "h5").undo().does("h9", "goal").outcome == (-6, 0)
    story.subs("B", "a9", "h15").does("h15", "pass").undo().does("h9", "goal")
    assert story.outcome == (-6, -6 + 40)
    assert story.game.squads == {"A": ("h5", "h1"), "B": ("h9", "a4")}


def test_a_borrowers_lines_are_reversed_too():
    story = Story().replace("h5", "h14").plays("B", "extra_pick", "h14").does("h14", "goal")
    assert story.undo().does("h5", "pass").outcome == (0, 1)


def test_the_replacement_may_come_on_later():
    story = Story().replace("h9", "h15").undo().replace("h1", "h15")
    assert story.game.squads["A"] == ("h9", "h15")


def test_a_goal_stays_in_the_score_and_is_not_reversed_twice():
    story = Story().replace("h9", "h15").does("h15", "goal", "goal").undo()
    assert match_view(story.game.match).score.home == 2
    assert story.retract("goal").does("h15", "goal_chalked_off").outcome == (0, 0)
    view = match_view(story.game.match)
    assert (view.score.home, {each.points for each in view.footballers}) == (0, {0})


def test_substitutions_are_undone_from_the_latest():
    story = Story().replace("h9", "h15").replace("h15", "h14").undo(0)
    assert story.game.squads["A"] == ("h14", "h1")
    assert story.undo(1).undo(0).undo(0).game.squads["A"] == ("h9", "h1")


def test_a_red_card_must_be_retracted_first():
    story = Story().replace("h9", "h15").does("h15", "red_card").undo()
    assert story.game.squads["A"] == ("h15", "h1")
    assert story.retract("red_card").undo().game.squads["A"] == ("h9", "h1")


def test_a_retraction_undoes_no_substitution():
    story = Story().replace("h9", "h15", id="sub").event("retraction", retracts="sub")
    assert story.game.squads["A"] == ("h15", "h1")


def test_a_later_draft_finds_him_in_his_place():
    story = Story(begin=False).event("period_started", period=1).replace("h9", "h15").undo().lock()
    assert story.game.squads["A"] == ("h9", "h1")


def test_undoing_a_corrected_line_up_makes_him_a_starter_again():
    story = Story().replace("h9", "h15", line_up_change=True).undo().half_time().at(3600)
    anonymous_pass, clean_sheet = 3, 3
    assert story.does("h9", "pass").outcome == (anonymous_pass + clean_sheet, 0)
