"""A club's round, in its members' phones and calendars."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from icalendar import Calendar
from msgspec.structs import replace

from rtff_lobby.rounds import starting, store
from rtff_shared.clock import iso, now
from rtff_shared.match_log import Team
from rtff_shared.messages.games import GameFinished, GameOpened, Result
from tests.support.lone_service import scheduled_match
from tests.support.push_service import REMINDERS
from tests.support.rounds import FOUR_SEATS

TOMORROW = (now() + timedelta(days=1)).replace(microsecond=0)


class Round:
    """Five are in, which makes two tables, and the last member is not. The line-ups are still to come."""

    def __init__(self, lobby):
        self.lobby, self.match = lobby, scheduled_match()
        self.sheet = replace(self.match.sheet, kickoff=iso(TOMORROW))
        self.hear(sheet=replace(self.sheet, home=Team("Harbour"), away=Team("Alder")))
        self.people, self.phones = zip(*(lobby.subscriber(f"Fan {n}") for n in range(6)), strict=True)
        self.club = self.people[0].post("/v1/clubs", {"name": "The Anchor"})["code"]
        club, body = f"/v1/clubs/{self.club}", {"match_id": self.sheet.id, "house_rules": FOUR_SEATS}
        self.id = self.people[0].post(f"{club}/rounds", body)["id"]
        for person in self.people[1:]:
            person.post(f"{club}/members")
        for person in self.people[:5]:
            person.post(f"{club}/rounds/{self.id}/entries")

    def hear(self, **changes):
        self.match = replace(self.match, version=self.match.version + 1, **changes)
        self.lobby.service.deliver(self.match)
        self.run()

    def draft_in(self, **span):
        self.lobby.sql("UPDATE rounds SET draft_at = now() + %s, due_at = now()", timedelta(**span))
        self.run()

    def let_the_draft_begin(self):
        """The clock moves on, and `draft_at` is as announced."""
        self.lobby.service.do(lambda db: starting.start(db, store.lock(db, self._club_id(db), self.id)))
        self.run()

    def _club_id(self, db):
        return db.execute("SELECT club FROM rounds WHERE id = %s", (self.id,)).fetchone().club

    def finish(self, points, reopenings=0):
        totals = {person.id: total for person, total in zip(self.people, points, strict=False)}
        for table in self.lobby.service.sent(GameOpened):
            results = tuple(Result(each.id, totals[each.id], 1, 0) for each in table.managers)
            self.lobby.service.deliver(GameFinished(table.code, table.code, results, reopenings))
            self.run()

    def run(self):
        for timer in (store.TIMER, "draft_notices"):
            while self.lobby.service.run_timer(timer) == 0:
                pass
        self.lobby.send()


@pytest.fixture
def round(lobby):
    yield Round(lobby)
    lobby.sql("DELETE FROM clubs")


def test_members_hear_once_of_line_ups_the_draft_and_their_place_on_the_whole_board(round):
    first, *_, fifth, idle = round.phones
    round.draft_in(seconds=230)
    assert first.pushes == []
    round.hear(sheet=round.sheet)
    round.run()
    round.let_the_draft_begin()
    round.finish([9, 8, 7, 6, 5])
    assert sorted(each["body"] for each in first.pushes) == [
        "Full time. You won, with 9 points.",
        "The draft starts in 4 minutes.",
        "The line-ups are in. Rank your wish list before the draft.",
    ]
    assert {(each["title"], each["path"]) for each in first.pushes} == {
        ("Harbour v Alder · The Anchor", f"/c/{round.club}/r/{round.id}")
    }
    assert sorted(each["body"] for each in idle.pushes) == [
        "The draft starts in 4 minutes. You are not in yet.",
        "The line-ups are in. There is still time to play.",
    ]

    round.finish([9, 8, 7, 6, 6.5], reopenings=1)
    assert len(first.told("result")) == 1
    assert fifth.told("result") == [
        "Full time. You came 5th of 5, with 5 points.",
        "Corrected result. You came 4th of 5, with 6½ points.",
    ]


def test_late_line_ups_are_told_as_the_draft_and_the_result_waits_for_the_tv(round):
    ann, phone = round.people[0], round.phones[0]
    round.draft_in(minutes=-1)
    round.hear(sheet=round.sheet)
    assert ([each["body"] for each in phone.pushes], round.phones[5].pushes) == (
        ["The draft is starting."],
        [],
    )

    table = ann.get(f"/v1/clubs/{round.club}/rounds/{round.id}")["you"]["table"]
    ann.patch(REMINDERS, {"tv_delay": {"room": table, "seconds": 60}})
    round.finish([9, 8, 7, 6, 5])
    assert [len(each.told("result")) for each in round.phones[:2]] == [0, 1]
    round.lobby.let_pass(60)
    round.run()
    assert phone.told("result")


def test_the_calendar_and_the_links_preview_follow_a_postponement(lobby, round):
    def events(person):
        link = urlsplit(person.get(REMINDERS)["calendar_url"])
        return Calendar.from_ical(lobby.http.get(f"{link.path}?{link.query}").data).events

    ann, idle, week = round.people[0], round.people[5], timedelta(days=7)
    for person in (ann, idle):
        person.post(f"{REMINDERS}/calendar")
    assert [events(each)[0]["transp"] for each in (ann, idle)] == ["OPAQUE", "TRANSPARENT"]
    seen = events(ann)
    round.hear(status="postponed")
    seen += events(ann)
    preview = lobby.http.get(f"/v1/link-previews/{round.club}?round={round.id}").text
    assert '"og:title" content="Harbour v Alder (postponed) · The Anchor"' in preview
    round.hear(status="scheduled", sheet=replace(round.sheet, kickoff=iso(TOMORROW + week)))
    seen += events(ann)
    round.hear(status="abandoned")
    seen += events(ann)

    draft_at = TOMORROW - timedelta(minutes=30)
    assert [(each["status"], each.start, each["sequence"]) for each in seen] == [
        ("CONFIRMED", draft_at, 0),
        ("TENTATIVE", draft_at, 1),
        ("CONFIRMED", draft_at + week, 2),
        ("CANCELLED", draft_at + week, 3),
    ]
    assert len({str(each["uid"]) for each in seen}) == 1
    assert seen[0]["summary"] == "Harbour v Alder (The Anchor)"
    idle.delete(f"/v1/clubs/{round.club}/members/me")
    assert events(idle) == []
