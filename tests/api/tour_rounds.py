"""The part of the tour that goes through a club's round."""

from tests.api.tour import Follower
from tests.support.clubs import found_club
from tests.support.people import Match
from tests.support.rounds import add_round, once, soon


def club_round(api, operator):
    code, (ann, bo) = found_club(api, 2)
    club, match = f"/v1/clubs/{code}", Match(operator)
    ann.put(f"{club}/team", {"name": "Nowhere Rovers"})
    ann.delete(f"{club}/team")
    ann.delete(add_round(ann, code, kind="totally-football", format="round_robin", traits=False))
    path = add_round(ann, code, match_id=match.id)
    with Follower(bo, path) as follower:
        ann.patch(path, {"draft_at": soon(hours=1)})
        ann.post(f"{path}/entries", {"wishes": ["h9"], "autopick": False})
        bo.post(f"{path}/entries")
        bo.delete(f"{path}/entries/me")
        follower.catch_up()
        assert ann.get(f"{path}/entries/me")["wishes"] == ["h9"]
        assert [each["entered"] for each in ann.get("/v1/guests/me/rounds")["items"]] == [True]
        ann.request("GET", f"{path}/qr.svg")
        ann.post(f"{path}/start")
        match.play(("h9", "goal"))
        once("finished", ann, path)
        follower.catch_up()
    assert [each["status"] for each in ann.get(f"{club}/rounds")["items"]] == ["finished", "void"]
