"""Matches, and the operator's push routes."""

import copy

import pytest

from tests.feed_ingest.feeds import action, await_totals, event, log_of, push, watch
from tests.support.people import guest, problem, race, refusal, sheet, team
from tests.support.waiting import eventually
from tests.web.games import PushedMatch, Table


def test_a_new_match_is_listed_to_anybody_and_can_have_a_room_at_once(api, operator):
    match = PushedMatch(operator, kickoff="2031-05-30T16:00:00+01:00", competition="Cup")
    assert guest(api, "Ann").post("/v1/lobbies", {"match_id": match.id})["code"]
    listed = list(api.items("/v1/matches", limit=3))
    assert listed[0]["simulated"]
    assert len({each["id"] for each in listed}) == len(listed)
    [mine] = [each for each in listed if each["id"] == match.id]
    assert (mine["kickoff"], mine["status"]) == ("2031-05-30T15:00:00.000Z", "scheduled")

    match.kick_off()
    match.send("full_time")
    assert match.id not in [each["id"] for each in api.items("/v1/matches")]
    assert match.id in [each["id"] for each in api.items("/v1/matches", status="finished")]


def _twice():
    return sheet(away=team("h", "Alder"))


def _twelve_starters():
    given = sheet()
    given["home"]["footballers"][11]["starter"] = True
    return given


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda: sheet(kickoff="2031-05-30T16:00:00"), "no offset"),
        (lambda: sheet(kickoff="Saturday"), "must be a time"),
        (lambda: sheet(kickoff="0001-01-01T00:00:00+10:00"), "years"),
        (lambda: sheet(id="a/b"), "id has 1 to 100"),
        (lambda: sheet(id="m1\n"), "id has 1 to 100"),
        (lambda: sheet(home={"name": " "}), "home team's name"),
        (lambda: sheet(delay_seconds=-1), "delay_seconds"),
        (_twice, "'h1' is on the sheet 2 times"),
        (_twelve_starters, "more than 11 starters"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(operator, given, cause):
    error = problem(operator.post, "/v1/matches", given())
    assert error.status == 422
    assert cause in error.detail


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (action("nobody", "goal", 20), "'nobody' is not on the team sheet"),
        (action("h9", "hat_trick", 20), "hat_trick"),
        (action("h9", "goal", 9), "goes back from 10 to 9"),
        (action("h9", "goal", 1e300), "must be from 0"),
        (action("h9", "goal", "20"), "$.at"),
        (action("h9", "goal", 20, occurred="2031-05-30T16:00:00"), "no offset"),
        (event("substitution", 20, off="h9", on="ghost"), "'ghost'"),
        (event("period_started", 20, period=5), "$.period"),
        (event("card_played", 20), "card_played"),
    ],
)
def test_an_invalid_batch_is_refused_whole_and_names_the_event(live, bad, cause):
    good = action("h9", "pass", 10)
    error = problem(push, live, good, bad)
    assert (error.status, error.code, error.problem["event"]) == (422, "invalid_event", bad["id"])
    assert bad["id"] in error.detail
    assert cause in error.detail
    assert push(live, good) == {"accepted": 1, "repeated": 0, "position": 2}


def test_an_event_without_an_id_is_named_by_its_index(live):
    assert "index 1" in problem(push, live, event("clock"), {"type": "clock", "at": 3}).detail
    assert "index 0" in problem(push, live, 7).detail


def test_repeated_ids_are_dropped_before_any_check_even_after_full_time(live):
    goal, end = action("h9", "goal", 10), event("full_time", 20)
    assert push(live, goal, {**goal, "action": "nonsense"}, end)["accepted"] == 2
    assert push(live, {"id": goal["id"], "at": -1}, end) == {"accepted": 0, "repeated": 2, "position": 3}
    assert refusal(push, live, goal, action("h9", "goal", 30)) == (409, "match_over")


def test_racing_pushes_of_one_batch_count_once(api, live):
    table = Table(api, live.id, "Ann").start().draft(["h9", "h10"])
    batch = [action("h9", "goal"), action("h12", "yellow_card")]
    replies = race(*[lambda: push(live, *batch)] * 8)
    assert sorted(each["accepted"] for each in replies) == [0] * 7 + [2]
    await_totals(table, 40)
    assert log_of(live.operator, live.id)[1:] == batch


def test_the_score_follows_own_goals_retractions_and_var(api, live):
    def score():
        shown = api.get(f"/v1/matches/{live.id}")
        return shown["home"]["goals"], shown["away"]["goals"]

    first, _ = live.does("h9", "goal", "goal")
    live.does("h2", "own_goal")
    assert score() == (2, 1)
    live.does("h9", "goal_chalked_off")
    assert score() == (1, 1)
    live.send("retraction", retracts=first)
    live.send("retraction", retracts="unknown")
    assert score() == (0, 1)


def test_the_draft_hears_of_a_second_yellow_and_of_its_retraction(api, live):
    table = Table(api, live.id, "Ann").start()

    def sent_off():
        view = table.host.get(f"/v1/drafts/{table.code}")
        return [each["id"] for each in view["footballers"] if each["sent_off"]]

    _, second = live.does("a4", "yellow_card", "yellow_card")
    eventually(lambda: sent_off() == ["a4"])
    live.send("retraction", retracts=second)
    eventually(lambda: sent_off() == [])
    assert "a4" in watch(live)["on_pitch"]


def test_line_ups_may_come_after_the_match(api, operator):
    match = PushedMatch(operator, home={"name": "Harbour"}, away={"name": "Alder"})
    table = Table(api, match.id, "Ann")
    assert refusal(table.start)[0] == 409
    assert "line-ups are not known" in problem(push, match, action("h9", "goal")).detail
    assert operator.request("POST", "/v1/matches", sheet(id=match.id)).status == 200
    table.start()


def test_a_changed_xi_is_a_substitution_at_0_until_kick_off(api, operator, match):
    table = Table(api, match.id, "Ann").start().draft(["h9", "h10"])
    changed = copy.deepcopy(match.sheet)
    changed["home"]["footballers"][8] |= {"id": "late", "name": "Called Up"}
    operator.post("/v1/matches", changed)
    operator.post("/v1/matches", changed)
    [change] = log_of(operator, match.id)
    assert (change["at"], change["off"], change["on"]) == (0, "h9", "late")

    match.kick_off()
    match.does("late", "goal")
    await_totals(table, 40)
    match.send("substitution", off="h10", on="h9")
    assert "h9" in watch(match)["on_pitch"]
    operator.post("/v1/matches", changed)
    assert refusal(operator.post, "/v1/matches", match.sheet) == (409, "line_ups_fixed")


def test_a_finished_match_keeps_its_id_and_its_sheet(operator, live):
    live.send("full_time")
    assert operator.post("/v1/matches", live.sheet) == {"id": live.id}
    assert refusal(operator.post, "/v1/matches", live.sheet | {"competition": "Cup"}) == (409, "match_over")


def test_only_pushed_matches_take_pushes(api, operator):
    simulated = api.get("/v1/matches")["items"][0]["id"]
    batch = {"events": [event("clock")]}
    assert refusal(operator.post, f"/v1/matches/{simulated}/events", batch) == (409, "not_pushed")
    assert refusal(operator.post, "/v1/matches", sheet(id=simulated)) == (409, "not_pushed")
    assert refusal(operator.post, "/v1/matches/none/events", batch) == (404, "unknown_match")


@pytest.mark.parametrize("cursor", ["x", "ff", b'[1,"\\u0000"]'.hex(), b'[1e99,""]'.hex()])
def test_a_made_up_cursor_is_refused(api, cursor):
    assert refusal(api.get, f"/v1/matches?cursor={cursor}") == (422, "malformed")
