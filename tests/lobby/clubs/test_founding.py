"""Founding a club, from nothing or from a room, and setting it up."""

from tests.support.people import finish_draft, gather, guest, problem, race, refusal
from tests.support.waiting import eventually


def test_a_new_club_has_its_founder_as_admin_and_a_running_season(api):
    ann = guest(api, "Ann")
    club = ann.post("/v1/clubs", {"name": "\ufeff The\u00a0 Anchor "})
    assert (club["name"], club["size"], club["you"]["admin"]) == ("The Anchor", 1, True)
    standings = ann.get(f"/v1/clubs/{club['code']}/standings")
    season = standings["season"]
    assert (standings["items"], season["ranked_by"], season["best_rounds"]) == ([], "points", None)
    assert ann.get("/v1/guests/me/clubs")["items"] == [
        {"code": club["code"], "name": "The Anchor", "size": 1, "admin": True}
    ]
    for name in ("", " \u200b", "x" * 61, None, 7):
        assert refusal(ann.post, "/v1/clubs", {"name": name}) == (422, "malformed")


def test_house_rules_are_checked_as_a_rooms_are(club):
    assert club.ann.patch(club.path, {"house_rules": {"sub_cost": 0}})["house_rules"] == {"sub_cost": 0}
    refused = problem(club.ann.patch, club.path, {"name": "Lost", "house_rules": {"sub_costs": 1}})
    assert (refused.status, "sub_costs" in refused.detail) == (422, True)
    assert club.bo.get(club.path)["name"] == "The Anchor"
    assert club.ann.patch(club.path, {"name": "The Bell"})["house_rules"] == {"sub_cost": 0}
    assert club.ann.patch(club.path, {"house_rules": {}})["house_rules"] == {}


def test_a_clubs_code_is_told_apart_where_a_rooms_would_be_typed(club, api):
    typed = f"{club.code[:3]}-{club.code[3:]}".lower()
    assert refusal(api.get, f"/v1/lobbies/{typed}/preview") == (404, "club_code")
    assert refusal(api.post, f"/v1/lobbies/{typed}/spectators") == (404, "club_code")
    preview = api.get(f"/v1/clubs/{typed}/preview")
    assert (preview["name"], preview["size"], preview["can_join"]) == ("The Anchor", 3, True)
    assert preview["join_url"].endswith(f"/c/{club.code}")


def test_a_finished_room_becomes_one_club_of_the_people_still_in_it(api, match):
    code, people = gather(api, 4, match_id=match.id, house_rules={"sub_cost": 0})
    ann, bo, cy, gone = people
    room = f"/v1/lobbies/{code}"
    ann.post(f"{room}/start")
    assert refusal(ann.post, f"{room}/club") == (409, "not_finished")
    finish_draft(people, f"/v1/drafts/{code}")
    match.play()
    eventually(lambda: ann.get(room)["status"] == "finished")
    gone.delete(f"{room}/members/me")

    first, second = race(lambda: bo.post(f"{room}/club"), lambda: bo.post(f"{room}/club"))
    assert first["code"] == second["code"] == cy.post(f"{room}/club")["code"]
    path = f"/v1/clubs/{first['code']}"
    admins = {each["name"]: each["admin"] for each in cy.get(f"{path}/members")["items"]}
    assert admins == {"Ann": True, "Bo": True, "Cy": False}
    assert cy.get(path)["house_rules"] == {"sub_cost": 0}
    assert cy.get(room)["news"][-1]["text"] == "Bo has made this room a club."

    bo.delete(f"{path}/members/{cy.id}")
    bo.post(f"{path}/invitation")
    assert refusal(cy.post, f"{room}/club") == (403, "invitation_renewed")
