from datetime import timedelta

from icalendar import Calendar

from rtff_shared.clock import iso, now
from tests.support.people import Match, gather, guest, refusal, sheet
from tests.support.push_service import REMINDERS
from tests.support.waiting import eventually

SATURDAY = (now() + timedelta(days=3)).replace(microsecond=0)
AWKWARD = "Köln; 1,2\\ " + "⚽" * 30


def link_of(person, stack):
    return person.post(f"{REMINDERS}/calendar")["calendar_url"].removeprefix(stack.url)


def events(api, link):
    reply = api.request("GET", link)
    assert reply.headers["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(map(len, reply.data.split(b"\r\n"))) <= 75
    return Calendar.from_ical(reply.data).events


def once_it_is(api, link, status, start):
    """The feed's one event."""
    return eventually(
        lambda: [each for each in events(api, link) if (each["status"], each.start) == (status, start)]
    )[0]


def test_a_rooms_match_keeps_its_uid_through_a_postponement(stack, api, operator):
    home = sheet()["home"] | {"name": AWKWARD}
    match = Match(operator, kickoff=iso(SATURDAY), home=home)
    code, (ann,) = gather(api, 1, match_id=match.id)
    link = link_of(ann, stack)
    (first,) = events(api, link)
    assert (first["summary"], first["url"]) == (f"{AWKWARD} v Alder", f"{stack.url}/j/{code}")
    assert (first.start, first.end) == (SATURDAY, SATURDAY + timedelta(hours=2))
    etag = api.request("GET", link).headers["ETag"]
    assert api.request("GET", link, headers={"If-None-Match": etag}).status == 304

    console, later = f"/v1/operator/matches/{match.id}", SATURDAY + timedelta(days=7)
    operator.post(f"{console}/postpone")
    postponed = once_it_is(api, link, "TENTATIVE", SATURDAY)
    assert postponed["summary"].startswith("Postponed: ")
    operator.post(f"{console}/resume")
    operator.post("/v1/matches", sheet(id=match.id, kickoff=iso(later), home=home))
    moved = once_it_is(api, link, "CONFIRMED", later)
    operator.post(f"{console}/abandon", {"reason": "Snow"})
    seen = [first, postponed, moved, once_it_is(api, link, "CANCELLED", later)]
    assert len({str(each["uid"]) for each in seen}) == 1
    assert [each["sequence"] for each in seen[:2]] == [0, 1]
    assert postponed["sequence"] < moved["sequence"] < seen[-1]["sequence"]


def test_the_link_is_private_can_be_renewed_and_reaches_no_log(stack, api):
    ann = guest(api, "Ann")
    assert ann.get(REMINDERS)["calendar_url"] is None
    old, new = link_of(ann, stack), link_of(ann, stack)
    assert ann.get(REMINDERS)["calendar_url"] == stack.url + new
    assert events(api, new) == events(api, f"{new}.") == []
    assert refusal(api.get, old) == (404, "not_found")
    key, export = new.partition("key=")[2], str(ann.get("/v1/guests/me/export"))
    assert "'has_calendar_link': True" in export
    assert key not in export
    ann.delete(f"{REMINDERS}/calendar")
    last = api.request("GET", new)
    assert last.status == 404

    eventually(lambda: last.headers["X-Request-Id"] in (stack.folder.logs / "nginx.log").read_text())
    assert [
        log.name for log in stack.folder.logs.glob("*.log") if key in log.read_text(errors="replace")
    ] == []
