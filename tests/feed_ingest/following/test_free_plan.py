"""API-Football's free plan: 100 requests a day, spent on the matches that rooms choose."""

from contextlib import closing

import pytest

from rtff_feed_ingest import store
from rtff_feed_ingest.wiring import service
from rtff_shared.match_log import Recording
from rtff_shared.messages.own_matches import GameMoved
from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.following.ground import KICKOFF
from tests.feed_ingest.following.mocks import FreeApiFootballMock
from tests.feed_ingest.providers.checks import assert_equals_counters, assert_sound

HOUR, DAY = 3600, 86_400
MIDNIGHT = KICKOFF + 9 * HOUR
TODAY = "2024-05-04"


@pytest.fixture
def mock():
    with closing(FreeApiFootballMock()) as mock:
        yield mock


@pytest.fixture
def ground(ground):
    ground.now = KICKOFF - 3 * HOUR
    ground.mock.clock = lambda: ground.now
    return ground


def on_television(capture, seconds):
    """The reply so long after kick-off. Line-ups come 25 minutes before; each half has 3 minutes added."""
    minute = int(seconds // 60) + 1
    if seconds < 0:
        return capture.blank(capture.at("NS"), *(["lineups", "counters"] if seconds < -1500 else []))
    for status, start, clock in (("1H", 0, 0), ("2H", 63, 45)):
        if start < minute <= start + 48:
            return capture.at(status, clock + min(minute - start, 45), max(minute - start - 45, 0))
    if minute <= 63:
        return capture.at("HT", 45, 3)
    if capture.length == 90:
        return capture.at("FT", 90, 3)
    return capture.at("ET", min(max(minute - 25, 91), 120)) if minute < 150 else capture.at("AET", 120)


def run(ground, until, *captures):
    """Every turn is taken by a new poller, as after a restart or on another worker."""
    while ground.now < until:
        for each in captures:
            seconds = ground.now + 60 - each.raw["fixture"]["timestamp"]
            ground.mock.fixtures[each.id] = on_television(each, seconds)
        ground.wait(60 - ground.now % 60)


def listed(ground, *kickoffs):
    captures = [ApiFootball.invented(number) for number, _ in enumerate(kickoffs, 1)]
    for capture, kickoff in reversed(list(zip(captures, kickoffs, strict=True))):
        ground.announce(capture, kickoff)
    ground.wait()
    ground.wait(60)
    return captures


def coverage(ground, number=1):
    return tuple(ground.view(f"api-football-{number}")["coverage"].values())


@pytest.mark.parametrize("extra_time", [False, True])
def test_a_whole_match_is_followed_within_the_days_requests(ground, extra_time):
    capture, other = listed(ground, KICKOFF, KICKOFF)
    if extra_time:
        capture.go_to_extra_time()
    assert coverage(ground) == ("unchosen", None)
    ground.choose(ground.id)
    ground.wait(HOUR)
    assert (coverage(ground), ground.view()["delay_seconds"]) == (("following", 120), 180)

    ground.now = KICKOFF - HOUR
    run(ground, KICKOFF - 1200, capture, other)
    assert ground.match.sheet.has_line_ups
    ground.open_game()
    run(ground, KICKOFF + (165 if extra_time else 125) * 60, capture, other)

    assert (ground.match.status, ground.score, ground.parked) == ("finished", (2, 1), [])
    assert coverage(ground) == ("following", 120)
    assert_equals_counters(ground.log, capture)
    assert_sound(Recording(match=ground.match.sheet, log=tuple(ground.log)))
    assert {each for each in ground.mock.requests if "date=" not in each} == {"/fixtures?id=1"}
    assert ground.mock.refused == ["plan"]
    assert len(ground.mock.requests) == (85 if extra_time else 65)


def test_the_plan_is_learnt_from_a_refusal_alone_and_the_requests_are_then_counted(ground):
    ground.mock.tells_quota = False
    (capture,) = listed(ground, KICKOFF)
    ground.choose(ground.id)
    ground.now = KICKOFF - 600
    run(ground, KICKOFF + 300, capture)

    assert (ground.match.status, ground.provider["error"], ground.mock.refused) == ("live", None, ["plan"])
    with ground.database.connection() as db:
        (left,) = db.execute("SELECT quota_left FROM provider_turns").fetchone()
    assert left == 100 - len(ground.mock.requests)


def test_with_no_room_a_day_costs_only_its_lists_and_a_match_long_past_leaves_the_list(ground):
    listed(ground, KICKOFF)
    ground.choose(ground.id)
    ground.choose(at=ground.now + 2)
    ground.choose(ground.id, at=ground.now + 1)
    ground.mock.requests.clear()
    for _ in range(24):
        ground.wait(HOUR)

    assert all("date=" in each for each in ground.mock.requests)
    assert len(ground.mock.requests) <= 5
    assert ground.get(f"matches/{ground.id}")["health"] == "waiting"
    with ground.database.connection() as db:
        db.execute("DELETE FROM awaited_acks")
        assert store.listed(db, None, (0, ""), 10) == []


def test_two_matches_share_the_day_and_a_third_is_told_that_it_cannot_be_covered(ground):
    captures = listed(ground, KICKOFF, KICKOFF + 1800, KICKOFF - HOUR, KICKOFF + DAY)
    for number in (1, 2, 3, 4):
        ground.choose(f"api-football-{number}", room=f"ROOM{number}")
        ground.wait(1)
    assert [coverage(ground, number) for number in (1, 2, 3, 4)] == [
        ("following", 240),
        ("following", 240),
        ("no_quota", None),
        ("following", 120),
    ]
    assert ground.view()["delay_seconds"] == 90 + 240 - 30

    ground.now = KICKOFF - 2400
    run(ground, KICKOFF + 165 * 60, *captures)
    assert [ground.view(f"api-football-{number}")["status"] for number in (1, 2)] == ["finished"] * 2
    assert ground.mock.refused == ["plan"]


def test_a_match_past_midnight_is_followed_on_both_days_quotas(ground):
    ground.mock.used[TODAY] = 60
    (capture,) = listed(ground, MIDNIGHT - 1800)
    ground.choose(ground.id)
    ground.now = MIDNIGHT - 2400
    run(ground, MIDNIGHT + 100 * 60, capture)
    assert (ground.match.status, ground.mock.refused) == ("finished", ["plan"])
    assert_equals_counters(ground.log, capture)


def test_a_server_started_after_midnight_finds_the_match_that_began_before(ground):
    ground.now = MIDNIGHT + 600
    (capture,) = listed(ground, MIDNIGHT - 1800)
    ground.choose(ground.id)
    run(ground, ground.now + 120, capture)
    assert (ground.match.status, ground.score) == ("live", (2, 0))


@pytest.fixture
def playing(ground):
    (capture,) = listed(ground, KICKOFF)
    ground.open_game()
    ground.now = KICKOFF + HOUR
    run(ground, ground.now + 240, capture)
    return capture


def test_a_game_in_play_gets_what_is_left_of_a_quota_that_something_else_has_used(ground, playing):
    ground.mock.used[TODAY] = 88
    run(ground, ground.now + 240, playing)
    assert coverage(ground) == ("following", 360)
    run(ground, KICKOFF + 135 * 60, playing)
    assert (ground.match.status, ground.mock.refused) == ("finished", ["plan"])


def test_a_quota_that_is_gone_is_told_and_the_match_is_caught_up_with_after_midnight(ground, playing):
    ground.mock.used[TODAY] = 100
    run(ground, ground.now + 600, playing)
    ground.wait(2 * HOUR)
    assert (coverage(ground), ground.mock.refused) == (("no_quota", None), ["plan", "requests"])

    ground.now = MIDNIGHT
    run(ground, MIDNIGHT + 900, playing)
    assert (ground.match.status, ground.score) == ("finished", (2, 1))


def test_a_provider_that_fails_is_told_and_is_asked_no_more_often(ground, playing):
    ground.mock.faults = [(500, {}, b"")] * 4
    run(ground, ground.now + 300, playing)
    assert (coverage(ground)[0], len(ground.mock.faults)) == ("failing", 1)
    run(ground, ground.now + 480, playing)
    assert coverage(ground)[0] == "following"


def test_nothing_more_is_spent_on_a_match_whose_only_room_has_taken_it_over(ground, playing):
    with ground.database.transaction() as db:
        service.handlers[GameMoved](db, GameMoved("CODE", ground.id, "own-1", ground.match.position, "host"))
    asked = ground.mock.requests.count("/fixtures?id=1")
    run(ground, ground.now + 600, playing)
    assert ground.mock.requests.count("/fixtures?id=1") == asked > 0
    assert coverage(ground) == ("unchosen", None)


def test_a_postponed_match_with_a_room_costs_little(ground):
    (capture,) = listed(ground, KICKOFF)
    ground.choose(ground.id)
    ground.mock.fixtures[capture.id] = capture.at("PST")
    for _ in range(48):
        ground.wait(900)
    assert ground.match.status == "postponed"
    assert sum("id=" in each for each in ground.mock.requests) <= 8


def test_a_key_whose_plan_grows_follows_every_match_again(ground):
    listed(ground, KICKOFF + DAY)
    paid = {"x-ratelimit-requests-limit": 7500, "x-ratelimit-requests-remaining": 7400}
    ground.mock.faults = [(200, paid, {"errors": [], "response": []})] * 3
    ground.wait(12 * HOUR)
    assert coverage(ground) == ("following", 30)
