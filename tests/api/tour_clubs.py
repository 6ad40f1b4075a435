"""The part of the tour that goes through a club."""

from tests.api.tour import Follower
from tests.support.clubs import found_club
from tests.support.people import guest


def club(api, operator):
    code, _ = found_club(api, 2)
    path = f"/v1/clubs/{code}"
    spectator = api.as_(api.post(f"{path}/spectators")["token"])
    with Follower(spectator, path) as follower:
        guest(api, "Cy").post(f"{path}/members")
        follower.catch_up()
