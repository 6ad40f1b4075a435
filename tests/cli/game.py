"""One game, played a stretch at a time through the public API, so that things can be done to it meanwhile."""

import secrets

import msgspec

from rtff_feed_ingest.simulator import simulate
from rtff_scoring.engine.rtff.audit import audit, read_record
from tests.support.people import finish_draft, started
from tests.support.waiting import eventually


class Game:
    """Drafted and waiting for kick-off. Set `operator` anew to go on with it at another address."""

    def __init__(self, operator):
        self.operator = operator
        recording = msgspec.to_builtins(simulate(7))
        self._events, self._sent, self._cards = recording["log"], 0, []
        sheet = {**recording["match"], "id": f"operations-{secrets.token_hex(4)}"}
        self.match_id = operator.post("/v1/matches", sheet)["id"]
        self.code, people = started(operator.as_(None), 3, match_id=self.match_id, pick_seconds=120)
        self.path = f"/v1/games/{self.code}"
        self._tokens = {person.id: person.token for person in people}
        finish_draft(people, f"/v1/drafts/{self.code}")

    @property
    def managers(self):
        return [self.operator.as_(token) for token in self._tokens.values()]

    def state(self):
        """All that the managers would miss."""
        views = [manager.get(self.path) for manager in self.managers]
        return [{key: view[key] for key in ("status", "at", "standings", "hand")} for view in views]

    def push(self, share):
        """Send the match up to a share of its events. Returns the match time that they reach."""
        until = round(len(self._events) * share)
        self.operator.post(
            f"/v1/matches/{self.match_id}/events", {"events": self._events[self._sent : until]}
        )
        self._sent = until
        return self._events[until - 1]["at"]

    def wait_for(self, at):
        eventually(lambda: self.operator.get(self.path)["at"] == at, timeout=60)

    def play_until(self, share):
        """The match goes on, and then each manager who can plays a card."""
        self.wait_for(self.push(share))
        for manager_id, manager in zip(self._tokens, self.managers, strict=True):
            if card := next((card for card in manager.get(self.path)["hand"] if card["playable"]), None):
                play = {"card": card["card"]}
                play |= {"footballer": card["targets"][0]} if card["needs_target"] else {}
                play |= {"call": card["calls"][0]} if card["calls"] else {}
                manager.post(f"{self.path}/plays", play)
                self._cards.append((manager_id, card["card"]))

    def finish(self):
        """Play to full time, check that every event and card counted once, and return the standings."""
        self.push(1)
        eventually(lambda: self.operator.get(self.path)["status"] == "finished", timeout=60)
        standings = self.managers[0].get(self.path)["standings"]
        record = self.managers[0].get(f"{self.path}/record")
        log = record["log"]
        assert [entry["id"] for entry in log if "id" in entry] == [event["id"] for event in self._events]
        assert self._cards
        assert [(e["manager"], e["card"]) for e in log if e["type"] == "card_played"] == self._cards
        audited = audit(read_record(record)).summary()
        assert audited["totals"] == {row["manager"]: row["total"] for row in standings}
        assert audited["refused"] == []
        return standings
