"""Rounds on the whole stack."""

import uuid

from rtff_scoring.engine.rtff.audit import audit, read_record
from tests.feed_ingest.feeds import short_recording
from tests.feed_ingest.own_matches.rooms import TEAMS, goal
from tests.support.clubs import found_club
from tests.support.people import Match, finish_draft, guest, problem, read_until, refusal, team
from tests.support.rounds import FOUR_SEATS, add_round, entered_round, once, seated_at, soon
from tests.support.waiting import eventually


def totals(rows):
    return {row["manager"]: row["total"] for row in rows}


def at_the_tables(reader, view):
    games = [reader.get(f"/v1/games/{table['code']}") for table in view["tables"]]
    return totals(row for game in games for row in game["standings"])


def test_a_pub_night_from_its_entries_to_a_corrected_result(api, operator, match):
    path, people = entered_round(api, 6, match_id=match.id, house_rules=FOUR_SEATS)
    ann, bo, cy, *_, last = people
    club = path.partition("/rounds")[0]
    bo.post(f"{path}/entries", {"wishes": ["h12", "a11", "h11"]})
    last.delete(f"{club}/members/me")
    ann.patch(path, {"draft_at": soon(seconds=0.2)})

    view = once("playing", bo, path)
    assert sorted(len(table["managers"]) for table in view["tables"]) == [2, 3]
    table = view["you"]["table"]
    assert bo.get(f"/v1/drafts/{table}")["queue"] == ["a11", "h11"]
    last.post(f"{club}/members")
    assert refusal(last.post, f"{path}/entries") == (409, "round_not_open")

    # Nobody picks, and the goal comes in the same breath as the kick-off.
    with cy.stream(f"{path}/stream") as events:
        match.push(
            {"type": "period_started", "period": 1}, {"type": "action", "footballer": "a11", "action": "goal"}
        )
        seen = read_until(events, lambda update: any(totals(update.get("board", ())).values()))
    assert seen[-1]["board"][0]["manager"] == bo.id
    assert totals(seen[-1]["board"]) == at_the_tables(operator, view)

    bo.delete(f"/v1/lobbies/{table}/members/me")
    room = bo.post(f"/v1/lobbies/{table}/members")
    assert (room["host"], room["round"]) == (None, {"id": view["id"], "club": view["club"]["code"]})
    assert refusal(bo.post, f"/v1/lobbies/{table}/own-match") == (403, "not_host")
    assert refusal(ann.delete, path) == (409, "round_not_open")

    match.push({"type": "period_started", "period": 2, "at": 30}, {"type": "full_time", "at": 60})
    first = once("finished", ann, path)["board"]
    assert totals(first) == at_the_tables(operator, view)
    verdict = audit(read_record(bo.get(f"/v1/games/{table}/record"))).summary()
    assert (verdict["totals"][bo.id], verdict["refused"]) == (totals(first)[bo.id], [])
    rematch = bo.post(f"/v1/lobbies/{table}/rematch", {"match_id": Match(operator).id})
    assert bo.get(f"/v1/lobbies/{rematch['code']}")["round"] is None

    console = f"/v1/operator/matches/{match.id}"
    operator.post(f"{console}/reopen")
    once("playing", ann, path)
    operator.post(
        f"{console}/events", {"events": [{"type": "action", "footballer": "a11", "action": "goal"}]}
    )
    operator.post(f"{console}/finish")
    corrected = once("finished", ann, path)["board"]
    assert totals(corrected) == at_the_tables(operator, view)
    assert totals(corrected)[bo.id] > totals(first)[bo.id]
    assert bo.get(f"{club}/rounds", over="true")["items"][0]["result"] == corrected[0]


def test_a_replay_serves_every_table_of_one_round_and_waits_for_the_last(api, operator):
    recording = operator.post("/v1/recordings", short_recording())["id"]
    replay = operator.post("/v1/replays", {"recording": recording, "speed": 30})["id"]
    operator.delete(f"/v1/recordings/{recording}")
    path, people = entered_round(api, 5, match_id=replay, house_rules=FOUR_SEATS)
    other_club, (stranger,) = found_club(api, 1)
    assert refusal(stranger.post, "/v1/lobbies", {"match_id": replay}) == (409, "match_taken")
    assert problem(lambda: add_round(stranger, other_club, match_id=replay)).code == "match_taken"

    quick, slow = people[0].post(f"{path}/start")["tables"]
    finish_draft(seated_at(quick, people), f"/v1/drafts/{quick['code']}")
    finish_draft(seated_at(slow, people), f"/v1/drafts/{slow['code']}")

    eventually(lambda: operator.get(f"/v1/matches/{replay}")["status"] != "scheduled")
    assert {pick["by"] for pick in operator.get(f"/v1/drafts/{slow['code']}")["picks"]} == {"manager"}


def test_anybody_at_any_table_can_score_the_rounds_own_match(api, operator):
    club, people = found_club(api, 5)
    ann = people[0]
    own = ann.post("/v1/own-matches", TEAMS)["id"]
    path = add_round(ann, club, match_id=own, house_rules=FOUR_SEATS)
    for person in people[1:]:
        person.post(f"{path}/entries")
    ann.post(f"{path}/entries", {"wishes": ["a9"]})
    assert len(people[1].get(f"{path}/entries/me")["footballers"]) >= 22

    view = ann.post(f"{path}/start")
    assert {len(each.get(f"/v1/own-matches/{own}")["scorers"]) for each in people} == {5}
    events = [{"type": "period_started", "period": 1}, *goal("a9"), {"type": "full_time"}]
    ann.post(f"/v1/own-matches/{own}/events", {"events": events})

    board = once("finished", ann, path)["board"]
    assert totals(board) == at_the_tables(operator, view)
    assert totals(board)[ann.id] > 0


def test_autopick_reaches_the_star_draft(api):
    path, (ann, bo) = entered_round(api, 2, kind="totally-football")
    bo.post(f"{path}/entries", {"autopick": True})
    (table,) = ann.post(f"{path}/start")["tables"]
    assert [each.get(f"/v1/star-drafts/{table['code']}")["autopick"] for each in (ann, bo)] == [False, True]


def test_until_the_line_ups_a_wish_list_draws_on_each_teams_last_match(api, operator):
    name = f"Town {uuid.uuid4().hex[:6]}"
    Match(operator, home=team("x", name))
    coming = Match(operator, home={"name": f"New {name}"}, away={"name": name}, kickoff=soon(days=2))
    club, (ann,) = found_club(api, 1)
    ann.put(f"/v1/clubs/{club}/team", {"name": name.upper()})
    (made,) = eventually(lambda: ann.get("/v1/guests/me/rounds")["items"])
    assert (made["match"]["id"], made["waiting_for"], made["entered"]) == (coming.id, "line_ups", False)

    entry = ann.post(f"/v1/clubs/{club}/rounds/{made['id']}/entries", {"wishes": ["x9", "new", "x9"]})
    assert entry["wishes"] == ["x9", "new"]
    assert {(each["team"], each["id"][0]) for each in entry["footballers"]} == {("away", "x")}


def test_a_stream_ends_for_somebody_who_has_left_the_club(api, fixture_id):
    path, (ann, bo) = entered_round(api, 2, match_id=fixture_id)
    with bo.stream(f"{path}/stream") as gone, ann.stream(f"{path}/stream") as stayed:
        next(gone), next(stayed)
        bo.delete(f"{path.partition('/rounds')[0]}/members/me")
        assert [each.name for each in gone] == ["closed"]
        assert [each["id"] for each in next(stayed).data["entries"]] == [ann.id]


def test_what_is_wrong_with_a_round_is_named(api, operator, fixture_id):
    club, (ann, bo) = found_club(api, 2)
    rounds, over = f"/v1/clubs/{club}/rounds", Match(operator)
    over.play()
    good = {"match_id": fixture_id, "draft_at": soon(hours=1)}
    for field, body in [
        ("match_id", {"draft_at": good["draft_at"]}),
        ("match_id", {**good, "kind": "totally-football"}),
        ("draft_at", {"match_id": fixture_id}),
        ("draft_at", {**good, "draft_at": "2031-05-30T19:30"}),
        ("draft_at", {**good, "draft_at": soon(hours=-1)}),
        ("draft_at", {**good, "draft_at": soon(days=400)}),
        ("draft_at", {**good, "draft_at": "0001-01-01T00:00:00+14:00"}),
        ("format", {**good, "format": "knockout"}),
        ("house_rules.gaol", {**good, "house_rules": {"gaol": 1}}),
    ]:
        assert list(problem(ann.post, rounds, body).problem["fields"]) == [field], body
    assert refusal(ann.post, rounds, {**good, "match_id": "none"}) == (404, "unknown_match")
    theirs = guest(api, "Zed").post("/v1/own-matches", TEAMS)["id"]
    assert refusal(ann.post, rounds, {**good, "match_id": theirs}) == (404, "unknown_match")

    path = f"{rounds}/{ann.post(rounds, good)['id']}"
    assert refusal(ann.post, rounds, good) == (409, "match_taken")
    assert refusal(ann.post, f"{path}/start") == (409, "too_few_managers")
    assert refusal(bo.post, f"{path}/entries", {"wishes": ["nobody"]}) == (409, "unknown_footballer")
    elsewhere, (zed,) = found_club(api, 1)
    assert refusal(zed.get, path.replace(club, elsewhere)) == (404, "unknown_round")
    ann.delete(path)
    assert "called it off" in problem(bo.post, f"{path}/entries").detail

    def is_refused():
        reply = ann.request("POST", rounds, {**good, "match_id": over.id})
        return reply.status == 409 and reply.json()["code"] == "match_over"

    eventually(is_refused)
