"""Making an own match, and who may know of it."""

from tests.feed_ingest.own_matches.rooms import KICK_OFF, TEAMS, OwnRoom, side
from tests.support.people import guest, problem, refusal
from tests.web.games import AWAY, HOME


def test_a_bad_line_up_is_refused_with_its_side_and_its_cause(api):
    short = side("Alder", AWAY.removeprefix("Lund "))
    refused = problem(guest(api, "Ann").post, "/v1/own-matches", TEAMS | {"away": short})
    assert (refused.status, refused.code) == (422, "invalid_line_up")
    assert "The away line-up (Alder): It has 10 starters" in str(refused)


def test_a_name_is_measured_as_it_was_sent(api):
    padded = TEAMS | {"competition": "Cup" + "\u200b" * 200}
    assert refusal(guest(api, "Ann").post, "/v1/own-matches", padded) == (422, "malformed")


def test_line_ups_can_be_corrected_until_the_draft_and_then_only_gain_substitutes(api):
    room = OwnRoom(api)
    listed = room.ann.post("/v1/own-matches/line-ups", TEAMS["home"])["footballers"]
    listed[8] |= {"name": "Hakimí", "position": "FW"}
    corrected = TEAMS | {"home": {"name": "Harbour B", "footballers": listed}}
    assert refusal(room.bo.put, f"{room.path}/line-ups", corrected) == (403, "not_host")
    room.ann.put(f"{room.path}/line-ups", corrected)
    match = room.bo.get(room.lobby)["match"]
    assert (match["home"], match["own"], match["replay"]) == ("Harbour B", True, False)

    room.draft()
    assert "Hakimí" in [each["name"] for each in room.bo.get(f"/v1/drafts/{room.code}")["footballers"]]
    assert refusal(room.ann.put, f"{room.path}/line-ups", TEAMS) == (409, "line_ups_fixed")
    late = {"side": "away", "name": "Young", "number": 14}
    assert room.ann.post(f"{room.path}/footballers", late)["match"]["away"]["footballers"][-1]["id"] == "a13"
    assert refusal(room.ann.post, f"{room.path}/footballers", late) == (422, "invalid_line_up")


def test_whoever_played_on_a_team_can_use_it_again(api):
    room = OwnRoom(api).draft()
    saved = {each["name"]: each for each in room.cy.get("/v1/own-teams")["items"]}
    again = room.cy.post(
        "/v1/own-matches", TEAMS | {"home": {"name": "H", "line_up": saved["Harbour"]["line_up"]}}
    )
    assert [each["name"] for each in again["match"]["home"]["footballers"]] == HOME.split()
    assert refusal(room.bo.delete, f"/v1/own-teams/{saved['Alder']['id']}") == (404, "not_found")
    room.cy.delete(f"/v1/own-teams/{saved['Alder']['id']}")
    assert [each["name"] for each in room.cy.get("/v1/own-teams")["items"]] == ["H", "Harbour"]


def test_a_match_is_private_to_those_in_its_room(api):
    room, stranger = OwnRoom(api), guest(api, "Eve")
    assert room.id not in [each["id"] for each in room.ann.items("/v1/matches")]
    assert room.bo.get(f"/v1/matches/{room.id}")["id"] == room.id
    for client in (api, stranger):
        assert refusal(client.get, f"/v1/matches/{room.id}") == (404, "unknown_match")
    unused = room.ann.post("/v1/own-matches", TEAMS)["id"]
    assert refusal(stranger.post, "/v1/lobbies", {"match_id": unused})[1] == "unknown_match"
    assert refusal(room.ann.post, "/v1/lobbies", {"match_id": room.id}) == (409, "match_taken")

    room.ann.delete(f"{room.lobby}/members/{room.cy.id}")
    assert refusal(room.enter, room.cy, KICK_OFF) == (403, "not_a_member")
    room.ann.put(f"{room.lobby}/host", {"id": room.bo.id})
    assert room.bo.get(room.path)["duties"]["host"]
    room.bo.patch(room.lobby, {"match_id": room.id})
    room.bo.patch(room.lobby, {"match_id": room.bo.post("/v1/own-matches", TEAMS)["id"]})
    assert refusal(room.bo.get, room.path) == (403, "not_a_member")
