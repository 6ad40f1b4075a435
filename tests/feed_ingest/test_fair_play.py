"""A feed that runs behind the match, through all four services."""

from datetime import UTC, datetime, timedelta

import pytest

from rtff_feed_ingest.heartbeats import horizon
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.match_log import Sheet, Team
from tests.feed_ingest.feeds import (
    act,
    action,
    await_game,
    await_totals,
    event,
    push,
    short_recording,
    totals,
)
from tests.support.people import problem
from tests.web.games import PushedMatch, Table


def from_now(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def holder_of_double_down(api, match):
    """Deals are secret and random, so games are opened until one has the card."""
    for _ in range(100):
        table = Table(api, match.id, "Ann").start().draft(["h9", "h10"])
        if "double_down" in [each["card"] for each in table.game()["hand"]]:
            return table
    raise AssertionError("DOUBLE DOWN was never dealt")


def command(table, route, **body):
    return table.host.post(f"/v1/games/{table.code}/{route}", body)["state"]


def await_delay(table, seconds):
    await_game(table, lambda game: game["feed"]["delay_seconds"] == seconds and game["status"] == "live")


def test_a_goal_seen_on_television_cannot_be_boosted_or_subbed_in(api, live):
    """The goal is at T and the commands at T+3 s. The feed, 40 s behind, says nothing of when."""
    boosted = holder_of_double_down(api, live)
    subbed = Table(api, live.id, "Bo").start().draft(["a9", "a10"])
    act(live, "delay", seconds=40)
    await_delay(boosted, 40)
    assert command(boosted, "plays", card="double_down", footballer="h9") == "pending"
    assert command(subbed, "subs", off="a9", on="h9") == "pending"

    # Reported now, it happened 40 s ago: before the commands.
    push(live, action("h9", "goal", 100))
    await_totals(boosted, 40)
    assert [each["state"] for each in boosted.game()["pending"]] == ["pending"]

    push(live, action("h9", "goal", 160, occurred=from_now(0)), complete_until=from_now(0))
    await_totals(boosted, 40 + 80)
    await_totals(subbed, -6 + 40)


def test_a_draft_that_locks_after_a_goal_does_not_collect_it(api, operator):
    match = PushedMatch(operator, delay_seconds=40)
    push(match, event("period_started", period=1), complete_until=from_now(-40))
    goal = action("h9", "goal", 37, occurred=from_now(-3))
    table = Table(api, match.id, "Ann").start().draft(["h9", "h10"])
    push(match, goal, action("h10", "goal", 45, occurred=from_now(0)), complete_until=from_now(0))
    push(match, event("full_time", 50))
    await_game(table, lambda game: game["status"] == "finished")
    assert totals(table) == [40]


def test_heartbeats_place_a_command_while_nothing_happens(api, operator):
    match = PushedMatch(operator, delay_seconds=1)
    match.kick_off()
    table = Table(api, match.id, "Ann").start().draft(["h9", "h10"])
    await_game(table, lambda game: game["hand"])
    assert command(table, "subs", off="h9", on="a9") == "pending"
    await_totals(table, -6)
    match.send("full_time")


def test_a_pushed_match_has_no_delay_unless_given_one_and_losing_it_frees_what_waits(api, live):
    table = Table(api, live.id, "Ann").start().draft(["h9", "h10"])
    await_delay(table, 0)
    assert command(table, "subs", off="h9", on="a9") == "applied"
    act(live, "delay", seconds=600)
    await_delay(table, 600)
    assert command(table, "subs", off="h10", on="a10") == "pending"
    act(live, "delay", seconds=0)
    await_totals(table, -12)


def test_a_replay_with_a_delay_scores_from_its_first_second(api, operator):
    offered = operator.post(
        "/v1/recordings", short_recording(action("h9", "goal", 0), action("a9", "goal", 9))
    )
    replay = operator.post("/v1/replays", {"recording": offered["id"], "speed": 600, "delay_seconds": 1})
    table = Table(api, replay["id"], "Ann").start().draft(["h9", "h10"])
    assert await_game(table, lambda game: game["status"] == "finished")["feed"]["delay_seconds"] == 1
    assert totals(table) == [40]


def test_a_time_without_an_offset_is_refused(live):
    assert "no offset" in problem(lambda: push(live, complete_until="2031-05-30T16:00:00")).detail


NOW = 2_000_000_000
PLAYING = Progress(period=1, in_play=True)


@pytest.mark.parametrize(
    ("changes", "kickoff", "expected"),
    [
        ({}, None, NOW - 40),
        ({"last_event_at": NOW - 600}, None, 0),
        ({"last_event_at": NOW - 600, "progress": Progress(period=1)}, None, NOW - 40),
        ({"held": True}, None, 0),
        ({"released_at": NOW - 5}, None, 0),
        ({"self_timed": True}, None, 0),
        ({"source": "sportmonks"}, None, 0),
        ({"source": "sportmonks", "progress": Progress()}, NOW + 60, NOW),
        ({"source": "sportmonks", "progress": Progress()}, NOW - 60, NOW - 60),
        ({"source": "sportmonks", "progress": Progress(), "postponed": True}, NOW - 60, NOW),
    ],
)
def test_silence_is_vouched_for_only_where_it_means_that_nothing_happened(changes, kickoff, expected):
    sheet = Sheet("m", Team("H"), Team("A"), kickoff and datetime.fromtimestamp(kickoff, UTC).isoformat())
    usual = {"progress": PLAYING, "source": "pushed", "delay_seconds": 40, "last_event_at": NOW - 5}
    assert horizon(StoredMatch(sheet, **usual | changes), NOW) == expected
