"""A Totally Football knockout for three people and a bot, who keep what they were told."""

import time
from collections import defaultdict

from tests.faults.party import Party
from tests.faults.phones import Screen
from tests.support.people import started

_SECONDS_BETWEEN_LOOKS = 0.05
# Short clocks, so that the server's own moves race the managers' whenever anything is slow.
_OPTIONS = {
    "kind": "totally-football",
    "format": "knockout",
    "bots": 1,
    "pick_seconds": 120,
    "move_seconds": 5,
    "window_seconds": 1,
    "bot_seconds": 0.05,
    "break_seconds": 0,
}


class Knockout(Party):
    def __init__(self, nobody, evidence, chance):
        super().__init__(nobody, evidence, chance)
        self.openings = {}
        """The first view of each match, by its path."""
        self.moves = defaultdict(list)
        """For each match, the `seq` and the record's entry of each move that was acknowledged."""

    def _gather(self):
        self.code, self.people = started(self._nobody, 3, **_OPTIONS)
        self.lobby, self.draft = f"/v1/lobbies/{self.code}", f"/v1/star-drafts/{self.code}"
        self.screens = [Screen(self.people[-1], path, self._evidence) for path in (self.lobby, self.draft)]

    def _take_turns(self, managers):
        while not self._has_left and (room := managers[0].get(self.lobby))["status"] == "playing":
            for game in room["games"]:
                if game["status"] == "playing":
                    for manager in managers:
                        self._take_turn(manager, f"/v1/duels/{game['code']}")
            time.sleep(_SECONDS_BETWEEN_LOOKS)

    def _take_turn(self, manager, path):
        view = manager.get(path)
        if self.openings.setdefault(path, view) is view:
            self.screens += [Screen(phone, path, self._evidence) for phone in (manager, self._spectator())]
        if (move := self._choose(manager, view)) and (
            reply := self._try(manager, f"{path}/moves", move, "duel moves")
        ):
            self.moves[path].append((reply["seq"], {"manager": manager.id, "move": move}))

    def _choose(self, manager, view):
        """Onlookers join in, so that two matches at once draw on one chaos hand."""
        legal = [option["move"] for option in view["legal"]]
        if (opt_in := {"type": "opt_in", "on": True}) in legal and self._chance.random() < 0.1:
            return opt_in
        decisions = [move for move in legal if "turn" in move]
        return self._chance.choice(decisions) if manager.id in view["waiting"] else None
