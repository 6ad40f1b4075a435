"""The guests of a stack, who draft and play by the public API alone."""

from rtff_cli.client import ApiError
from tests.support.waiting import eventually

# After an outage the clock makes the pick or move that was due, and may beat us to it.
TOO_LATE = ("pick_already_made", "stale_move", "not_your_move", "match_over")
PREFERENCES = ("opt_in", "auto_pass")


class People:
    def __init__(self, operator, tokens):
        self.operator = operator
        self.by_id = {guest: operator.as_(token) for guest, token in tokens.items()}
        self.all = list(self.by_id.values())
        self.host = self.all[0]

    def open_room(self, count, **options):
        code = self.host.post("/v1/lobbies", {"pick_seconds": 120, **options})["code"]
        for person in self.all[1:count]:
            person.post(f"/v1/lobbies/{code}/members")
        return code

    def room(self, code):
        return self.host.get(f"/v1/lobbies/{code}")

    def start(self, code):
        self.host.post(f"/v1/lobbies/{code}/start")
        return code

    def wait_for(self, path, **wanted):
        def has_come():
            response = self.host.request("GET", path)
            assert response.status == 200, (path, response.data)
            view = response.json()
            assert {name: view[name] for name in wanted} == wanted, path
            return view

        return eventually(has_come, timeout=90)

    def draft(self, path, until=None):
        """Everybody takes the first on offer, until the draft ends or has so many picks."""
        while (draft := self.wait_for(path))["status"] == "open" and len(draft["picks"]) != until:
            if person := self.by_id.get(draft["on_clock"]):  # A bot picks for itself.
                _post_unless_late(person, f"{path}/picks", self.next_pick(draft))

    @staticmethod
    def next_pick(draft):
        return {"pick": draft["pick"], "footballer": draft["available"][0]["id"]}

    def push(self, match, events):
        self.operator.post(f"/v1/matches/{match}/events", {"events": events})

    def play_until(self, code, match, events):
        self.push(match, events)
        self.wait_for(f"/v1/games/{code}", at=events[-1]["at"])

    def play_cards(self, code):
        """Everybody who can plays their first playable card."""
        path = f"/v1/games/{code}"
        for manager in self.host.get(path)["managers"]:
            person = self.by_id[manager["id"]]
            for card in [each for each in person.get(path)["hand"] if each["playable"]][:1]:
                play = {"card": card["card"]}
                play |= {"footballer": card["targets"][0]} if card["needs_target"] else {}
                play |= {"call": card["calls"][0]} if card["calls"] else {}
                person.post(f"{path}/plays", play)

    def make_sub(self, code):
        sub = self.host.get(f"/v1/games/{code}")["sub"]
        self.host.post(f"/v1/games/{code}/subs", {"off": sub["off"][0]["footballer"], "on": sub["on"][0]})

    def play_duel(self, code, until=None):
        """To the end, or until so many moves have been made. Chaos cards are played when they can be."""
        path = f"/v1/duels/{code}"
        view = self.wait_for(path)
        while view["status"] != "finished" and (until is None or view["seq"] < until):
            waiting = next(iter(view["waiting"]))
            view = self.by_id[waiting].get(path)
            moves = [each["move"] for each in view["legal"] if each["move"]["type"] not in PREFERENCES]
            if waiting in view["waiting"]:
                move = next((each for each in moves if each["type"] == "chaos"), moves[0])
                _post_unless_late(self.by_id[waiting], f"{path}/moves", move)
                view = self.host.get(path)

    def play_duels(self, code):
        """Every match of a Totally Football room, until it has a champion."""

        def next_step():
            room = self.room(code)
            for game in room["games"]:
                if game["status"] == "playing":
                    self.play_duel(game["code"])
            return room["status"] == "finished"

        eventually(next_step, timeout=200)


def _post_unless_late(person, path, body):
    try:
        person.post(path, body)
    except ApiError as error:
        if error.code not in TOO_LATE:
            raise
