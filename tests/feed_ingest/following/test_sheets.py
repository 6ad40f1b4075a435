"""A provider that corrects its team sheet, or whose lists disagree with its score and statistics."""

import pytest

from tests.feed_ingest.following.captures import ApiFootball, Sportmonks
from tests.feed_ingest.following.ground import KICKOFF


def footballer(ground, id):
    return next(each for each in ground.match.sheet.footballers if each.id == id)


def test_a_corrected_name_and_position_are_followed(ground, quiet):
    quiet.correct(102, "Đorđević")
    ground.play(21, 21)
    assert (footballer(ground, "102").name, footballer(ground, "102").position) == ("Đorđević", "GK")


def test_home_and_away_may_be_swapped_in_mid_match(ground, kind):
    capture = ground.open(kind.invented())
    capture.add("goal", 15, 199)
    capture.add("cancelled", 25, 111)
    ground.play(40, 40)
    before = ground.match.sheet
    capture.swap_sides()
    ground.play(41, 42)

    assert (ground.match.sheet.home, ground.match.sheet.away) == (before.away, before.home)
    assert ground.score == (0, 3)
    assert len(ground.sent(111, "goal_chalked_off")) == len(ground.sent("unknown-home", "goal")) == 1


@pytest.mark.parametrize("kind", [ApiFootball])
def test_a_starter_who_was_left_out_of_the_line_up_joins_it(ground, kind):
    capture = kind.invented()
    del capture.raw["lineups"][0]["startXI"][0]
    ground.open(capture)
    assert len(ground.match.progress.on_pitch) == 21
    capture.raw["players"][0]["players"][0]["statistics"][0]["games"] = {"position": "G", "substitute": False}
    ground.play(5, 5)

    assert (footballer(ground, "101").starter, footballer(ground, "101").position) == (True, "GK")
    assert "101" in ground.match.progress.on_pitch
    ground.finish()
    assert ground.parked == []


@pytest.mark.parametrize("kind", [Sportmonks])
def test_a_predicted_xi_is_no_line_up(ground, kind):
    capture = kind.invented()
    capture.raw["metadata"] = [{"type_id": 572, "values": {"confirmed": False}}]
    ground.open(capture)
    assert not ground.match.sheet.has_line_ups
    assert "metadata" in ground.mock.requests[-1]

    capture.swap_starter(109, 112)
    capture.raw["metadata"][0]["values"]["confirmed"] = True
    ground.show("NS")
    assert (footballer(ground, "112").starter, ground.log) == (True, [])


def test_a_match_that_began_before_midnight_is_listed_after_it(ground, kind):
    ground.now = KICKOFF + 9 * 3600 + 600
    ground.announce(kind.invented(), ground.now - 1800, "1H")
    ground.show("1H", 30)
    assert ground.match.status == "live"


def test_a_review_in_unknown_words_is_parked(ground, quiet):
    quiet.add("odd_review", 21, 110)
    quiet.add("confirmed", 21, 210)
    ground.play(22, 22)
    ((what, why),) = ground.parked
    assert ("Goal annulled" in what, why) == (True, "The kind of event is unknown.")


def test_a_goal_or_a_card_listed_again_a_minute_later_counts_once(ground, quiet):
    quiet.add("goal", 21, 110)
    quiet.add("yellow", 21, 105)
    quiet.add("yellow", 22, 105)
    reply = quiet.at("1H", 23)
    reply["events"].append(quiet.add("goal", 22, 110))
    ground.show_reply(reply)
    assert (ground.score, ground.match.progress.sent_off, ground.parked) == ((1, 0), (), [])


def test_a_goal_beyond_the_score_is_parked_until_the_score_has_it(ground, quiet):
    reply = quiet.at("1H", 22)
    reply["events"].append(quiet.add("goal", 21, 110))
    ground.show_reply(reply)
    assert ground.parked == [('"The goals of Harbour"', "The score has 0, and the events have 1.")]
    ground.play(23, 23)
    assert ground.parked == []


@pytest.mark.parametrize("lists_others", [True, False])
def test_the_final_statistics_name_a_scorer_whom_the_events_never_did(ground, kind, lists_others):
    capture = ground.open(kind.invented(eventful=False))
    if lists_others:
        capture.add("yellow", 3, 208)
    goal = capture.add("goal", 60, 110)
    capture.count(110, goal=1, shot_on_target=1)
    reply = capture.at("FT", 90)
    reply["events"].remove(goal)
    ground.show_reply(reply)
    ground.wait(120)
    assert (ground.match.status, ground.score, ground.standing(110, "goal")) == ("finished", (1, 0), 1)
