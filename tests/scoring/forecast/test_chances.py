import pytest

from rtff_scoring.engine.rtff import ruleset_for
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.forecast.chances import chances_of
from rtff_scoring.forecast.form import Form
from tests.scoring.engine.rtff.story import Story


def even(**house_rules):
    """Each manager holds one forward."""
    story = Story(begin=False, **house_rules).entry("draft_locked", squads={"A": ["h9"], "B": ["a9"]})
    return story.event("period_started", period=1)


def chance_of_a(story):
    game = audit(read_record(story.record)).game
    chances = chances_of(game, Form().outlook(game.match.sheet))
    assert sum(chances.values()) == pytest.approx(1)
    return chances["A"]


def test_like_squads_have_like_chances():
    assert chance_of_a(even()) == pytest.approx(0.5)


def test_a_lead_is_worth_more_the_later_it_is():
    early = chance_of_a(even().does("h9", "goal"))
    late = chance_of_a(even().does("h9", "goal").half_time().at(5400).event("clock"))
    assert 0.65 < early < 0.97 < late < 1


def test_a_footballer_who_is_sent_off_brings_nothing_more():
    assert chance_of_a(even().does("h9", "red_card")) < 0.05


def test_full_time_is_certain_and_a_tie_shares_the_win():
    assert chance_of_a(even().does("h9", "pass").event("full_time")) == 1
    assert chance_of_a(even().event("full_time")) == 0.5


def test_with_only_goals_paying_a_lead_is_lost_only_to_goals():
    worth = {each.id: 0 for each in ruleset_for(1).actions if each.settable} | {"goal": 10}
    # Each scores at 0.33 a match: B draws level with one goal more than A, and wins with two.
    assert chance_of_a(even(worth=worth).does("h9", "goal")) == pytest.approx(0.881, abs=0.01)


@pytest.mark.parametrize(
    ("card", "footballer"),
    [
        ("double_down", "h9"),
        ("multiplier", None),
        ("ice_block", "a9"),
        ("mirror", "a9"),
        ("extra_pick", "a6"),
    ],
)
def test_a_card_in_play_helps_its_player_and_one_in_a_hand_tells_nothing(card, footballer):
    assert chance_of_a(even().plays("A", card, footballer)) > 0.505
    assert chance_of_a(even().entry("cards_dealt", manager="A", cards=[card])) == chance_of_a(even())
