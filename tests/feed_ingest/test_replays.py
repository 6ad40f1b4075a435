"""Recordings, replays and the simulated match."""

import json

import msgspec
import pytest

from rtff_feed_ingest.simulator import simulate
from tests.feed_ingest.feeds import action, await_game, event, log_of, short_recording, totals
from tests.support.people import finish_draft, guest, problem, refusal, started
from tests.support.waiting import eventually
from tests.web.games import Table


def offer(operator, recording):
    return operator.post("/v1/recordings", recording)["id"]


def lock_a_draft(api, match_id):
    code, people = started(api, 1, match_id=match_id)
    finish_draft(people, f"/v1/drafts/{code}")
    return lambda: people[0].get(f"/v1/games/{code}")


def test_a_replay_is_private_waits_for_its_draft_and_plays_to_the_end(api, operator):
    recording = short_recording(action("h9", "goal", 20), action("a9", "goal", 30))
    offered = offer(operator, recording | {"credit": "Invented"})
    replay = guest(api, "Ann").post("/v1/replays", {"recording": offered, "speed": 30})
    assert (replay["credit"], replay["starts_on_lock"]) == ("Invented", True)
    assert replay["id"] not in [each["id"] for each in api.items("/v1/matches")]

    table = Table(api, replay["id"], "Ann").start()
    assert log_of(operator, replay["id"]) == []
    table.draft(["h9", "h10"])
    await_game(table, lambda game: game["status"] == "finished")
    assert totals(table) == [40]
    assert log_of(operator, replay["id"]) == recording["log"]


def test_nothing_tells_what_is_coming(api, operator):
    """Two matches that go differently look the same, up to the moment at which they differ."""
    quiet = short_recording(length=5400)
    wild = short_recording(action("h9", "goal", 600), action("a1", "red_card", 700), length=7200)
    seen = []
    for recording in (quiet, wild):
        offered = offer(operator, recording)
        replay = operator.post("/v1/replays", {"recording": offered})
        lock_a_draft(api, replay["id"])
        eventually(lambda replay=replay: log_of(operator, replay["id"]))
        listed = next(each for each in api.items("/v1/recordings") if each["id"] == offered)
        shown = json.dumps([listed, replay, api.get(f"/v1/matches/{replay['id']}")])
        seen.append(shown.replace(offered, "").replace(replay["id"], ""))
        operator.post(f"/v1/operator/matches/{replay['id']}/abandon")
    assert seen[0] == seen[1]


def test_guests_have_neither_the_operators_speed_nor_the_seed(api):
    ann = guest(api, "Ann")
    assert "1 to 30" in problem(ann.post, "/v1/replays", {"speed": 31}).detail
    assert refusal(ann.post, "/v1/replays", {"speed": 0.5}) == (422, "malformed")
    assert refusal(ann.post, "/v1/replays", {"seed": 1}) == (403, "forbidden")
    assert refusal(ann.post, "/v1/replays", {"recording": "none"}) == (404, "unknown_recording")


def test_importing_again_or_withdrawing_leaves_replays_as_they_were(api, operator):
    first = short_recording(action("h9", "goal", 20))
    offered = offer(operator, first)
    replay = operator.post("/v1/replays", {"recording": offered, "speed": 600})
    again = operator.request("POST", "/v1/recordings", short_recording() | {"match": first["match"]})
    assert again.status == 200
    operator.delete(f"/v1/recordings/{offered}")
    assert offered not in [each["id"] for each in api.items("/v1/recordings")]
    lock_a_draft(api, replay["id"])
    eventually(lambda: log_of(operator, replay["id"]) == first["log"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda log: log[:-1], "must end with"),
        (lambda log: [*log, event("clock", 99)], "already finished"),
        (lambda log: [log[0], action("ghost", "goal"), log[1]], "'ghost'"),
    ],
)
def test_a_recording_that_could_not_be_played_is_refused(operator, change, cause):
    recording = short_recording()
    error = problem(offer, operator, recording | {"log": change(recording["log"])})
    assert error.status == 422
    assert cause in error.detail


def test_when_the_simulated_match_kicks_off_another_takes_its_place(api, operator):
    first = api.get("/v1/matches")["items"][0]
    game = lock_a_draft(api, first["id"])
    eventually(lambda: game()["status"] == "live")
    following = eventually(lambda: (now := api.get("/v1/matches")["items"][0])["id"] != first["id"] and now)
    assert (following["simulated"], following["status"], following["has_line_ups"]) == (
        True,
        "scheduled",
        True,
    )
    operator.post(f"/v1/operator/matches/{first['id']}/abandon")


def test_a_held_replay_goes_on_from_where_it_stopped(api, operator, db):
    recording = short_recording(*(action("h9", "pass", at) for at in range(1, 600)), length=600)
    replay = operator.post("/v1/replays", {"recording": offer(operator, recording), "speed": 10})
    console = f"/v1/operator/matches/{replay['id']}"
    lock_a_draft(api, replay["id"])
    eventually(lambda: operator.get(console)["at"] > 0)
    stopped_at = operator.post(f"{console}/suspend")["at"]
    # As if it had stood for an hour.
    db.execute(
        "UPDATE replays SET origin = origin - 3600, due = due - 3600 WHERE match_id = %s", [replay["id"]]
    )
    operator.post(f"{console}/resume")
    eventually(lambda: operator.get(console)["at"] > stopped_at)
    assert operator.post(f"{console}/abandon")["at"] < 600


def test_two_replicas_and_a_restart_send_every_event_once(make_stack):
    stack = make_stack(counts={"feed-worker": 2})
    api, operator = stack.client(), stack.operator()
    assert len(api.get("/v1/matches")["items"]) == 1
    replay = operator.post("/v1/replays", {"seed": 7, "speed": 600})
    game = lock_a_draft(api, replay["id"])
    eventually(lambda: game()["at"] > 600)
    for name in stack.children():
        if name.startswith("feed-worker"):
            stack.kill(name)
    eventually(lambda: game()["status"] == "finished", timeout=60)

    played = msgspec.to_builtins(simulate(7).log)
    assert log_of(operator, replay["id"]) == [each for each in played if each["type"] != "clock"]
    assert operator.get(f"/v1/operator/matches/{replay['id']}")["events"] == len(played)
    assert len(api.get("/v1/matches")["items"]) == 1
