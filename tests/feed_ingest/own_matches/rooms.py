"""A room on a match that it scores itself."""

import msgspec

from rtff_scoring.engine.rtff.audit import audit
from rtff_scoring.engine.rtff.record import Record
from tests.support.people import guest
from tests.support.waiting import eventually
from tests.web.games import AWAY, HOME

KICK_OFF = {"type": "period_started", "period": 1}


def side(name, surnames):
    *starters, substitute = surnames.split()
    return {"name": name, "line_up": f"{', '.join(starters)}\nSubs: {substitute}"}


TEAMS = {"home": side("Harbour", HOME), "away": side("Alder", AWAY)}


def tap(footballer, *actions, **extras):
    return [{"type": "action", "footballer": footballer, "action": action, **extras} for action in actions]


def goal(footballer, **extras):
    return tap(footballer, "goal", "shot_on_target", **extras)


class OwnRoom:
    """Ann makes the match and hosts. She will hold h9 and h10, Bo a9 and a10, and Cy h7 and a7."""

    def __init__(self, api, match_id=None, **options):
        self.people = self.ann, self.bo, self.cy = [guest(api, name) for name in ("Ann", "Bo", "Cy")]
        self.id = match_id or self.ann.post("/v1/own-matches", TEAMS)["id"]
        self.code = self.ann.post("/v1/lobbies", {"match_id": self.id, "pick_seconds": 120, **options})[
            "code"
        ]
        self.lobby, self.game = f"/v1/lobbies/{self.code}", f"/v1/games/{self.code}"
        for person in self.people[1:]:
            person.post(f"{self.lobby}/members")

    @property
    def path(self):
        return f"/v1/own-matches/{self.id}"

    def draft(self):
        wanted = {self.ann.id: ["h9", "h10"], self.bo.id: ["a9", "a10"], self.cy.id: ["h7", "a7"]}
        self.ann.post(f"{self.lobby}/start")
        draft = self.ann.get(path := f"/v1/drafts/{self.code}")
        while manager := draft["on_clock"]:
            person = next(each for each in self.people if each.id == manager)
            draft = person.post(
                f"{path}/picks", {"pick": draft["pick"], "footballer": wanted[manager].pop(0)}
            )
        return self

    def kick_off(self):
        self.draft().enter(self.ann, KICK_OFF)
        eventually(lambda: self.ann.get(self.path)["holders"])
        return self

    def enter(self, person, *events):
        return person.post(f"{self.path}/events", {"events": events})

    def duties(self, person):
        return person.get(self.path)["duties"]["footballers"]

    def await_totals(self, *expected):
        def reached():
            view = self.ann.get(self.game)
            totals = {each["manager"]: each["total"] for each in view["standings"]}
            assert tuple(totals[person.id] for person in self.people) == expected, (view["status"], totals)
            return True

        eventually(reached)

    def audited_totals(self):
        audited = audit(msgspec.convert(self.bo.get(f"{self.game}/record"), Record))
        assert (audited.refused, audited.deals_ok) == ({}, True)
        return [audited.summary()["totals"][person.id] for person in self.people]
