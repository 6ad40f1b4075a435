"""The part of the tour that goes through a club."""

from rtff_shared.database import connect
from tests.api.tour import Follower
from tests.support.clubs import finish_round, found_club
from tests.support.people import Match, finish_draft, guest, started
from tests.support.waiting import eventually


def club(api, operator):
    code, (ann, bo) = found_club(api, 2, house_rules={"sub_cost": 0})
    path, cy = f"/v1/clubs/{code}", guest(api, "Cy")
    api.get(f"{path}/preview")
    api.post(f"{path}/spectators")
    with Follower(bo, path) as follower:
        cy.post(f"{path}/members")
        cy.patch(f"{path}/members/me", {"name": "Cyril"})
        ann.patch(path, {"name": "The Bell"})
        ann.put(f"{path}/spectators", {"access": "read"})
        said = f"{path}/messages/{cy.post(f'{path}/messages', {'text': 'Evening'})['seq']}"
        follower.catch_up()
        follower.drop()
        bo.post(f"{said}/reports")
        ann.delete(said)
        for standing in ("admins", "mutes", "bans"):
            ann.put(f"{path}/{standing}/{cy.id}")
            ann.delete(f"{path}/{standing}/{cy.id}")
        cy.post(f"{path}/members")
        ann.delete(f"{path}/members/{cy.id}")
        ann.post(f"{path}/invitation")
        follower.catch_up()
    for listing in (f"{path}/members", f"{path}/news", "/v1/guests/me/clubs"):
        assert ann.get(listing)["items"]
    bo.delete(f"{path}/members/me")


def season(api, operator, stack):
    """In a club that was a room."""
    match = Match(operator)
    room, (ann, bo) = started(api, 2, match_id=match.id)
    finish_draft([ann, bo], f"/v1/drafts/{room}")
    match.play()
    eventually(lambda: ann.get(f"/v1/lobbies/{room}")["status"] == "finished")
    code = ann.post(f"/v1/lobbies/{room}/club", {"name": "The Bell"})["code"]
    path = f"/v1/clubs/{code}"
    with connect(stack.database_url("lobby")) as db:
        finish_round(db, code, {ann.id: 9.25, bo.id: 4})
    ann.patch(f"{path}/seasons/1", {"title": "Autumn", "best_rounds": 5})
    ann.request("GET", f"{path}/standings.csv")
    for listing in (f"{path}/standings", f"{path}/members/{bo.id}/head-to-head"):
        assert bo.get(listing)["items"]
    ann.post(f"{path}/seasons", {"ranked_by": "wins"})
    assert bo.get(f"{path}/seasons")["items"][1]["champions"]
