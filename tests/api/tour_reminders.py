"""The tour's part for notifications, calendars and link previews."""

from urllib.parse import urlsplit

from tests.support.people import Match, gather
from tests.support.push_service import REMINDERS, push_service


def reminders(api, operator):
    code, (ann,) = gather(api, 1, match_id=Match(operator).id)
    push_service().subscribe(ann)
    ann.patch(REMINDERS, {"off": ["result"], "tv_delay": {"room": code, "seconds": 30}})
    ann.delete(f"{REMINDERS}/subscription")
    link = urlsplit(ann.post(f"{REMINDERS}/calendar")["calendar_url"])
    api.request("GET", f"{link.path}?{link.query}")
    ann.delete(f"{REMINDERS}/calendar")
    api.request("GET", f"/v1/link-previews/{code}")
