"""Every route, through the front door, as every kind of caller. access.py says who may do what."""

import re
from datetime import timedelta
from functools import cached_property
from types import SimpleNamespace

import jwt
import pytest

from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token
from tests.cli.access import ANYBODY, RULES, WHISTLE, WITHOUT_A_VALID_TOKEN
from tests.feed_ingest.own_matches.rooms import TEAMS
from tests.support.people import Match, finish_draft, guest, sheet
from tests.support.rounds import add_round
from tests.support.routes import served_routes
from tests.support.waiting import eventually

DUELS = {"kind": "totally-football", "move_seconds": 120}


class Club:
    """The same people in several rooms, each at the stage that some routes need."""

    def __init__(self, stack):
        self._stack, self._nobody, self._operator = stack, stack.client(), stack.operator()
        self.people = {
            name: guest(self._nobody, name) for name in ("host", "member", "bystander", "stranger")
        }
        self.match = Match(self._operator)
        # Hosting one room gives no rights in another.
        self._elsewhere = self.people["stranger"].post("/v1/lobbies", {"match_id": self.match.id})["code"]

    def room(self, *guests, **options):
        options = options if "kind" in options else {"match_id": self.match.id, **options}
        code = self.people["host"].post("/v1/lobbies", {"pick_seconds": 120, **options})["code"]
        for name in ("member", *guests):
            self.people[name].post(f"/v1/lobbies/{code}/members")
        return code

    def founded(self):
        code = self.people["host"].post("/v1/clubs", {"name": "The Anchor"})["code"]
        for name in ("member", "bystander"):
            self.people[name].post(f"/v1/clubs/{code}/members")
        return code

    def started(self, drafted_at=None, **options):
        code = self.room(**options)
        self.people["host"].post(f"/v1/lobbies/{code}/start")
        if drafted_at:
            finish_draft(list(self.people.values()), f"{drafted_at}/{code}")
        return code

    @cached_property
    def under_way(self):
        """A finished game is read by other code than a live one, so games are tried both ways."""
        over = Match(self._operator)
        finished = self.started("/v1/drafts", match_id=over.id)
        over.play()
        eventually(lambda: self._operator.get(f"/v1/lobbies/{finished}")["status"] == "finished", timeout=60)
        return {
            "drafts": [self.started()],
            "games": [self.started("/v1/drafts"), finished],
            "star-drafts": [self.started(**DUELS)],
            "duels": [self.started("/v1/star-drafts", **DUELS)],
        }

    def tokens(self, code, place):
        settings, host = Settings("", "", self._stack.signing_key, ""), self.people["host"]
        claims = jwt.decode(host.token, options={"verify_signature": False})
        as_host, a_moment_ago = Caller("guest", id=host.id), timedelta(seconds=-1)
        return {
            "nobody": None,
            **{name: self.people[name].token for name in ("stranger", "member", "host")},
            "spectator": self._nobody.post(f"/v1/{place}/{code}/spectators")["token"],
            "another room's spectator": self._nobody.post(f"/v1/lobbies/{self._elsewhere}/spectators")[
                "token"
            ],
            "operator": self._operator.token,
            "signed with another key": issue_token(Settings("", "", "another key", ""), as_host)[0],
            "unsigned": jwt.encode(claims, None, "none"),
            "altered": f"{host.token.rpartition('.')[0]}.{self.people['stranger'].token.rpartition('.')[2]}",
            "claiming to be the operator": jwt.encode({**claims, "role": "operator"}, "k" * 32),
            "operator's token cut short": self._operator.token[:-1],
            "expired host": issue_token(settings, as_host, a_moment_ago)[0],
            "expired spectator": issue_token(settings, Caller("spectator", room=code), a_moment_ago)[0],
        }


@pytest.fixture(scope="module")
def club(stack):
    return Club(stack)


def test_the_table_has_every_route_and_no_other():
    declared = served_routes().keys()
    assert declared == RULES.keys()


@pytest.mark.parametrize("route", RULES)
def test_only_those_in_the_table_are_let_in(stack, club, api, operator, route):
    if route == "DELETE /v1/guests/me":
        club = Club(stack)
    rule, (method, pattern) = RULES[route], route.split()
    recording = {"match": sheet(), "log": [WHISTLE, {"id": "end", "type": "full_time", "at": 5400}]}
    bystander = club.people["bystander"].id
    facts = {"match_id": club.match.id, "bystander": bystander, "recording": recording}
    codes = club.under_way.get(pattern.split("/")[2])
    if "own-matches/<id>" in pattern:
        named = club.people["host"].post("/v1/own-matches", TEAMS)["id"]
        codes = [club.room(match_id=named)]
        facts["code"] = codes[0]
    elif "clubs/<code>" in pattern:
        codes, named = [club.founded()], bystander
        if "rounds/<id>" in pattern:
            named = add_round(club.people["host"], codes[0], match_id=club.match.id).rpartition("/")[2]
    elif "matches/<id>" in pattern:
        named = Match(operator).id
    elif "recordings/<id>" in pattern:
        named = operator.post("/v1/recordings", recording)["id"]
    else:
        named = bystander

    def ask(caller, token, path):
        body = rule.body(SimpleNamespace(caller=caller, **facts)) if callable(rule.body) else rule.body
        reply = api.as_(token).request(method, path, body, preload_content=False)
        try:
            return reply.status, reply.json()["code"] if reply.status >= 400 else None
        finally:
            reply.close()
            reply.release_conn()

    for code in codes or [club.room("bystander")]:
        path = re.sub(r"<\w+>", "1", pattern.replace("<code>", code).replace("<id>", named))
        tokens = club.tokens(code, "clubs" if "clubs/<code>" in pattern else "lobbies")
        assert tokens.keys() == ANYBODY
        # The host comes after the member, and both after the refused: what they do may change who is who.
        for caller in sorted(tokens, key=lambda caller: caller in rule.allowed):
            status, problem = eventually(
                lambda caller=caller, path=path, token=tokens[caller]: _unless_busy(ask(caller, token, path))
            )
            if caller in rule.allowed:
                assert status < 300 or status == 409 or (status, problem) == (404, rule.missing), caller
            elif caller in WITHOUT_A_VALID_TOKEN:
                why = "token_expired" if caller.startswith("expired") else "unauthenticated"
                assert (status, problem) == (401, why), caller
            else:
                assert status == 403, caller
    if route == "POST /v1/recordings":
        operator.delete(f"/v1/recordings/{recording['match']['id']}")


def _unless_busy(answer):
    return answer[0] != 503 and answer
