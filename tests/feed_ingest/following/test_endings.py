"""Full time, and matches that go wrong."""

import pytest

from tests.feed_ingest.following.ground import KICKOFF

DAY = 86_400


def test_full_time_waits_until_the_statistics_have_stopped_changing(ground, quiet):
    ground.show("FT", 90)
    quiet.count(102, tackle=9)
    ground.show("FT", 90, after=100)
    ground.wait(100)
    assert ground.whistles()[-1] == "period_ended 2"
    ground.wait(30)
    assert (ground.match.status, ground.standing(102, "tackle")) == ("finished", 9)


@pytest.mark.parametrize("fault", ["no statistics", "no reply"])
def test_without_final_statistics_full_time_comes_after_the_stated_wait(ground, quiet, fault):
    ground.show("FT", 90, without=["counters"])
    if fault == "no reply":
        ground.mock.faults = [(500, {}, b"")] * 9
    ground.wait(560)
    assert ground.match.status == "live"
    ground.wait(60)
    assert ground.match.status == "finished"


def test_a_postponed_match_is_asked_about_rarely_and_is_played_on_its_new_day(ground, kind):
    capture = ground.open(kind.invented())
    ground.show("PST")
    assert ground.match.status == "postponed"
    ground.wait(2 * 3600)
    asked = len(ground.mock.requests)
    ground.wait(500)
    assert len(ground.mock.requests) == asked

    capture.schedule(KICKOFF + 20 * DAY)
    ground.show("NS", after=600)
    assert (ground.match.status, ground.match.kickoff.timestamp()) == ("scheduled", KICKOFF + 20 * DAY)
    ground.show("1H", 5, after=20 * DAY)
    ground.finish()


def test_a_fixture_first_seen_postponed_gets_its_date_from_the_list(ground, kind):
    ground.announce(kind.invented(), KICKOFF + DAY, "PST")
    ground.wait()
    assert ground.match.status == "postponed"
    ground.announce(ground.capture, KICKOFF + 2 * DAY)
    ground.wait(3600)
    assert (ground.match.status, ground.match.kickoff.timestamp()) == ("scheduled", KICKOFF + 2 * DAY)


@pytest.mark.parametrize("status", ["SUSP", "INT"])
def test_the_clock_stands_still_while_a_match_is_suspended(ground, quiet, status):
    ground.show(status, 22)
    stopped_at = ground.match.progress.at
    quiet.add("yellow", 22, 104)
    ground.show(status, 25, after=1800)
    assert (ground.match.status, ground.match.progress.at) == ("suspended", stopped_at)
    assert ground.standing(104, "yellow_card") == 1

    ground.show("1H", 23, after=DAY)
    assert ground.match.status == "live"
    assert 22 * 60 <= ground.match.progress.at < 23 * 60
    ground.finish()
    assert ground.whistles()[:3] == ["period_started 1", "suspended", "resumed"]


def test_a_match_postponed_after_its_kick_off_is_suspended_and_keeps_its_score(ground, quiet):
    quiet.add("goal", 21, 110)
    ground.play(22, 22)
    ground.show("PST")
    assert (ground.match.status, ground.score) == ("suspended", (1, 0))
    ground.show("1H", 23, after=7 * DAY)
    assert (ground.match.status, len(ground.sent(110, "goal"))) == ("live", 1)


@pytest.mark.parametrize("before", [[], ["SUSP"]])
def test_an_abandoned_match_has_no_final_whistle(ground, quiet, before):
    for status in [*before, "ABD"]:
        ground.show(status, 30)
    assert ground.match.status == "suspended"
    ground.wait(120)
    assert ground.whistles() == ["period_started 1", "suspended", "abandoned"]


def test_an_abandonment_that_is_taken_back_at_once_ends_nothing(ground, quiet):
    ground.show("ABD", 21)
    ground.play(22, 22)
    ground.finish()


def test_a_cancelled_match_is_abandoned_without_kicking_off(ground, kind):
    ground.announce(kind.invented(), KICKOFF + DAY)
    ground.wait()
    ground.announce(ground.capture, KICKOFF + DAY, "CANC")
    for seconds in (3600, 120, 120):
        ground.wait(seconds)
    assert ground.whistles() == ["abandoned"]


def test_a_match_that_never_had_line_ups_is_given_no_result(ground, kind):
    ground.announce(kind.invented())
    ground.wait()
    ground.show("FT", 90, after=3 * 3600, without=["lineups", "counters"])
    ground.wait(600)
    assert ground.log[-1].reason == "The provider never gave the line-ups."
