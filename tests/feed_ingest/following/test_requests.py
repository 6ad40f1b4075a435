"""What is asked of a provider, how often, and what happens when it fails."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from structlog.testing import capture_logs

from rtff_feed_ingest import retention
from rtff_feed_ingest.following import client, fixtures
from rtff_feed_ingest.following.subscriptions import subscriptions
from rtff_feed_ingest.providers.conventions import PRIOR_RATING
from rtff_shared.settings import SettingError
from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.following.ground import KICKOFF
from tests.feed_ingest.following.mocks import KEY

ROOT = Path(__file__).parents[3]
DAY = 86_400


def listed(ground):
    return sorted(each["id"] for each in ground.get("matches")["items"])


def times_asked(ground, seconds, step=5):
    """Seconds from now at which turns are taken."""
    start, times = ground.now, []
    for elapsed in range(step, seconds + 1, step):
        ground.now = start + elapsed
        if ground.poller().take_turn(ground.database):
            times.append(elapsed)
    return times


def test_fixtures_of_the_chosen_leagues_appear_and_are_not_asked_about_until_line_ups_are_near(ground, kind):
    ground.announce(kind.invented(1), KICKOFF + DAY, league=40)
    ground.announce(kind.invented(2), KICKOFF + 9 * DAY)
    ground.announce(kind.invented(3), KICKOFF - 5 * 3600, "FT")
    ground.announce(kind.invented(4), KICKOFF + DAY)
    ground.wait()

    assert listed(ground) == [ground.id]
    match = ground.match
    assert (match.status, match.sheet.has_line_ups, match.delay_seconds) == ("scheduled", False, 90)
    assert (match.sheet.competition, match.kickoff.timestamp()) == ("Invented League", KICKOFF + DAY)
    assert times_asked(ground, 3000, step=500) == []


def test_line_ups_arrive_with_season_averages_or_else_a_rating_by_position(ground, kind):
    ground.mock.averages = {110: 7.4, 107: 6.25, 210: 7.0, 209: 99}
    ground.announce(kind.invented())
    ground.wait()
    assert not ground.match.sheet.has_line_ups
    ground.show("NS", after=120)

    ratings = {each.id: each.rating for each in ground.match.sheet.footballers}
    assert [ratings[each] for each in ("110", "107", "210")] == [7.4, 6.25, 7.0]
    assert ratings["209"] == ratings["111"] == PRIOR_RATING["FW"]


def test_line_ups_arrive_though_the_ratings_are_refused(ground, kind):
    ground.announce(kind.invented())
    ground.poller().take_turn(ground.database)
    ground.mock.faults = [ground.mock.refusal("Not in your plan.")] * 2
    ground.show("NS", after=1)
    assert ground.match.sheet.has_line_ups


def test_matches_share_requests(ground, kind):
    many = [kind.invented(number, eventful=False) for number in range(1, ground.mock.batch + 2)]
    for capture in many:
        ground.announce(capture)
    ground.wait()
    for capture in many:
        ground.mock.fixtures[capture.id] = capture.at("1H", 1)
    ground.mock.requests.clear()
    ground.wait(1850)

    assert len(ground.mock.requests) == 2
    assert [each["status"] for each in ground.get("matches")["items"]] == ["live"] * len(many)


def test_a_match_is_polled_slowly_until_it_has_a_game(ground, kind):
    ground.announce(kind.invented())
    ground.show("1H", 5, after=2100)
    assert times_asked(ground, 250) == [120, 240]
    ground.open_game()
    assert times_asked(ground, 70) == [5, 35, 65]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ((500, {}, b"<html>"), "HTTP 500."),
        ((200, {}, b'{"response": [{"fix'), "not a JSON object"),
        ((200, {}, b"[" * 100_000), "not a JSON object"),
        ((200, {"Content-Length": 99}, b"{}"), "The request failed"),
        ((302, {"Location": "/elsewhere"}, b""), "HTTP 302."),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2**21)), "the limit is 1 MB"),
        (lambda _: None, "The request failed"),
        ("error_inside_a_200", "Not today."),
        ("hang", "No whole reply came in 0.2 seconds."),
    ],
    ids=["500", "truncated", "nested", "cut short", "redirected", "large", "closed", "in a 200", "time-out"],
)
def test_a_failure_is_shown_changes_nothing_and_is_recovered_from(ground, quiet, monkeypatch, fault, error):
    mock, before = ground.mock, ground.match
    mock.faults = [
        mock.hang if fault == "hang" else getattr(mock, fault)() if isinstance(fault, str) else fault
    ]
    with monkeypatch.context() as patch:
        patch.setattr(client, "MOST_MEGABYTES", 1)
        patch.setenv("RTFF_PROVIDER_TIMEOUT_SECONDS", "0.2" if fault == "hang" else "15")
        ground.play(21, 21)

    assert error in ground.provider["error"]
    assert ground.get("feed/status")["figures"]["failing_providers"] == 1
    assert ground.match == before
    assert "/elsewhere" not in mock.requests
    ground.finish()
    assert (ground.provider["error"], ground.get("feed/status")["figures"]["failing_providers"]) == (None, 0)


def test_failures_back_off_and_a_success_ends_that(ground, quiet):
    ground.mock.faults = [(500, {}, b"")] * 6
    assert times_asked(ground, 1140, step=30) == [30, 60, 120, 240, 480, 780, 1080, 1110, 1140]


@pytest.mark.parametrize(
    ("headers", "times"), [({"Retry-After": 180}, [30, 210]), ({}, [30, 90, 120, 150, 180, 210])]
)
def test_a_429_is_left_for_as_long_as_it_asks(ground, quiet, headers, times):
    ground.mock.faults = [(429, headers, b"")]
    assert times_asked(ground, 210, step=30) == times
    ground.finish()


def test_a_spent_quota_is_not_knocked_at(ground, quiet):
    ground.mock.faults = [ground.mock.spent()]
    assert times_asked(ground, 3900, step=300) == [300, 3900]


def test_a_short_quota_is_shown_and_is_spread_so_that_it_lasts(ground, quiet):
    ground.mock.quota = 21
    ground.play(21, 21)
    assert ground.provider["quota_left"] == ground.get("feed/status")["figures"]["provider_quota_left"] == 20
    assert 2 <= len(times_asked(ground, 1800, step=60)) <= 10


def test_a_provider_that_is_no_longer_called_is_forgotten(feed, ground):
    ground.wait()
    retention.sweep(feed[0])
    assert ground.provider["name"] == ground.subscription.provider.name
    with ground.database.connection() as db:
        db.execute("UPDATE providers SET called_at = now() - interval '4 hours'")
    retention.sweep(feed[0])
    assert ground.get("feed/providers")["items"] == []


def test_the_key_is_in_no_address_error_or_log(ground, quiet):
    ground.mock.faults = [ground.mock.refusal(f"{'x' * 285} {KEY} is not valid.")]
    with capture_logs() as lines:
        ground.play(21, 21)
    shown = json.dumps([ground.provider, lines, ground.mock.requests, repr(ground.subscription)])
    assert "[key]" in ground.provider["error"]
    assert [line["event"] for line in lines] == ["provider_failed"]
    assert KEY[:6] not in shown


@pytest.mark.parametrize("damage", ["unreadable", "absent"])
def test_one_bad_fixture_does_not_stop_another(ground, kind, damage):
    bad = kind.invented(1)
    ground.announce(bad)
    ground.open(kind.invented(2))
    if damage == "absent":
        del ground.mock.fixtures[1]
    else:
        ground.mock.fixtures[1] = bad.at("1H", 5) | {"lineups": 7}
    ground.play(15, 15)

    assert ground.score == (1, 0)
    assert ("lacks fixture 1" if damage == "absent" else "cannot be read") in ground.provider["error"]


def test_replicas_take_turns(ground, quiet):
    ground.mock.fixtures[quiet.id] = quiet.at("1H", 30)
    ground.now += 30
    with ThreadPoolExecutor(4) as threads:
        turns = threads.map(lambda each: each.take_turn(ground.database), [ground.poller() for _ in range(4)])
    assert sum(turns) == 1
    ground.finish()


def test_replies_that_overlap_or_overtake_send_nothing_twice(ground, quiet):
    def take(minute):
        snapshot = ground.subscription.provider.snapshot(quiet.at("1H", minute))
        with ground.database.transaction() as db:
            fixtures.take(db, ground.subscription, ground.id, snapshot, ground.now + minute)

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(take, [40, 40, 40]))
    log = ground.log
    take(30)
    assert ground.log == log
    assert len(ground.sent(102, "pass")) == ground.standing(102, "pass") == 20 * 40 // 90


@pytest.mark.parametrize("kind", [ApiFootball])
def test_real_lists_and_errors_are_understood(ground, matches, monkeypatch):
    body = json.loads(next((matches / "api-football/fixture-list").iterdir()).read_text(encoding="utf-8"))
    waiting = [
        each for each in body["response"] if each["fixture"]["status"]["short"] in ("NS", "TBD", "PST")
    ]
    monkeypatch.setenv("RTFF_API_FOOTBALL_LEAGUES", ",".join({str(each["league"]["id"]) for each in waiting}))
    ground.mock.faults = [
        (200, {}, body),
        (200, {}, (matches / "api-football/errors/team-error.json").read_bytes()),
    ]
    ground.wait()

    assert {f"api-football-{each['fixture']['id']}" for each in waiting} <= set(listed(ground))
    assert {each["status"] for each in ground.get("matches")["items"]} == {"scheduled"}
    assert "cannot be used with the Search field" in ground.provider["error"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KEY", "with a secret space"),
        ("LEAGUES", ""),
        ("LEAGUES", "Premier League"),
        ("URL", "127.0.0.1"),
        ("URL", "http://127.0.0.1:secret"),
        ("POLL_SECONDS", "0"),
        ("DELAY_SECONDS", "601"),
    ],
)
def test_a_bad_setting_is_named(mock, monkeypatch, name, value):
    for variable, text in mock.settings(**{name: value}).items():
        monkeypatch.setenv(variable, text)
    with pytest.raises(SettingError, match=f"^RTFF_[A-Z_]+_{name} must") as refusal:
        subscriptions()
    assert "secret" not in str(refusal.value)


def test_without_a_key_nothing_is_followed():
    assert subscriptions() == []


def test_each_providers_settings_are_documented_and_reach_the_worker_under_compose(mock):
    worker = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["feed-worker"]
    for name in mock.settings(POLL_SECONDS=1, DELAY_SECONDS=1):
        assert name in worker["environment"]
        assert f"`{name}`" in (ROOT / "docs/settings.md").read_text()
