import re
from collections import Counter
from functools import partial

import pytest

from tests.support.people import (
    Match,
    finish_draft,
    gather,
    guest,
    outcome,
    problem,
    race,
    read_until,
    refusal,
    sheet,
    started,
)
from tests.support.waiting import eventually


def names(room):
    return [member["name"] for member in room["members"]]


def test_a_code_is_easy_to_read_out_and_forgiving_to_type(api, fixture_id):
    code, _ = gather(api, 1, match_id=fixture_id)
    assert re.fullmatch("[^01OIL5S]{6}", code)
    typed = f"{code[:2]}-{code[2:4]}%20{code[4:]}".lower()
    bo = guest(api, "Bo")
    for _ in range(2):
        assert names(bo.post(f"/v1/lobbies/{typed}/members")) == ["Ann", "Bo"]
    assert refusal(bo.post, "/v1/lobbies/AAAAAA/members") == (404, "unknown_code")


def test_twenty_joins_racing_for_the_last_seat_give_one_winner(api, fixture_id):
    code, (ann,) = gather(api, 1, match_id=fixture_id, bots=9)
    rivals = [guest(api, f"Rival {number}") for number in range(20)]
    replies = race(*(partial(rival.request, "POST", f"/v1/lobbies/{code}/members") for rival in rivals))
    assert Counter(map(outcome, replies)) == {"ok": 1, "room_full": 19}
    members = ann.get(f"/v1/lobbies/{code}")["members"]
    assert [each["id"] for each in members[10:]] == [rivals[list(map(outcome, replies)).index("ok")].id]


def test_whoever_joins_as_the_host_starts_is_in_the_draft_or_refused(api, fixture_id):
    code, (ann,) = gather(api, 1, match_id=fixture_id)
    latecomers = [guest(api, f"Late {number}") for number in range(6)]
    joins = [partial(each.request, "POST", f"/v1/lobbies/{code}/members") for each in latecomers]
    start = partial(ann.request, "POST", f"/v1/lobbies/{code}/start")
    *joined, one, other = map(outcome, race(*joins, start, start))
    assert sorted([one, other]) == ["already_started", "ok"]
    assert set(joined) <= {"ok", "already_started"}
    seated = {each.id for each, result in zip(latecomers, joined, strict=True) if result == "ok"}
    assert set(ann.get(f"/v1/drafts/{code}")["order"]) == {ann.id, *seated}
    assert refusal(guest(api, "Zed").post, f"/v1/lobbies/{code}/members") == (409, "already_started")


def test_a_name_that_looks_the_same_is_refused_with_a_free_one(api, fixture_id):
    code, (_, bo) = gather(api, 2, match_id=fixture_id)
    path = f"/v1/lobbies/{code}/members"
    twin = guest(api, "\u0430nn\u200b")
    error = problem(twin.post, path)
    assert (error.status, error.code) == (409, "name_taken")
    assert names(twin.post(path, {"name": error.problem["suggestion"]})) == ["Ann", "Bo", "\u0430nn 2"]
    assert refusal(bo.patch, f"{path}/me", {"name": "ANN"}) == (409, "name_taken")
    assert names(bo.patch(f"{path}/me", {"name": "BO"}))[1] == "BO"


def test_the_host_role_passes_to_people_and_an_empty_room_closes(api, fixture_id):
    code, (ann, bo, cy) = gather(api, 3, match_id=fixture_id, bots=1)
    path = f"/v1/lobbies/{code}"
    bot = next(each["id"] for each in ann.get(path)["members"] if each["bot"])
    assert refusal(bo.post, f"{path}/start") == (403, "not_host")
    assert refusal(ann.put, f"{path}/host", {"id": bot}) == (409, "cannot_host")
    ann.delete(f"{path}/members/me")
    assert (bo.get(path)["host"], bo.get(path)["can_start"]) == (bo.id, True)
    assert refusal(ann.get, path) == (403, "not_a_member")
    assert bo.put(f"{path}/host", {"id": cy.id})["why_not"]["code"] == "not_host"
    cy.delete(f"{path}/members/me")
    bo.delete(f"{path}/members/me")
    assert refusal(ann.post, f"{path}/members") == (409, "room_closed")


def test_somebody_removed_is_cut_off_and_stays_out(api, fixture_id):
    code, (ann, bo, cy) = gather(api, 3, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"
    assert refusal(cy.delete, f"{path}/members/{bo.id}") == (403, "not_host")
    with bo.stream(f"{path}/stream") as events:
        ann.delete(f"{path}/members/{bo.id}")
        *_, last = events
    assert (last.name, last.data["code"]) == ("closed", "removed")
    assert refusal(bo.post, f"{path}/members") == (403, "removed")
    assert refusal(ann.delete, f"{path}/members/{bo.id}") == (404, "unknown_member")
    assert names(ann.get(path)) == ["Ann", "Cy"]


def test_whoever_leaves_a_started_room_can_come_back_to_their_seat(api, fixture_id):
    code, (ann, bo) = started(api, 2, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"
    for person in (ann, bo):
        person.delete(f"{path}/members/me")
    room = ann.post(f"{path}/members")
    assert (room["host"], [each["present"] for each in room["members"]]) == (ann.id, [True, False])
    eventually(lambda: ann.get(f"/v1/drafts/{code}")["host"] == ann.id)


def test_a_room_made_before_the_line_ups_is_told_when_they_arrive(api, operator):
    match = Match(operator, home={"name": "Harbour"}, away={"name": "Alder"})
    code, (ann,) = gather(api, 1, match_id=match.id)
    path = f"/v1/lobbies/{code}"
    assert refusal(ann.post, f"{path}/start") == (409, "no_line_ups")
    with ann.stream(f"{path}/stream") as events:
        operator.post("/v1/matches", sheet(id=match.id))
        update = read_until(events, lambda room: room.get("can_start"))[-1]
    assert [each["text"] for each in update["news"]] == ["The line-ups for Harbour v Alder are in."]
    ann.post(f"{path}/start")
    assert len(ann.get(f"/v1/drafts/{code}")["available"]) == 22


def test_a_finished_match_takes_no_room_and_the_host_can_choose_another(api, match, fixture_id):
    code, (ann,) = gather(api, 1, match_id=match.id)
    path = f"/v1/lobbies/{code}"
    match.play()
    eventually(lambda: ann.get(path)["match"]["status"] == "finished")
    assert refusal(ann.post, f"{path}/start") == (409, "match_over")
    assert refusal(ann.post, "/v1/lobbies", {"match_id": match.id}) == (409, "match_over")
    room = ann.patch(path, {"match_id": fixture_id, "pick_seconds": 15})
    assert (room["can_start"], room["match"]["id"], room["options"]["pick_seconds"]) == (True, fixture_id, 15)


def test_a_replay_serves_one_room(api):
    ann = guest(api, "Ann")
    body = {"match_id": ann.post("/v1/replays", {"speed": 1})["id"]}
    assert ann.post("/v1/lobbies", body)["match"]["replay"]
    assert refusal(ann.post, "/v1/lobbies", body) == (409, "match_taken")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"pick_seconds": 4}, (422, "malformed")),
        ({"pick_seconds": 121}, (422, "malformed")),
        ({"traits": True}, (422, "malformed")),
        ({"kind": "totally-football"}, (422, "malformed")),
        ({"format": "head_to_head", "best_of": 2}, (422, "malformed")),
        ({"match_id": "no such match"}, (404, "unknown_match")),
        ({"bots": 11}, (409, "room_full")),
        ({"format": "head_to_head", "bots": 2}, (409, "room_full")),
    ],
)
def test_a_room_that_cannot_be_is_not_made(api, fixture_id, body, expected):
    ann = guest(api, "Ann")
    assert refusal(ann.post, "/v1/lobbies", {"match_id": fixture_id, **body}) == expected
    assert ann.get("/v1/guests/me/games")["items"] == []


def test_a_link_shows_the_room_and_a_spectator_only_watches_it(api, fixture_id):
    code, _ = gather(api, 2, match_id=fixture_id)
    other, _ = gather(api, 1, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"
    preview = api.get(f"{path}/preview")
    assert (preview["host"], preview["managers"], preview["join_url"]) == ("Ann", 2, f"{api.url}/j/{code}")
    picture = api.request("GET", f"{path}/qr.svg")
    assert (picture.headers["Content-Type"], b"<svg" in picture.data) == ("image/svg+xml", True)
    spectator = api.as_(api.post(f"{path}/spectators")["token"])
    assert (names(spectator.get(path)), spectator.get(path)["you"]) == (["Ann", "Bo"], None)
    assert refusal(spectator.post, f"{path}/messages", {"text": "Hello"}) == (403, "forbidden")
    assert refusal(spectator.get, f"/v1/lobbies/{other}") == (403, "not_a_member")


def test_chat_reaches_the_room_once_and_as_typed_during_the_game(api, fixture_id):
    code, (ann, bo) = started(api, 2, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"
    words = "<img src=x> '); -- {0} %s"
    with bo.stream(f"{path}/stream") as events:
        next(events)
        for _ in range(2):
            ann.request("POST", f"{path}/messages", {"text": words}, {"Idempotency-Key": "one message"})
        ann.post(f"{path}/reactions", {"emoji": "🔥"})
        updates = read_until(events, lambda room: room["news"][-1]["kind"] == "reaction")
    heard = [(each["kind"], each["name"], each["text"]) for update in updates for each in update["news"]]
    assert heard == [("chat", "Ann", words), ("reaction", "Ann", "🔥")]
    assert refusal(ann.post, f"{path}/messages", {"text": "x" * 281}) == (422, "malformed")
    assert refusal(ann.post, f"{path}/reactions", {"emoji": "x"}) == (422, "malformed")


def test_a_result_is_listed_and_a_rematch_seats_the_same_people_once(api, match, fixture_id):
    code, people = started(api, 2, match_id=match.id, pick_seconds=20)
    ann, bo = people
    path, again = f"/v1/lobbies/{code}", {"match_id": fixture_id}
    squads = finish_draft(people, f"/v1/drafts/{code}")
    assert refusal(bo.post, f"{path}/rematch", again) == (409, "not_finished")
    match.play((squads[bo.id][0], "goal"))
    eventually(lambda: ann.get(path)["champions"] == [bo.id])
    (listed,) = bo.get("/v1/guests/me/games")["items"]
    assert (listed["status"], listed["place"], listed["total"]) == ("finished", 1, 40)

    replies = race(*(partial(person.request, "POST", f"{path}/rematch", again) for person in people))

    assert sorted(reply.status for reply in replies) == [200, 201]
    assert {reply.json()["code"] for reply in replies} == {ann.get(path)["rematch"]}
    room = ann.get(f"/v1/lobbies/{ann.get(path)['rematch']}")
    assert (sorted(names(room)), room["status"], room["options"]["pick_seconds"]) == (
        ["Ann", "Bo"],
        "open",
        20,
    )
