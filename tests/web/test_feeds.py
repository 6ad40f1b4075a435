"""Finding a match on the home screen, and what a room is told of its feed."""

import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.following.mocks import ApiFootballMock
from tests.support.stacks import running_stack
from tests.support.waiting import eventually
from tests.web.devices import SMALL_PHONE
from tests.web.games import PushedMatch, Table


@pytest.fixture(scope="module")
def provider():
    with closing(ApiFootballMock()) as mock:
        mock.capture = ApiFootball.invented(eventful=False)
        mock.capture.schedule(int(time.time()) + 900)
        mock.fixtures[mock.capture.id] = mock.capture.at("NS")
        yield mock


@pytest.fixture(scope="module")
def stack(servers, provider):
    """The shared stack follows no provider."""
    with running_stack(servers, env=provider.settings(POLL_SECONDS=2, DELAY_SECONDS=1)) as stack:
        yield stack


def test_matches_are_found_by_the_readers_day_and_by_league_team_and_state(operator, device):
    PushedMatch(operator, "Bayern München", kickoff="2001-05-30T23:30:00Z", competition="Spring Cup")
    PushedMatch(operator, "Dockers", kickoff="2001-05-30T10:00:00Z", competition="Sunday League").kick_off()
    ann = device(SMALL_PHONE, timezone_id="Asia/Tokyo").open("/")
    home_teams = ann.page.locator(".matches .teams b:first-of-type")

    ann.page.get_by_label("Find a match").fill("muenchen")
    expect(home_teams).to_have_text(["Bayern München"])
    ann.sees("31 May, 8:30", ".matches")
    ann.tap("Filters", exact=True)
    for label, typed, found in (
        ("Another day", "2001-05-30", "Dockers"),
        ("League", "Spring Cup", "Bayern München"),
        ("Team", "Dockers", "Dockers"),
    ):
        ann.tap("Clear the filters")
        ann.page.get_by_label(label, exact=True).fill(typed)
        expect(home_teams).to_have_text([found])
    ann.check("filters")
    ann.tap("Not started", exact=True)
    ann.sees("No match found")


def test_a_room_is_told_of_its_feed_and_carries_on_when_the_quota_runs_out(api, provider, device):
    match_id = f"api-football-{provider.capture.id}"
    eventually(
        lambda: any(each["has_line_ups"] for each in api.items("/v1/matches") if each["id"] == match_id)
    )
    bo = Table(api, match_id, "Bo").seat(device(SMALL_PHONE))
    bo.sees("Points will come about every 2 seconds")
    rules = next(each for each in api.get("/v1/rules")["presets"] if each["id"] == "big_moments")
    table = Table(api, match_id, "Ann", house_rules=rules["house_rules"]).start().draft(["110", "201"])
    ann = table.seat(device(SMALL_PHONE))
    provider.fixtures[provider.capture.id] = provider.capture.at("1H", 10)
    eventually(lambda: table.game()["status"] == "live", timeout=60)

    provider.quota = 1
    bo.sees("Today’s data quota cannot cover this match")
    bo.check("no-quota")
    ann.sees("Today’s data quota has run out", ".notices")
    ann.check("failed-feed")
    ann.tap("Score it ourselves")
    ann.tap("Carry on")
    ann.button("Goal: ").first.wait_for()
    expect(ann.button("Pass: ")).to_have_count(0)
    ann.tap("Referee")
    ann.page.get_by_label("Move the clock on").fill("30")
    ann.tap("Set")
    ann.sees("30:", ".scoreboard")
    ann.tap("Save: ")
    ann.check("big-moments-pad")
    eventually(lambda: table.game()["standings"][0]["total"] > 0)
