"""Events that would change nothing or do harm, and those that take another back."""

import pytest

from rtff_shared.match_log import MAX_CORRECTIONS
from tests.feed_ingest.feeds import act, action, await_totals, event, log_of, push, short_recording, watch
from tests.support.people import problem, refusal
from tests.support.waiting import eventually
from tests.web.games import Table


def parked_reasons(match):
    return [each["reason"] for each in watch(match)["parked_events"]]


def as_the_release_stored_it(db, match):
    db.execute(
        "UPDATE matches SET progress = progress - 'substitution_ids' - 'ended_in_play' - 'corrections'"
        " WHERE id = %s",
        (match.id,),
    )


def test_an_event_over_an_hour_ahead_is_parked_and_later_ones_are_taken(live):
    slip, later = action("h9", "goal", 13100), action("h10", "goal", 1320)
    reply = push(live, event("clock", 1300), slip, later)
    [ignored] = reply["ignored"]
    assert (reply["accepted"], ignored["id"], ignored["logged"]) == (2, slip["id"], False)
    assert "13100, is more than an hour of play past the clock, which stands at 1300" in ignored["reason"]
    assert (watch(live)["at"], parked_reasons(live)) == (1320, [ignored["reason"]])

    assert push(live, slip | {"at": 1320}) == {"accepted": 1, "repeated": 0, "position": 4}
    assert (watch(live)["home"]["goals"], parked_reasons(live)) == (2, [])


def test_an_hour_exactly_is_taken_and_a_repeated_slip_stays_parked(live):
    slip = event("full_time", 3600.5)
    assert push(live, slip, event("clock", 3600))["accepted"] == 1
    assert push(live, slip)["accepted"] == 0
    assert (watch(live)["status"], watch(live)["at"], watch(live)["parked"]) == ("live", 3600, 1)


def test_the_operators_slip_is_parked_too(live):
    entered = [action("h9", "goal", 13100), {"type": "action", "footballer": "h9", "action": "pass"}]
    reply = act(live, "events", events=entered)
    assert (reply["at"], reply["events"], reply["home"]["goals"]) == (0, 2, 0)
    assert [each["reason"] for each in reply["ignored"]] == parked_reasons(live) != []


def test_what_has_no_effect_is_listed_with_the_reason(live):
    goal, _, tackle = live.does("h9", "goal", "goal_chalked_off", "tackle")
    live.send("retraction", retracts=tackle)
    made = live.send("substitution", off="a9", on="a12")
    live.does("a12", "red_card")
    at = live.at
    cases = [
        (event("retraction", at, retracts="none"), "no event has this id"),
        (event("retraction", at, retracts=goal), "has been taken back"),
        (event("retraction", at, retracts=tackle), "has been taken back"),
        (event("retraction", at, retracts=made), "`substitution_undone`"),
        (event("substitution", at, off="a9", on="a12"), "Jo Tanaka is not playing"),
        (event("substitution", at, off="h9", on="h10"), "Jo Ito has played"),
        (event("substitution_undone", at, undoes=goal), "not a substitution that stands"),
        (event("substitution_undone", at, undoes=made), "sent off"),
        (action("a12", "yellow_card", at), "Jo Weiss has already been sent off"),
        (event("resumed", at), "not suspended"),
        (event("reopened", at), "has not finished"),
    ]
    fresh = action("h2", "pass", at)
    reply = push(live, *(each for each, _ in cases), fresh, event("retraction", at, retracts=fresh["id"]))
    assert reply["accepted"] == len(cases) + 2
    for (sent, cause), ignored in zip(cases, reply["ignored"], strict=True):
        assert (ignored["id"], ignored["logged"]) == (sent["id"], True)
        assert cause in ignored["reason"]
    assert parked_reasons(live) == [each["reason"] for each in reply["ignored"]]


def test_a_substitution_across_teams_is_dropped_however_often_it_is_sent(live):
    batch = [event("substitution", 5, off="h9", on="a12"), event("full_time", 10)]
    for accepted in (1, 0):
        reply = push(live, *batch)
        assert (reply["accepted"], reply["position"]) == (accepted, 2)
        assert "different teams" in reply["ignored"][0]["reason"]
    assert "h9" in watch(live)["on_pitch"]
    assert len(parked_reasons(live)) == 1


def test_the_console_undoes_a_substitution_with_receipts_and_the_draft_follows(api, db, live):
    playing = Table(api, live.id, "Ann").start().draft(["h9", "h10"])
    drafting = Table(api, live.id, "Bo").start()

    def replaced():
        view = drafting.host.get(f"/v1/drafts/{drafting.code}")
        return [each["id"] for each in view["footballers"] if each["replaced_by"]], view["news"][-2:]

    await_totals(playing, 0)
    eventually(lambda: playing.game()["status"] == "live")
    wrong = live.send("substitution", off="h9", on="h12")
    live.does("h12", "goal")
    await_totals(playing, 40)
    eventually(lambda: replaced()[0] == ["h9"])
    as_the_release_stored_it(db, live)
    assert watch(live)["can_undo"] == [wrong]

    undo = {"type": "substitution_undone", "id": "undo", "undoes": wrong}
    act(live, "events", events=[undo, {"type": "substitution", "off": "h11", "on": "h12"}])
    await_totals(playing, 0)
    assert playing.game()["standings"][0]["squad"] == ["h9", "h10"]
    receipt = playing.host.get(f"/v1/games/{playing.code}/ledger")["items"][-1]
    assert (receipt["kind"], receipt["event"], receipt["points"]) == ("reversal", "undo", -40)
    eventually(lambda: replaced()[0] == ["h11"])
    assert [each["kind"] for each in replaced()[1]] == ["substitution_undone", "substitution"]
    lines = live.operator.get(f"/v1/operator/matches/{live.id}/events", footballer="h9")["items"]
    assert [each["retracted"] for each in lines] == [True]


@pytest.mark.parametrize("by_console", [True, False])
def test_a_match_is_reopened_where_full_time_stopped_it(db, live, by_console):
    live.send("full_time", after=200)
    as_the_release_stored_it(db, live)
    assert watch(live)["can_reopen"]
    act(live, "reopen") if by_console else push(live, event("reopened", 9000))
    shown = watch(live)
    assert (shown["status"], shown["in_play"], shown["at"], shown["held"]) == ("live", True, 200, False)
    assert log_of(live.operator, live.id)[-1]["at"] == 200
    assert refusal(act, live, "reopen") == (409, "wrong_state")
    assert push(live, action("h9", "goal", 210))["accepted"] == 1


def test_reopening_is_for_48_hours_and_not_for_an_abandoned_match(db, live):
    def ended(hours_ago):
        db.execute(
            "UPDATE matches SET last_event_at = extract(epoch FROM now()) - %s WHERE id = %s",
            (hours_ago * 3600, live.id),
        )

    live.send("full_time")
    ended(48.01)
    assert not watch(live)["can_reopen"]
    assert "48 hours" in problem(push, live, event("reopened", live.at)).detail
    assert refusal(act, live, "reopen") == (409, "match_over")
    ended(47.9)
    act(live, "reopen")
    act(live, "abandon")
    assert refusal(act, live, "reopen") == (409, "match_over")


def test_a_log_takes_no_more_corrections_than_an_audit_reads(live):
    push(live, *(event(kind) for _ in range(MAX_CORRECTIONS) for kind in ("full_time", "reopened")))
    assert "may hold 200" in problem(push, live, event("full_time"), event("reopened")).detail


def test_a_reopened_replay_is_held_and_does_not_play_its_end_again(api, operator, db):
    recording = operator.post("/v1/recordings", short_recording())["id"]
    replay = operator.post("/v1/replays", {"speed": 600, "recording": recording})["id"]
    path = f"/v1/operator/matches/{replay}"
    Table(api, replay, "Ann").start().draft(["h9", "h10"])
    eventually(lambda: operator.get(path)["status"] == "finished")
    assert operator.post(f"{path}/reopen")["held"]
    events = operator.post(f"{path}/resume")["events"]
    eventually(
        lambda: db.execute("SELECT due IS NULL FROM replays WHERE match_id = %s", (replay,)).fetchone()[0]
    )
    assert (operator.get(path)["status"], operator.get(path)["events"]) == ("live", events)
