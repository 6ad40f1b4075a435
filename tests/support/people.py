"""Guests, rooms and matches, made through the public API."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from rtff_cli.client import ApiError

POSITIONS = ["GK"] + ["DF"] * 4 + ["MF"] * 3 + ["FW"] * 3 + ["MF"] * 3


def team(side, name):
    """Ratings fall with the number, home before away: h1, a1, h2, a2... Numbers from 12 are on the bench."""
    return {
        "name": name,
        "footballers": [
            {
                "id": f"{side}{number}",
                "name": f"{name} {number}",
                "position": position,
                "starter": number <= 11,
                "rating": round(9 - number / 10 - (side == "a") / 20, 2),
            }
            for number, position in enumerate(POSITIONS, 1)
        ],
    }


def sheet(**changes):
    return {"id": uuid.uuid4().hex, "home": team("h", "Harbour"), "away": team("a", "Alder"), **changes}


class Match:
    def __init__(self, operator, **changes):
        self.operator = operator
        self.id = operator.post("/v1/matches", sheet(**changes))["id"]

    def push(self, *events):
        numbered = [{"id": uuid.uuid4().hex, "at": 0, **event} for event in events]
        self.operator.post(f"/v1/matches/{self.id}/events", {"events": numbered})

    def kick_off(self):
        self.push({"type": "period_started", "period": 1})

    def play(self, *actions):
        """The whole match. Both sides concede, so that no goalkeeper earns a clean sheet."""
        self.kick_off()
        deeds = [("h2", "own_goal"), ("a2", "own_goal"), *actions]
        self.push(
            *({"type": "action", "footballer": who, "action": what} for who, what in deeds),
            {"type": "full_time", "at": 60},
        )


def guest(api, name):
    session = api.post("/v1/guests", {"name": name})
    client = api.as_(session["token"])
    client.id, client.name = session["id"], name
    return client


def gather(api, count, **options):
    """A room's code, and its people. The first is the host."""
    people = [guest(api, name) for name in ["Ann", "Bo", "Cy", *(f"Fan {n}" for n in range(4, 17))][:count]]
    code = people[0].post("/v1/lobbies", options)["code"]
    for person in people[1:]:
        person.post(f"/v1/lobbies/{code}/members")
    return code, people


def started(api, count, **options):
    code, people = gather(api, count, **options)
    people[0].post(f"/v1/lobbies/{code}/start")
    return code, people


def on_clock(people, draft):
    return next(person for person in people if person.id == draft["on_clock"])


def finish_draft(people, path):
    """Everybody takes the best that is left. Gives each manager's picks."""
    draft = people[0].get(path)
    while draft["status"] == "open":
        choice = {"pick": draft["pick"], "footballer": draft["available"][0]["id"]}
        draft = on_clock(people, draft).post(f"{path}/picks", choice)
    return {
        manager["id"]: [pick["footballer"] for pick in draft["picks"] if pick["manager"] == manager["id"]]
        for manager in draft["managers"]
    }


def problem(call, *arguments):
    with pytest.raises(ApiError) as refused:
        call(*arguments)
    return refused.value


def refusal(call, *arguments):
    error = problem(call, *arguments)
    return error.status, error.code


def race(*calls):
    """Lets them all go at one instant, and gives their results in order."""
    line = threading.Barrier(len(calls))

    def run(call):
        line.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def outcome(response):
    return "ok" if response.status < 300 else response.json()["code"]


def read_until(events, found):
    """The data of a stream's events, up to and including the first that `found` accepts."""
    seen = []
    for event in events:
        seen.append(event.data)
        if found(event.data):
            return seen
    raise AssertionError(f"the stream ended after {seen}")
