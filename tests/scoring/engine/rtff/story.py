"""A few words for telling a game: A holds h9 and h1 (a keeper), B holds a9 and a4."""

from rtff_scoring.engine.rtff import Line, Notice, ruleset_for
from rtff_scoring.engine.rtff.audit import audit, read_record

CARDS = ruleset_for(1).cards
_POSITIONS = "GK DF DF DF DF MF MF MF FW FW FW GK DF MF FW".split()  # noqa: SIM905


def _team(name):
    return {
        "name": name,
        "footballers": [
            {
                "id": f"{name[0].lower()}{n}",
                "name": f"{name} {n}",
                "position": position,
                "starter": n <= 11,
                "rating": 6.5,
            }
            for n, position in enumerate(_POSITIONS, 1)
        ],
    }


SHEET = {"id": "m1", "home": _team("Home"), "away": _team("Away")}


class Story:
    def __init__(self, begin=True, **house_rules):
        self.log, self.now, self.house_rules = [], 0, house_rules
        if begin:
            self.lock().event("period_started", period=1)

    def at(self, seconds):
        self.now = seconds
        return self

    def entry(self, kind, **fields):
        self.log.append({"type": kind, "at": self.now, **fields})
        return self

    def event(self, kind, **fields):
        return self.entry(kind, **{"id": f"e{len(self.log)}", **fields})

    def lock(self):
        return self.entry("draft_locked", squads={"A": ["h9", "h1"], "B": ["a9", "a4"]})

    def does(self, footballer, *actions):
        for action in actions:
            self.event("action", footballer=footballer, action=action)
        return self

    def plays(self, manager, card, footballer=None, **fields):
        self.entry("cards_dealt", manager=manager, cards=[card])
        return self.entry("card_played", manager=manager, card=card, footballer=footballer, **fields)

    def subs(self, manager, off, on):
        return self.entry("manager_sub", manager=manager, off=off, on=on)

    def replace(self, off, on, **fields):
        return self.event("substitution", off=off, on=on, **fields)

    def retract(self, action, nth=-1):
        """Take back the latest action of this name, or the nth."""
        return self.event(
            "retraction", retracts=[e for e in self.log if e.get("action") == action][nth]["id"]
        )

    def undo(self, nth=-1):
        """Undo the latest substitution, or the nth."""
        made = [each for each in self.log if each["type"] == "substitution"]
        return self.event("substitution_undone", undoes=made[nth]["id"])

    def half_time(self):
        return self.at(2700).event("period_ended", period=1).event("period_started", period=2)

    @property
    def record(self):
        managers = [{"id": "A", "name": "Ann"}, {"id": "B", "name": "Bo"}]
        record = {"format": 1, "match": SHEET, "managers": managers, "log": self.log}
        return record | {"house_rules": self.house_rules} if self.house_rules else record

    @property
    def game(self):
        return audit(read_record(self.record)).game

    @property
    def news(self):
        news = []
        audit(read_record(self.record), news)
        return news

    @property
    def lines(self):
        return [each for each in self.news if isinstance(each, Line)]

    @property
    def notices(self):
        return [each for each in self.news if isinstance(each, Notice)]

    @property
    def outcome(self):
        """A's total, B's total, then the code of each refusal."""
        summary = audit(read_record(self.record)).summary()
        for manager, total in summary["totals"].items():
            assert sum(line.points for line in self.lines if line.manager == manager) == total
        return (*summary["totals"].values(), *(each["code"] for each in summary["refused"]))
