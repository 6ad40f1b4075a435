"""A provider's own score, counters and line-ups are checked against its events."""

import copy
from pathlib import Path

import pytest

from rtff_feed_ingest.providers import convert
from rtff_feed_ingest.providers.timeline import Timeline, When
from tests.feed_ingest.following.captures import FORMATS as POLLED
from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.checks import actions, big_moments, standing, substitutions
from tests.feed_ingest.providers.formats import FORMATS

CASES = Path(__file__).with_name("cases")
polled = pytest.mark.parametrize("kind", POLLED)


def test_a_goal_listed_twice_counts_once(caplog):
    recording = convert([CASES / "goal-listed-twice.json"])
    assert [(each.footballer, each.at // 60 + 1) for each in actions(recording, "goal")] == [("109", 20)]
    assert "Left out a goal that the score does not have: Goal, Normal Goal, Player 109, 21'" in caplog.text


def test_somebody_going_off_alone_is_reported_and_shifts_no_other_substitution(caplog):
    recording = convert([CASES / "player-off-without-on.json"])
    assert [(each.off, each.on) for each in substitutions(recording)] == [("h7", "h13"), ("h8", "h14")]
    assert "h6 goes off, and nobody comes on" in caplog.text


def test_a_starter_who_is_only_in_the_statistics_starts():
    recording = convert([CASES / "starter-missing-from-line-up.json"])
    keeper = recording.match.home.footballers[0]
    assert (keeper.id, keeper.position, keeper.starter) == ("101", "GK", True)
    assert standing(recording.log)["101"]["save"] == 4


@pytest.mark.parametrize("provider", FORMATS)
def test_a_sound_match_gets_no_warning(read, caplog, provider):
    read(FORMATS[provider]())
    assert caplog.text == ""


@polled
def test_a_goal_under_two_scorers_goes_to_the_one_whom_the_statistics_name(read, kind):
    capture = kind.invented()
    reply = capture.at("FT", 90)
    reply["events"].append(capture.add("goal", 10, 111))
    assert sorted(big_moments(read({"reply": capture.reply(reply)}))) == sorted(invented.BIG_MOMENTS)


@polled
def test_two_quick_goals_that_the_score_has_both_stand(read, kind):
    capture = kind.invented()
    capture.add("goal", 12, 110)
    assert standing(read({"reply": capture.reply()}).log)["110"]["goal"] == 2


@polled
def test_a_missed_penalty_listed_twice_counts_once(read, kind):
    capture = kind.invented()
    capture.add("missed", 73, 110)
    assert len(actions(read({"reply": capture.reply()}), "penalty_missed")) == 1


@polled
def test_what_only_the_score_or_the_statistics_have_is_added_or_named(read, kind, caplog):
    capture = kind.invented()
    capture.count(108, assist=1)
    reply = capture.at("FT", 90)
    reply["events"] = [each for each in reply["events"] if capture.minute(each)[0] not in (31, 52)]
    recording = read({"reply": capture.reply(reply)})

    assert [each.footballer for each in actions(recording, "goal")] == ["110", "210"]
    assert "A goal by Player 210 is in the score and the statistics" in caplog.text
    assert "The goals of Harbour do not add up. The score has 2, and the events have 1." in caplog.text
    assert "The assists of Player 108 do not add up." in caplog.text


@polled
def test_a_substitute_who_plays_without_coming_on_is_named(read, kind, caplog):
    capture = kind.invented()
    capture.count(113, tackle=2)
    read({"reply": capture.reply()})
    assert "Player 113 has 2 actions, but neither starts nor comes on." in caplog.text


def test_a_short_xi_and_statistics_of_a_stranger_are_named(read, caplog):
    capture = ApiFootball.invented()
    del capture.raw["lineups"][0]["startXI"][1]
    read({"reply": capture.reply()})
    assert "The line-up of 'Harbour' has only 10 starters." in caplog.text
    assert "Left out the statistics of footballer 102" in caplog.text


@pytest.mark.parametrize("number", [None, 9000], ids=["same id", "new id"])
def test_a_timed_goal_listed_again_counts_once(read, caplog, number):
    files = invented.stats_perform()
    live = files["ma3.json"]["liveData"]
    live["matchDetails"] = {"scores": {"total": {"home": 2, "away": 1}}}
    for index, event in enumerate(live["event"], 1):
        event["eventId"] = index
    again = copy.deepcopy(live["event"][1])
    live["event"].append(again | {"eventId": number, "timeMin": again["timeMin"] + 1} if number else again)
    assert big_moments(read(files)) == big_moments(read(invented.stats_perform()))
    assert "Left out" in caplog.text


def test_a_score_that_timed_events_do_not_make_is_named(read, caplog):
    files = invented.opta()
    files["f7.xml"] = files["f7.xml"].replace('Side="Home"', 'Side="Home" Score="3"')
    files["f7.xml"] = files["f7.xml"].replace('Side="Away"', 'Side="Away" Score="0"')
    read(files)
    assert caplog.messages == [
        "Opta's events lack 1 of the goals of its home side.",
        "Opta's events have 1 more than the goals of its away side.",
    ]


def test_an_event_timed_over_an_hour_past_the_rest_is_left_out_and_named(caplog):
    timeline = Timeline(convert([CASES / "goal-listed-twice.json"]).match)
    timeline.act(When(1, 13100), "109", "tackle")
    timeline.act(When(1, 2800), "109", "pass")
    timeline.play_until(When(2, 2700))
    recording = timeline.recording()
    assert (recording.log[-1].at, actions(recording, "tackle")) == (5500, [])
    assert "Left out what is timed 13100 seconds into period 1" in caplog.text
