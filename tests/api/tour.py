"""Walks through everything that the API can do, as players and the operator would."""

import uuid
from contextlib import ExitStack

import msgspec

from rtff_cli.processes import SERVICES
from rtff_feed_ingest import monitoring
from rtff_feed_ingest.simulator import simulate
from rtff_shared.database import connect
from tests.feed_ingest.feeds import action, event, short_recording
from tests.feed_ingest.own_matches.rooms import TEAMS, OwnRoom, goal
from tests.support.people import Match, finish_draft, gather, guest, read_until, refusal, started
from tests.support.waiting import eventually

PATIENT_DUELS = {"kind": "totally-football", "pick_seconds": 120, "move_seconds": 120, "window_seconds": 0}


class Follower:
    """Follows one view both ways: by a stream that it drops after each catching up, and by polling."""

    def __init__(self, client, path):
        self._client, self._path = client, path
        self._streams = ExitStack()
        self._streamed, self._polled = [], []
        self._view = self._etag = self._seq = None
        self._connect(None)
        self._polled, self._seq = list(self._view["news"]), self._view["seq"]

    def _connect(self, last_id):
        self._events = self._streams.enter_context(self._client.stream(f"{self._path}/stream", last_id))
        assert self._take() == "state"

    def _take(self):
        event = next(self._events)
        changed = {each["id"]: each for each in event.data.pop("footballers_changed", ())}
        self._view = event.data if event.name == "state" else self._view | event.data
        if changed:
            self._view["footballers"] = [changed.get(each["id"], each) for each in self._view["footballers"]]
        self._streamed += event.data["news"]
        self._last_id = event.id
        return event.name

    def _poll(self):
        """Until it is told that nothing has changed."""
        while True:
            headers = {"If-None-Match": self._etag} if self._etag else {}
            response = self._client.request("GET", f"{self._path}?since={self._seq}", headers=headers)
            if response.status == 304:
                return
            self._read, self._etag = response.json(), response.headers["ETag"]
            self._polled += self._read["news"]
            self._seq = self._read["seq"]

    def catch_up(self):
        """Fails by time-out unless the stream comes to show just what polling does."""
        if self._events is None:
            self._connect(self._last_id)
        self._poll()
        while _lasting(self._view) != _lasting(self._read):
            if self._view["seq"] <= self._read["seq"]:
                self._take()
            self._poll()
        assert self._streamed == self._polled

    def drop(self):
        self._streams.close()
        self._events = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()


def _lasting(view):
    return {name: value for name, value in view.items() if name not in ("news", "server_time")}


def guests(api, operator):
    api.get("/v1/version")
    ann = guest(api, "Ann")
    ann.patch("/v1/guests/me", {"name": "Anne"})
    renewed = api.as_(ann.post("/v1/guests/me/tokens")["token"])
    offer = renewed.post("/v1/guests/me/transfers")
    moved = api.as_(api.post("/v1/guests/transfers", {"code": offer["code"]})["token"])
    assert moved.get("/v1/guests/me")["name"] == "Anne"
    assert refusal(api.get, "/v1/guests/me") == (401, "unauthenticated")
    assert refusal(ann.get, "/v1/operator/matches") == (403, "forbidden")


def room(api, operator):
    code, (ann, bo, cy, di) = gather(api, 4, match_id=Match(operator).id)
    path = f"/v1/lobbies/{code}"
    api.get(f"{path}/preview")
    api.request("GET", f"{path}/qr.svg")
    spectator = api.as_(api.post(f"{path}/spectators")["token"])
    with Follower(spectator, path) as follower, cy.stream(f"{path}/stream") as events:
        ann.patch(path, {"pick_seconds": 90})
        ann.post(f"{path}/bots", {"count": 1})
        bo.patch(f"{path}/members/me", {"name": "Beau"})
        follower.catch_up()
        follower.drop()
        bo.post(f"{path}/messages", {"text": "Evening"})
        bo.post(f"{path}/reactions", {"emoji": "⚽"})
        di.delete(f"{path}/members/me")
        ann.delete(f"{path}/members/{cy.id}")
        ann.put(f"{path}/host", {"id": bo.id})
        follower.catch_up()
        assert [each.name for each in events][-1] == "closed"
    assert refusal(ann.post, f"{path}/start") == (403, "not_host")
    assert len(ann.get(path)["members"]) == 3


def _draft(people, path):
    host = people[0]
    with Follower(host, path) as follower:
        host.put(f"{path}/queue", {"footballers": [host.get(path)["available"][-1]["id"]]})
        host.post(f"{path}/pause")
        follower.catch_up()
        follower.drop()
        host.post(f"{path}/resume")
        finish_draft(people, path)
        follower.catch_up()


def _play_what_can_be(person, path):
    for card in person.get(path)["hand"]:
        if card["playable"]:
            aim = {"footballer": next(iter(card["targets"]), None), "call": next(iter(card["calls"]), None)}
            person.request("POST", f"{path}/plays", {"card": card["card"], **aim})


def game(api, operator):
    """The first round of a series, on a whole simulated match."""

    recording = msgspec.json.decode(msgspec.json.encode(simulate(3)))
    match = operator.post("/v1/matches", recording["match"] | {"id": uuid.uuid4().hex})["id"]
    code, people = started(api, 2, match_id=match, format="head_to_head", best_of=3, pick_seconds=120)
    ann, path, log = people[0], f"/v1/games/{code}", recording["log"]
    _draft(people, f"/v1/drafts/{code}")
    assert ann.get(f"{path}/rules") == api.get("/v1/rules")
    assert refusal(ann.get, f"{path}/record") == (409, "not_finished")

    def push(events):
        operator.post(f"/v1/matches/{match}/events", {"events": events})
        eventually(lambda: ann.get(path)["at"] == events[-1]["at"])

    with Follower(ann, path) as follower:
        for number, start in enumerate(range(0, len(log) - 100, 300)):
            push(log[start : min(start + 300, len(log) - 100)])
            for person in people:
                _play_what_can_be(person, path)
            follower.catch_up()
            if number % 2:
                follower.drop()
        sub = ann.get(path)["sub"]
        ann.post(f"{path}/subs", {"off": sub["off"][0]["footballer"], "on": sub["on"][0]})
        preview = [action(sub["on"][0], "goal", log[-101]["at"])]
        assert operator.post(f"/v1/operator/scoring/matches/{match}/preview", {"events": preview})["changed"]
        push(log[-100:])
        eventually(lambda: ann.get(path)["status"] == "finished")
        follower.catch_up()
    assert [each["type"] for each in ann.get(f"{path}/record")["log"]].count("manager_sub") == 1
    ann.get(f"{path}/recap")
    assert ann.get(f"{path}/forecast")["history"]
    real = recording["match"] | {"id": uuid.uuid4().hex, "competition": "A real league"}
    operator.post("/v1/operator/scoring/form", {"match": real, "log": log})
    list(ann.items(f"{path}/ledger"))
    ann.get(f"{path}/receipts")

    lobby = f"/v1/lobbies/{code}"
    eventually(lambda: ann.get(lobby)["games"][0]["status"] == "finished")
    ann.post(f"{lobby}/games", {"number": 2, "match_id": Match(operator).id})
    ann.get("/v1/guests/me/games")


def duel(api, operator):
    code, people = started(api, 2, **PATIENT_DUELS)
    ann, path, lobby = people[0], f"/v1/duels/{code}", f"/v1/lobbies/{code}"
    _draft(people, f"/v1/star-drafts/{code}")
    api.get("/v1/rules/totally-football")

    def move():
        views = {person: person.get(path) for person in people}
        for person, view in views.items():
            if person.id in view["waiting"]:
                person.request("POST", f"{path}/moves", view["legal"][0]["move"])
        return views[ann]["status"] == "finished"

    with Follower(ann, path) as follower:
        for _ in range(5):
            move()
        follower.catch_up()
        follower.drop()
        eventually(move, timeout=200, interval=0)
        follower.catch_up()
    ann.get(f"{path}/record")
    eventually(lambda: ann.get(lobby)["status"] == "finished")
    ann.post(f"{lobby}/rematch", {})


def replay(api, operator):
    recording = short_recording(action("h9", "goal", 5))
    del recording["format"]
    id = operator.post("/v1/recordings", recording | {"credit": "Invented"})["id"]
    api.get("/v1/recordings")
    match = guest(api, "Ann").post("/v1/replays", {"recording": id, "speed": 30})
    api.get(f"/v1/matches/{match['id']}")
    api.get("/v1/matches")
    operator.delete(f"/v1/recordings/{id}")


def own_match(api, operator):
    room = OwnRoom(api)
    ann, di, path = room.ann, guest(api, "Di"), room.path
    ann.post("/v1/own-matches/line-ups", {"line_up": TEAMS["home"]["line_up"]})
    ann.put(f"{path}/line-ups", TEAMS | {"competition": "Sunday league"})
    ann.delete(f"/v1/own-teams/{ann.get('/v1/own-teams')['items'][0]['id']}")
    room.kick_off()
    with Follower(room.bo, path) as follower:
        ann.post(f"{path}/footballers", {"side": "home", "name": "Young"})
        di.post(f"{path}/scorers", {"room": room.code, "name": "Di"})
        ann.patch(f"{path}/scorers/{di.id}", {"admitted": True})
        ann.patch(f"{path}/duties", {"referee": di.id})
        di.post(f"{path}/check-ins")
        room.enter(di, *goal("h9", tap="first"))
        follower.catch_up()
        follower.drop()
        di.delete(f"{path}/taps/first")
        follower.catch_up()
    room.enter(ann, {"type": "full_time"})

    on_a_feed = OwnRoom(api, Match(operator).id).draft()
    on_a_feed.ann.post(f"{on_a_feed.lobby}/own-match")


def console(api, operator, stack):
    match, doomed = Match(operator), Match(operator, delay_seconds=30)
    path = f"/v1/operator/matches/{match.id}"
    code, (ann,) = started(api, 1, match_id=doomed.id)
    finish_draft([ann], f"/v1/drafts/{code}")
    with ann.stream(f"/v1/games/{code}/stream") as events:
        operator.post(f"/v1/operator/matches/{doomed.id}/abandon", {"reason": "Snow"})
        read_until(events, lambda view: view.get("status") == "abandoned")
    for name in ("postpone", "resume", "hold", "resume"):
        operator.post(f"{path}/{name}")
    operator.post(f"{path}/delay", {"seconds": 20, "note": "Slow tonight"})
    halves = [event("period_started", period=1), event("period_ended", period=1)]
    entered = [*halves, event("period_started", period=2), action("h9", "goal")]
    operator.post(f"{path}/events", {"events": entered})
    with connect(stack.database_url("feed")) as db:
        monitoring.park(db, match.id, "event/1", "Unknown kind", {})
        monitoring.note_provider(db, "toured", quota_left=1, quota_limit=2)
    operator.delete(f"{path}/parked/{operator.get(path)['parked_events'][0]['number']}")
    for name in ("suspend", "resume", "finish", "reopen", "finish"):
        operator.post(f"{path}/{name}")
    for listing in (
        f"{path}/events",
        *(f"/v1/operator/{x}" for x in ("matches", "feed/providers", "feed/acts")),
    ):
        operator.get(listing)


def dead_letters(operator, stack):
    for service in SERVICES:
        path = f"/v1/operator/{service}"
        with connect(stack.database_url(service)) as db:
            for id in ("discarded", "replayed"):
                db.execute("INSERT INTO parked_messages VALUES (%s, 'Unheard', '', '', '', 'Unknown')", (id,))
        operator.get(f"{path}/status")
        assert len(operator.get(f"{path}/dead-letters")["items"]) >= 2
        operator.delete(f"{path}/dead-letters/discarded")
        operator.post(f"{path}/dead-letters/replayed/replay")
