"""The people in one room of either game, and what they were told of its draft."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from rtff_cli.client import ApiError
from tests.support.people import on_clock


class Party:
    """Each game supplies `_gather`, which starts the room, and `_take_turns`, which plays it out."""

    def __init__(self, nobody, evidence, chance):
        self._nobody, self._evidence, self._chance = nobody, evidence, chance
        self.drafted = threading.Event()
        self.was_played_out = self._has_left = False
        self.screens, self.picks = [], []

    def play(self):
        try:
            with self._evidence.guarding("a room"):
                self._gather()
                self._draft()
                self.drafted.set()
                with ThreadPoolExecutor(2) as pool:
                    # Two at a time, so that moves in one game race each other too.
                    list(pool.map(self._take_turns, (self.people[::2], self.people[1::2])))
                self.was_played_out = True
        finally:
            self.drafted.set()

    def leave(self):
        self._has_left = True
        for screen in self.screens:
            screen.close()

    def _spectator(self):
        return self._nobody.as_(self._nobody.post(f"{self.lobby}/spectators")["token"])

    def _draft(self):
        draft = self.people[0].get(self.draft)
        self.managers = draft["managers"]
        self.bots = {manager["id"] for manager in self.managers if manager["bot"]}
        while draft["status"] == "open":
            if draft["on_clock"] in self.bots:
                time.sleep(0.2)
                draft = self.people[0].get(self.draft)
                continue
            manager = on_clock(self.people, draft)
            pick = {"pick": draft["pick"], "footballer": self._chance.choice(draft["available"])["id"]}
            if reply := self._try(manager, f"{self.draft}/picks", pick, "picks"):
                self.picks.append({**pick, "manager": manager.id})
            draft = reply or manager.get(self.draft)

    def _try(self, manager, path, body, what):
        """None if the rules refuse it: the match or a rival may have moved since the manager looked."""
        try:
            reply = manager.post(path, body)
        except ApiError as error:
            if error.status != 409:
                raise
            self._evidence.count("moves refused")
            return None
        self._evidence.count(what)
        return reply
