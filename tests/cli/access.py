"""Who may use each route. A route that is missing here fails test_access.py."""

from typing import Any, NamedTuple

from rtff_cli.processes import SERVICES
from tests.feed_ingest.own_matches.rooms import TEAMS, goal
from tests.support.people import sheet
from tests.support.push_service import push_service
from tests.support.rounds import soon

HOST = {"host"}
MEMBERS = HOST | {"member"}
GUESTS = MEMBERS | {"stranger"}
OPERATOR = {"operator"}
WATCHERS = MEMBERS | OPERATOR | {"spectator"}
WITHOUT_A_VALID_TOKEN = {
    "nobody",
    "signed with another key",
    "unsigned",
    "altered",
    "claiming to be the operator",
    "operator's token cut short",
    "expired host",
    "expired spectator",
}
ANYBODY = GUESTS | WATCHERS | WITHOUT_A_VALID_TOKEN | {"another room's spectator"}


class Rule(NamedTuple):
    allowed: set[str]
    body: Any = None
    """A well-formed one, or a function from the room to one."""
    missing: str | None = None
    """The code of the 404 that those allowed get, where the test names something that does not exist."""


NAME = {"name": "Dee"}
WHISTLE = {"id": "whistle", "type": "period_started", "period": 1, "at": 0}

RULES = {
    "POST /v1/guests": Rule(ANYBODY, NAME),
    "POST /v1/guests/transfers": Rule(ANYBODY, {"code": "WRONG"}, missing="unknown_code"),
    "GET /v1/guests/me": Rule(GUESTS),
    "PATCH /v1/guests/me": Rule(GUESTS, lambda room: {"name": room.caller.title()[:20]}),
    "POST /v1/guests/me/tokens": Rule(GUESTS),
    "POST /v1/guests/me/transfers": Rule(GUESTS),
    "GET /v1/guests/me/games": Rule(GUESTS),
    "POST /v1/guests/me/recovery-code": Rule(GUESTS),
    "GET /v1/guests/me/recovery-code": Rule(GUESTS),
    "POST /v1/guests/recoveries": Rule(ANYBODY, {"code": "WRONG"}, missing="unknown_code"),
    "GET /v1/guests/me/devices": Rule(GUESTS),
    "DELETE /v1/guests/me/devices": Rule(GUESTS),
    "DELETE /v1/guests/me/devices/<id>": Rule(GUESTS, missing="not_found"),
    "GET /v1/guests/me/export": Rule(GUESTS),
    "DELETE /v1/guests/me": Rule(GUESTS),
    "POST /v1/operator/lobby/operators": Rule(OPERATOR, NAME),
    "GET /v1/operator/lobby/operators": Rule(OPERATOR),
    "DELETE /v1/operator/lobby/operators/<id>": Rule(OPERATOR, missing="not_found"),
    "POST /v1/lobbies": Rule(GUESTS, lambda room: {"match_id": room.match_id}),
    "GET /v1/lobbies/<code>": Rule(WATCHERS),
    "GET /v1/lobbies/<code>/stream": Rule(WATCHERS),
    "PATCH /v1/lobbies/<code>": Rule(HOST, {"pick_seconds": 30}),
    # The code is the invitation: whoever has it may look, watch or join.
    "GET /v1/lobbies/<code>/preview": Rule(ANYBODY),
    "GET /v1/lobbies/<code>/qr.svg": Rule(ANYBODY),
    "POST /v1/lobbies/<code>/spectators": Rule(ANYBODY),
    "POST /v1/lobbies/<code>/members": Rule(GUESTS),
    "PATCH /v1/lobbies/<code>/members/me": Rule(MEMBERS, NAME),
    "DELETE /v1/lobbies/<code>/members/me": Rule(MEMBERS),
    "DELETE /v1/lobbies/<code>/members/<id>": Rule(HOST),
    "PUT /v1/lobbies/<code>/host": Rule(HOST, lambda room: {"id": room.bystander}),
    "POST /v1/lobbies/<code>/bots": Rule(HOST),
    "POST /v1/lobbies/<code>/start": Rule(HOST),
    "POST /v1/lobbies/<code>/games": Rule(HOST, {"number": 2}),
    "POST /v1/lobbies/<code>/own-match": Rule(HOST),
    "POST /v1/lobbies/<code>/rematch": Rule(MEMBERS),
    "POST /v1/lobbies/<code>/messages": Rule(MEMBERS, {"text": "Hello"}),
    "POST /v1/lobbies/<code>/reactions": Rule(MEMBERS, {"emoji": "⚽"}),
    "DELETE /v1/lobbies/<code>/messages/<number>": Rule(MEMBERS, missing="unknown_message"),
    "POST /v1/lobbies/<code>/messages/<number>/reports": Rule(WATCHERS),
    "PUT /v1/lobbies/<code>/mutes/<id>": Rule(HOST),
    "DELETE /v1/lobbies/<code>/mutes/<id>": Rule(HOST),
    "PUT /v1/lobbies/<code>/bans/<id>": Rule(HOST),
    "DELETE /v1/lobbies/<code>/bans/<id>": Rule(HOST),
    "PUT /v1/lobbies/<code>/spectators": Rule(HOST, {"access": "watch"}),
    "GET /v1/guests/me/reminders": Rule(GUESTS),
    "PATCH /v1/guests/me/reminders": Rule(GUESTS, {"off": []}),
    "PUT /v1/guests/me/reminders/subscription": Rule(GUESTS, lambda _: push_service().browser().subscription),
    "DELETE /v1/guests/me/reminders/subscription": Rule(GUESTS),
    "POST /v1/guests/me/reminders/calendar": Rule(GUESTS),
    "DELETE /v1/guests/me/reminders/calendar": Rule(GUESTS),
    "GET /v1/guests/calendar.ics": Rule(ANYBODY, missing="not_found"),
    "GET /v1/link-previews/<code>": Rule(ANYBODY),
    "GET /v1/guests/me/mutes": Rule(GUESTS),
    "PUT /v1/guests/me/mutes/<id>": Rule(GUESTS),
    "DELETE /v1/guests/me/mutes/<id>": Rule(GUESTS),
    "GET /v1/operator/lobby/rooms/<code>": Rule(OPERATOR),
    "PUT /v1/operator/lobby/rooms/<code>/host": Rule(OPERATOR, lambda room: {"id": room.bystander}),
    "POST /v1/operator/lobby/rooms/<code>/close": Rule(OPERATOR),
    "GET /v1/operator/lobby/reports": Rule(OPERATOR),
    "DELETE /v1/operator/lobby/reports/<number>": Rule(OPERATOR, missing="not_found"),
    "POST /v1/operator/lobby/reports/<number>/uphold": Rule(OPERATOR, missing="not_found"),
    "GET /v1/version": Rule(ANYBODY),
    "GET /v1/rules": Rule(ANYBODY),
    "GET /v1/games/<code>": Rule(WATCHERS),
    "GET /v1/games/<code>/stream": Rule(WATCHERS),
    "GET /v1/games/<code>/ledger": Rule(WATCHERS),
    "GET /v1/games/<code>/receipts": Rule(WATCHERS),
    "GET /v1/games/<code>/record": Rule(WATCHERS),
    "GET /v1/games/<code>/recap": Rule(WATCHERS),
    "GET /v1/games/<code>/forecast": Rule(WATCHERS),
    "GET /v1/games/<code>/rules": Rule(WATCHERS),
    "POST /v1/games/<code>/plays": Rule(MEMBERS, {"card": "multiplier"}),
    "POST /v1/games/<code>/subs": Rule(MEMBERS, {"off": "h1", "on": "a11"}),
    "GET /v1/rules/totally-football": Rule(ANYBODY),
    "GET /v1/duels/<code>": Rule(WATCHERS),
    "GET /v1/duels/<code>/stream": Rule(WATCHERS),
    "GET /v1/duels/<code>/record": Rule(WATCHERS),
    "POST /v1/duels/<code>/moves": Rule(MEMBERS, {"type": "roll", "turn": 1}),
    "GET /v1/matches": Rule(ANYBODY),
    "GET /v1/matches/<id>": Rule(ANYBODY),
    "POST /v1/matches": Rule(OPERATOR, lambda _: sheet()),
    "POST /v1/matches/<id>/events": Rule(OPERATOR, {"events": [WHISTLE]}),
    "GET /v1/recordings": Rule(ANYBODY),
    "POST /v1/recordings": Rule(OPERATOR, lambda room: room.recording),
    "DELETE /v1/recordings/<id>": Rule(OPERATOR),
    "POST /v1/replays": Rule(GUESTS | OPERATOR),
    "POST /v1/own-matches": Rule(GUESTS, TEAMS),
    "POST /v1/own-matches/line-ups": Rule(GUESTS, TEAMS["home"]),
    "GET /v1/own-matches/<id>": Rule(WATCHERS),
    "GET /v1/own-matches/<id>/stream": Rule(WATCHERS),
    "PUT /v1/own-matches/<id>/line-ups": Rule(HOST, TEAMS),
    "POST /v1/own-matches/<id>/footballers": Rule(HOST, {"side": "home", "name": "Young"}),
    "POST /v1/own-matches/<id>/events": Rule(MEMBERS, {"events": goal("h9")}),
    "DELETE /v1/own-matches/<id>/taps/<tap>": Rule(MEMBERS, missing="not_found"),
    "POST /v1/own-matches/<id>/check-ins": Rule(MEMBERS),
    "POST /v1/own-matches/<id>/scorers": Rule(GUESTS, lambda room: {"room": room.code, "name": "Dee"}),
    "PATCH /v1/own-matches/<id>/scorers/<scorer>": Rule(HOST, {"admitted": True}, missing="not_found"),
    "PATCH /v1/own-matches/<id>/duties": Rule(HOST),
    "GET /v1/own-teams": Rule(GUESTS),
    "DELETE /v1/own-teams/<id>": Rule(GUESTS, missing="not_found"),
    "GET /v1/operator/matches": Rule(OPERATOR),
    "GET /v1/operator/matches/<id>": Rule(OPERATOR),
    "GET /v1/operator/matches/<id>/events": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/events": Rule(OPERATOR, {"events": [WHISTLE]}),
    "POST /v1/operator/matches/<id>/hold": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/suspend": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/postpone": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/resume": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/finish": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/reopen": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/abandon": Rule(OPERATOR),
    "POST /v1/operator/matches/<id>/delay": Rule(OPERATOR, {"seconds": 5}),
    "DELETE /v1/operator/matches/<id>/parked/<number>": Rule(OPERATOR, missing="not_found"),
    "GET /v1/operator/feed/providers": Rule(OPERATOR),
    "GET /v1/operator/feed/acts": Rule(OPERATOR),
    "POST /v1/operator/scoring/form": Rule(OPERATOR, lambda room: room.recording),
    "POST /v1/operator/scoring/matches/<id>/preview": Rule(OPERATOR, {"events": [WHISTLE]}),
}
CLUB = "/v1/clubs/<code>"
# In a club, "host" is its admin.
RULES |= {
    "POST /v1/clubs": Rule(GUESTS, NAME),
    f"GET {CLUB}": Rule(WATCHERS),
    f"GET {CLUB}/stream": Rule(WATCHERS),
    f"POST {CLUB}/spectators": Rule(ANYBODY),
    f"PUT {CLUB}/spectators": Rule(HOST, {"access": "read"}),
    "POST /v1/lobbies/<code>/club": Rule(MEMBERS),
    "GET /v1/guests/me/clubs": Rule(GUESTS),
    f"PATCH {CLUB}": Rule(HOST, NAME),
    f"GET {CLUB}/preview": Rule(ANYBODY),
    f"POST {CLUB}/invitation": Rule(HOST),
    f"GET {CLUB}/members": Rule(WATCHERS),
    f"POST {CLUB}/members": Rule(GUESTS),
    f"PATCH {CLUB}/members/me": Rule(MEMBERS, NAME),
    f"DELETE {CLUB}/members/me": Rule(MEMBERS),
    f"DELETE {CLUB}/members/<id>": Rule(HOST),
    f"PUT {CLUB}/admins/<id>": Rule(HOST | OPERATOR),
    f"DELETE {CLUB}/admins/<id>": Rule(HOST | OPERATOR),
    f"PUT {CLUB}/mutes/<id>": Rule(HOST),
    f"DELETE {CLUB}/mutes/<id>": Rule(HOST),
    f"PUT {CLUB}/bans/<id>": Rule(HOST),
    f"DELETE {CLUB}/bans/<id>": Rule(HOST),
    f"GET {CLUB}/news": Rule(WATCHERS),
    f"POST {CLUB}/messages": Rule(MEMBERS, {"text": "Hello"}),
    f"DELETE {CLUB}/messages/<number>": Rule(MEMBERS, missing="unknown_message"),
    f"POST {CLUB}/messages/<number>/reports": Rule(WATCHERS),
    f"GET {CLUB}/standings": Rule(WATCHERS),
    f"GET {CLUB}/standings.csv": Rule(WATCHERS),
    f"GET {CLUB}/members/<id>/head-to-head": Rule(WATCHERS),
    f"GET {CLUB}/seasons": Rule(WATCHERS),
    f"POST {CLUB}/seasons": Rule(HOST),
    f"PATCH {CLUB}/seasons/<number>": Rule(HOST, {"title": "Autumn"}),
}
ROUND = f"{CLUB}/rounds/<id>"
RULES |= {
    "GET /v1/guests/me/rounds": Rule(GUESTS),
    f"GET {CLUB}/rounds": Rule(WATCHERS),
    f"POST {CLUB}/rounds": Rule(HOST, lambda room: {"match_id": room.match_id, "draft_at": soon(days=1)}),
    f"PUT {CLUB}/team": Rule(HOST, {"name": "Nowhere Rovers"}),
    f"DELETE {CLUB}/team": Rule(HOST),
    f"GET {ROUND}": Rule(WATCHERS),
    f"GET {ROUND}/stream": Rule(WATCHERS),
    f"GET {ROUND}/qr.svg": Rule(ANYBODY),
    f"PATCH {ROUND}": Rule(HOST, lambda _: {"draft_at": soon(days=1)}),
    f"DELETE {ROUND}": Rule(HOST),
    f"POST {ROUND}/start": Rule(HOST),
    f"POST {ROUND}/entries": Rule(MEMBERS),
    f"GET {ROUND}/entries/me": Rule(MEMBERS),
    f"DELETE {ROUND}/entries/me": Rule(MEMBERS),
}
for draft in ("/v1/drafts/<code>", "/v1/star-drafts/<code>"):
    RULES |= {
        f"GET {draft}": Rule(WATCHERS),
        f"GET {draft}/stream": Rule(WATCHERS),
        f"POST {draft}/picks": Rule(MEMBERS, {"pick": 2, "footballer": "h1"}),
        f"PUT {draft}/queue": Rule(MEMBERS, {"footballers": []}),
        f"POST {draft}/pause": Rule(HOST),
        f"POST {draft}/resume": Rule(HOST),
    }
for service in SERVICES:
    RULES |= {
        f"GET /v1/operator/{service}/status": Rule(OPERATOR),
        f"GET /v1/operator/{service}/dead-letters": Rule(OPERATOR),
        f"POST /v1/operator/{service}/dead-letters/<id>/replay": Rule(OPERATOR, missing="not_found"),
        f"DELETE /v1/operator/{service}/dead-letters/<id>": Rule(OPERATOR, missing="not_found"),
    }
