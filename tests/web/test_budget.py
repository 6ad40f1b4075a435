"""What a phone with an empty cache fetches to show any first screen."""

import gzip
import re

import pytest

from tests.support.clubs import found_club
from tests.support.waiting import eventually
from tests.web.football import FootballRoom
from tests.web.games import PushedMatch, Table, own_match

BUDGET = 60_000
# As the front door compresses. Each file is counted by itself, as it is sent.
GZIP_LEVEL = 5


@pytest.fixture
def match(operator):
    return PushedMatch(operator)


@pytest.fixture
def table(api, match):
    return Table(api, match.id, "Ann", "Bo", house_rules={"sub_cost": 0})


@pytest.fixture
def fits(phone):
    def check(path, shown, session=None):
        visitor = phone().sign_in(session) if session else phone()
        replies = []
        visitor.context.on("response", lambda reply: replies.append(reply))
        visitor.open(path).page.locator(shown).first.wait_for()
        visitor.page.evaluate("() => new Promise(requestIdleCallback)")
        files = {each.url: each.body() for each in replies if re.search(r"\.(js|css)$", each.url)}
        assert {f"{visitor.url}/app.js", f"{visitor.url}/css/base.css"} <= set(files)
        size = sum(len(gzip.compress(body, GZIP_LEVEL)) for body in files.values())
        print(f"{shown}: {size} bytes in {len(files)} files")
        assert size <= BUDGET, " ".join(sorted(each.removeprefix(visitor.url) for each in files))

    return check


def test_home(fits):
    fits("/", ".hero")


def test_a_clubs_invitation_and_its_page(fits, api):
    code, (ann,) = found_club(api, 1)
    fits(f"/c/{code}", ".invited")
    fits(f"/c/{code}", ".club-page h2", {"id": ann.id, "name": ann.name, "token": ann.token})


def test_a_join_link_the_room_and_the_draft(fits, table):
    fits(f"/j/{table.code}", ".invited ~ .house-rules")
    fits(f"/j/{table.code}", ".lobby .house-rules", table.sessions[0])
    table.start()
    fits(f"/j/{table.code}", ".spot", table.sessions[0])


def test_a_live_game_and_its_result_on_a_phone_and_a_tv(fits, table, match):
    table.start().draft(["h9", "h10"], ["a9", "a10"])
    match.kick_off()
    fits(f"/j/{table.code}", ".hand .card", table.sessions[0])
    fits(f"/tv/{table.code}", ".tv .standings")
    match.send("full_time")
    fits(f"/j/{table.code}", ".podium", table.sessions[0])
    fits(f"/tv/{table.code}", ".tv .podium")


def test_the_pad_and_the_result_of_a_match_that_its_room_scores(fits, api):
    table = Table(api, own_match, "Ann", "Bo").start()
    view = table.host.get(f"/v1/drafts/{table.code}")
    ids = [each["id"] for each in view["footballers"]]
    table.draft(ids[:2], ids[2:4])
    fits(f"/j/{table.code}", ".keys", table.sessions[0])
    match_id = table.host.get(f"/v1/lobbies/{table.code}")["match"]["id"]
    table.host.post(f"/v1/own-matches/{match_id}/events", {"events": [{"type": "abandoned"}]})
    eventually(lambda: table.game()["status"] == "abandoned")
    fits(f"/j/{table.code}", ".over > .item", table.sessions[0])


def test_a_star_draft_and_a_duel_on_a_phone_and_a_tv(fits, api):
    room = FootballRoom(api, "Ann", "Bo").start()
    fits(f"/j/{room.code}", ".stars", room.sessions[0])
    room.draft_stars()
    fits(f"/j/{room.code}", ".duel", room.sessions[0])
    fits(f"/tv/{room.code}", ".tv .duel")
