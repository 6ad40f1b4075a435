"""Joining, names, leaving and the invitation."""

from functools import partial

from tests.support.people import guest, outcome, problem, race, read_until, refusal


def test_joining_needs_no_body_even_with_a_name_that_is_taken(club, api):
    twin, picky = guest(api, "ａｎｎ"), guest(api, "Di")
    assert twin.post(f"{club.path}/members")["you"]["name"] == "ａｎｎ 2"
    assert twin.post(f"{club.path}/members")["size"] == 4
    refused = problem(picky.post, f"{club.path}/members", {"name": "\u0410nn"})
    assert (refused.code, refused.problem["suggestion"]) == ("name_taken", "\u0410nn 3")
    assert refusal(club.bo.patch, f"{club.path}/members/me", {"name": "CY"}) == (409, "name_taken")
    assert club.bo.patch(f"{club.path}/members/me", {"name": "BO"})["you"]["name"] == "BO"


def test_whoever_leaves_keeps_their_name_and_can_come_back(club, api):
    club.bo.delete(f"{club.path}/members/me")
    assert refusal(club.bo.get, club.path) == (403, "not_a_member")
    assert club.bo.get("/v1/guests/me/clubs")["items"] == []
    assert list(club.members(club.cy)) == ["Ann", "Cy"]
    assert club.members(club.ann)["Bo"]["present"] is False
    assert guest(api, "Bo").post(f"{club.path}/members")["you"]["name"] == "Bo 2"
    assert club.bo.post(f"{club.path}/members")["you"]["name"] == "Bo"
    assert club.told(club.cy)[-1] == "Bo is back."


def test_of_those_who_race_for_the_five_hundredth_place_one_gets_it(club, api, db):
    db.execute(
        "INSERT INTO club_members (club, guest, name, shape, folded)"
        " SELECT id, n, n, n, n FROM clubs, generate_series(4, 499) AS n WHERE code = %s",
        (club.code,),
    )
    late = [guest(api, f"Late {n}") for n in "ABC"]
    replies = race(*(partial(each.request, "POST", f"{club.path}/members") for each in late))
    assert sorted(map(outcome, replies)) == ["club_full", "club_full", "ok"]
    assert api.get(f"{club.path}/preview")["why_not"]["code"] == "club_full"
    assert club.bo.post(f"{club.path}/members")["size"] == len(club.members()) == 500
    club.bo.delete(f"{club.path}/members/me")
    assert guest(api, "Next").post(f"{club.path}/members")["size"] == 500


def test_a_renewed_invitation_stops_strangers_and_spectators_but_not_members(club, api):
    spectator = api.as_(api.post(f"{club.path}/spectators")["token"])
    club.cy.delete(f"{club.path}/members/me")
    with club.bo.stream(f"{club.path}/stream") as events, spectator.stream(f"{club.path}/stream") as watched:
        code = club.ann.post(f"{club.path}/invitation")["code"]
        assert read_until(events, lambda view: view.get("code") == code)
        seen = list(watched)
        assert (seen[-1].name, code in str(seen)) == ("closed", False)
        club.ann.post(f"/v1/clubs/{code}/messages", {"text": "Still there?"})
        assert next(events).data["news"][0]["text"] == "Still there?"

    assert club.bo.get(f"{club.path}/preview")["code"] == code != club.code
    for stranger in (guest(api, "Di"), club.cy):
        assert refusal(stranger.get, f"{club.path}/preview") == (403, "invitation_renewed")
        assert refusal(stranger.post, f"{club.path}/members") == (403, "invitation_renewed")
        assert refusal(stranger.post, f"{club.path}/spectators") == (403, "invitation_renewed")
        assert stranger.post(f"/v1/clubs/{code}/members")["you"]["present"]
