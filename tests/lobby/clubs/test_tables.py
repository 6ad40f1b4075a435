"""A round's table has no host, so the club's order holds there."""

import pytest

from tests.support.people import Match, outcome, refusal
from tests.support.rounds import add_round
from tests.support.waiting import eventually


@pytest.fixture
def table(club, operator):
    path = add_round(club.ann, club.code, match_id=Match(operator).id)
    for person in (club.ann, club.bo, club.cy):
        person.post(f"{path}/entries")
    club.ann.post(f"{path}/start")
    return club.ann.get(path)["tables"][0]["code"]


def test_the_muted_and_the_banned_say_nothing_and_learn_no_new_invitation(club, table):
    room = f"/v1/lobbies/{table}"
    club.ann.put(f"{club.path}/mutes/{club.bo.id}")
    club.ann.put(f"{club.path}/bans/{club.cy.id}")
    for person in (club.bo, club.cy):
        assert refusal(person.post, f"{room}/messages", {"text": "Boo"}) == (403, "muted")
    club.ann.delete(f"{club.path}/mutes/{club.bo.id}")
    assert club.bo.post(f"{room}/messages", {"text": "Sorry"})["text"] == "Sorry"

    club.ann.post(f"{club.path}/invitation")
    assert club.cy.get(room)["round"]["club"] == club.code


def test_spectators_see_as_much_of_a_table_as_of_its_club(club, table, api):
    room = f"/v1/lobbies/{table}"
    spectator = api.as_(api.post(f"{room}/spectators")["token"])
    club.bo.post(f"{room}/messages", {"text": "Between us"})
    assert "Between us" not in str(spectator.get(room))
    club.ann.put(f"{club.path}/spectators", {"access": "read"})
    assert "Between us" in str(spectator.get(room))

    club.ann.put(f"{club.path}/spectators", {"access": "closed"})
    assert refusal(api.post, f"{room}/spectators") == (403, "closed_to_spectators")
    eventually(lambda: outcome(spectator.request("GET", f"/v1/drafts/{table}")) == "token_revoked")
