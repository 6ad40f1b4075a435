"""A game on a followed match, through all four services and two feed workers."""

import time
from contextlib import closing

import msgspec

from rtff_shared.database import connect
from rtff_shared.match_log import MatchEvent
from tests.feed_ingest.feeds import await_game, await_totals, log_of, totals
from tests.feed_ingest.following.captures import ApiFootball, Sportmonks
from tests.feed_ingest.following.mocks import KEY, ApiFootballMock, SportmonksMock
from tests.feed_ingest.providers.checks import assert_equals_counters
from tests.support.waiting import eventually
from tests.web.games import Table

SUB, GOAL, SHOT = -6, 40, 5


def test_a_followed_match_is_played_fairly_to_its_end_through_a_crash(make_stack):
    with closing(ApiFootballMock()) as mock, closing(SportmonksMock()) as other_mock:
        capture, other = ApiFootball.invented(eventful=False), Sportmonks.invented()
        capture.add("yellow", 1, 208)
        for each, server in ((capture, mock), (other, other_mock)):
            each.schedule(int(time.time()) + 900)
            server.fixtures[each.id] = each.at("NS")
        mock.averages = {110: 8.1}
        stack = make_stack(
            env=mock.settings(POLL_SECONDS=0.2, DELAY_SECONDS=2)
            | other_mock.settings(POLL_SECONDS=0.2)
            | {"RTFF_FINAL_WAIT_SECONDS": "1", "RTFF_PROVIDER_TIMEOUT_SECONDS": "2"}
        )
        stack.scale({"feed-worker": 2})
        play(stack, mock, capture)

        other_mock.fixtures[other.id] = other.at("FT", 90)
        eventually(lambda: stack.client().get("/v1/matches/sportmonks-7")["status"] == "finished", timeout=60)
        assert_equals_counters(log(stack, "sportmonks-7"), other)
    assert not any(KEY in each.read_text() for each in stack.folder.logs.glob("*.log"))


def log(stack, match_id):
    return msgspec.convert(log_of(stack.operator(), match_id), list[MatchEvent])


def choose_and_leave(stack, match_id):
    """Feed-ingest hears which matches have a room, and the room how its match is followed."""

    def chosen():
        with connect(stack.database_url("feed")) as db:
            return [row.match_ids for row in db.execute("SELECT match_ids FROM room_choices")]

    table = Table(stack.client(), match_id, "Cy")
    room = table.host.get(f"/v1/lobbies/{table.code}")
    assert room["match"]["coverage"] == {"state": "following", "poll_seconds": 0.2}
    eventually(lambda: chosen() == [[match_id]])
    table.host.delete(f"/v1/lobbies/{table.code}/members/me")
    eventually(lambda: chosen() == [[]])


def play(stack, mock, capture):
    api, match_id = stack.client(), "api-football-7"
    minutes = iter(range(2, 90))

    def show(status, minute):
        mock.fixtures[capture.id] = capture.at(status, minute, share=minute / 90 * (minute > 60))

    def at_minute(minute):
        show("1H" if minute <= 45 else "2H", minute)
        eventually(lambda: api.get(f"/v1/matches/{match_id}")["at"] >= (minute - 1) * 60, timeout=60)

    eventually(
        lambda: any(each["has_line_ups"] for each in api.items("/v1/matches") if each["id"] == match_id)
    )
    sheet = api.get(f"/v1/matches/{match_id}")["sheet"]
    assert {each["id"]: each["rating"] for each in sheet["home"]["footballers"]}["110"] == 8.1
    choose_and_leave(stack, match_id)
    holder = Table(api, match_id, "Ann").start().draft(["110", "201"])
    watcher = Table(api, match_id, "Bo").start().draft(["209", "210"])
    at_minute(next(minutes))
    await_game(watcher, lambda game: game["status"] == "live" and game["hand"])

    # The goal is on television, and Bo subs its scorer in before the provider has it.
    sub = watcher.host.post(f"/v1/games/{watcher.code}/subs", {"off": "209", "on": "110"})
    assert sub["state"] == "pending"
    capture.add("goal", 3, 110)
    capture.count(110, goal=1, shot_on_target=1)

    def feed_has_passed_it():
        at_minute(next(minutes))
        return stack.operator().get(f"/v1/operator/matches/{match_id}")["complete_until"] > sub["server_time"]

    eventually(feed_has_passed_it, timeout=60, interval=0.5)
    await_game(watcher, lambda game: "110" in game["standings"][0]["squad"])
    await_totals(holder, GOAL + SHOT)
    assert totals(watcher) == [SUB]

    capture.add("goal", 44, 299)
    mock.faults = [mock.refusal(f"{KEY} is not valid."), (500, {}, b"")]
    at_minute(65)
    show("2H", 75)
    for worker in [each for each in stack.children() if each.startswith("feed-worker")]:
        stack.kill(worker)
    at_minute(85)
    show("FT", 90)
    eventually(lambda: holder.game()["status"] == "finished", timeout=60)

    followed = log(stack, match_id)
    assert_equals_counters(
        [each for each in followed if getattr(each, "footballer", "") != "unknown-away"], capture
    )
    record = holder.host.get(f"/v1/games/{holder.code}/record")
    assert [each["footballer"] for each in record["log"] if each.get("action") == "goal"] == [
        "110",
        "unknown-away",
    ]
    assert totals(holder)[0] > GOAL + SHOT
    providers = stack.operator().get("/v1/operator/feed/providers")["items"]
    assert [(each["name"], each["quota_limit"]) for each in providers] == [
        ("API-Football", 150_000),
        ("Sportmonks", None),
    ]
