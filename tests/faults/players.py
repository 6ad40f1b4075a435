"""A provider that pushes a match, and the rooms that play on it. Each keeps what it was told."""

import time
import uuid
from collections import Counter

import msgspec

from rtff_feed_ingest.simulator import simulate
from tests.faults.party import Party
from tests.faults.phones import Screen
from tests.support.people import started

_SECONDS_BETWEEN_PUSHES = 0.1
_SECONDS_BETWEEN_MOVES = 0.3
_MOST_SUBS = 100
# A view shows only the last five commands that were returned.
_MOST_PENDING = 4


class Provider:
    def __init__(self, operator, evidence, chance, delay_seconds):
        self.delay_seconds = delay_seconds
        self._operator, self._evidence, self._chance = operator, evidence, chance
        recording = msgspec.to_builtins(simulate(chance.randrange(10**6)))
        self.sheet = {**recording["match"], "id": f"faults-{uuid.uuid4().hex[:8]}"}
        self._to_come = list(_with_retractions(recording["log"], chance))
        self.events = []
        """Those that were acknowledged."""
        operator.post("/v1/matches", {**self.sheet, "delay_seconds": delay_seconds})

    def push_until(self, share, pushes):
        """`pushes` is about how many a whole match takes. Some begin with events that were sent before."""
        whole = len(self._to_come)
        while (sent := len(self.events)) < whole * share:
            fresh = self._to_come[sent : sent + self._chance.randint(1, 2 * whole // pushes)]
            again = self.events[sent - min(sent, self._chance.choice((0, 0, 0, 3))) :]
            reply = self._operator.post(f"/v1/matches/{self.sheet['id']}/events", {"events": again + fresh})
            self.events += fresh
            expected = {"accepted": len(fresh), "repeated": len(again), "position": len(self.events)}
            self._evidence.expect("events", "the reply to a push", reply, expected)
            self._evidence.count("events", len(fresh))
            self._evidence.count("retractions", sum(each["type"] == "retraction" for each in fresh))
            time.sleep(_SECONDS_BETWEEN_PUSHES)


def _with_retractions(log, chance):
    doubtful = []
    taken_back = {event["retracts"] for event in log if event["type"] == "retraction"}
    for event in log:
        yield event
        if event["type"] != "action":
            continue
        if not event["action"].endswith("_card") and event["id"] not in taken_back:
            doubtful.append(event["id"])
        if doubtful and chance.random() < 0.02:
            gone = doubtful.pop(-chance.randint(1, min(len(doubtful), 30)))
            yield {"type": "retraction", "id": f"not-{gone}", "at": event["at"], "retracts": gone}


class Room(Party):
    def __init__(self, nobody, provider, evidence, chance):
        super().__init__(nobody, evidence, chance)
        self.provider = provider
        self.is_resting = False
        """Set it, and the managers stop as soon as they know what became of every command."""
        self.returned = set()
        """The ids of the commands that waited for a delayed feed, and were then refused."""
        self.chat = []
        self.commands = []
        """The record's entry for each play and sub that was acknowledged, and the reply."""
        self.tables = []
        """The `seq` and the standings of each read."""
        self.dealt = {}
        """All the cards that each manager has been seen to hold."""

    def _gather(self):
        options = {
            "match_id": self.provider.sheet["id"],
            "pick_seconds": 120,
            "bots": self._chance.randint(0, 1),
        }
        self.code, self.people = started(self._nobody, self._chance.randint(2, 5), **options)
        self.lobby, self.draft, self.game = (f"/v1/{x}/{self.code}" for x in ("lobbies", "drafts", "games"))
        host, last, spectator = self.people[0], self.people[-1], self._spectator()
        watched = ((host, self.game), (spectator, self.game), (last, self.draft), (last, self.lobby))
        self.screens = [Screen(phone, path, self._evidence) for phone, path in watched]

    def _take_turns(self, managers):
        played = {manager.id: Counter() for manager in managers}
        while managers and not self._has_left:
            manager = self._chance.choice(managers)
            view = manager.get(self.game)
            self.tables.append((view["seq"], view["standings"]))
            if view["status"] not in ("waiting", "live"):
                return
            self._note_hand(manager, view, played[manager.id])
            pending = sum(each["state"] == "pending" for each in view["pending"])
            if self.is_resting:
                managers = [each for each in managers if pending or each is not manager]
            elif pending < _MOST_PENDING:
                self._move(manager, view, played[manager.id])
            time.sleep(self._chance.uniform(0, 2 * _SECONDS_BETWEEN_MOVES))

    def _note_hand(self, manager, view, played):
        for command in view["pending"]:
            if command["state"] == "returned" and command["id"] not in self.returned:
                self.returned.add(command["id"])
                self._evidence.count("commands returned")
                if "card" in command:
                    played[command["card"]] -= 1
        seen = Counter(card["card"] for card in view["hand"]) + played
        if lost := self.dealt.get(manager.id, Counter()) - seen:
            self._evidence.find("commands", f"{self.game}: {manager.id} lost {list(lost)} unplayed")
        self.dealt[manager.id] = seen

    def _move(self, manager, view, played):
        chance, sub = self._chance, view["sub"]
        cards = [card for card in view["hand"] if card["playable"]]
        if cards and chance.random() < 0.5:
            card = chance.choice(cards)
            play = {"card": card["card"]}
            play |= {"footballer": chance.choice(card["targets"])} if card["needs_target"] else {}
            play |= {"call": chance.choice(card["calls"])} if card["calls"] else {}
            if reply := self._try(manager, f"{self.game}/plays", play, "plays"):
                played[card["card"]] += 1
                self.commands.append(({"type": "card_played", "manager": manager.id, **play}, reply))
        elif sub and sub["playable"] and len(self.commands) < _MOST_SUBS and chance.random() < 0.6:
            swap = {"off": chance.choice(sub["off"])["footballer"], "on": chance.choice(sub["on"])}
            if reply := self._try(manager, f"{self.game}/subs", swap, "subs"):
                self.commands.append(({"type": "manager_sub", "manager": manager.id, **swap}, reply))
        elif chance.random() < 0.2:
            text = f"Come on, number {chance.randrange(10**9)}!"
            manager.post(f"{self.lobby}/messages", {"text": text})
            self.chat.append(text)
            self._evidence.count("chat messages")
