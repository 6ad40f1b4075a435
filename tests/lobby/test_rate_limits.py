"""The limits as they ship. The shared stack has them off."""

from collections import Counter

import pytest

from rtff_lobby import bot_limits
from rtff_shared import outbox

PUB, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def phone(lobby_service):
    """Makes a guest at an address, and gives the function by which they POST."""
    client = lobby_service.service.api_app(lobby_service.runtime).test_client()

    def make(name, address=PUB):
        headers = {"X-Real-IP": address}
        token = client.post("/v1/guests", json={"name": name}, headers=headers).json["token"]
        headers["Authorization"] = f"Bearer {token}"
        return lambda path, **body: client.post(path, json=body, headers=headers)

    return make


def new_room(post):
    return f"/v1/lobbies/{post('/v1/lobbies', kind='totally-football').json['code']}"


def guess_until_stopped(post):
    statuses = (post("/v1/lobbies/AAAAAA/members").status_code for _ in range(100))
    return next(guesses for guesses, status in enumerate(statuses) if status == 429)


def test_a_pub_shares_an_address_while_a_guesser_in_it_is_stopped(phone):
    guesser = phone("Guesser")
    assert 20 <= guess_until_stopped(guesser) < 25
    joins = Counter()
    for _ in range(10):
        room = new_room(phone("Host"))
        for number in range(10):
            friend = phone(f"Friend {number}")
            assert friend("/v1/lobbies/AAAAAA/members").status_code == 404
            joins[friend(f"{room}/members").status_code] += 1
    assert joins == {200: 100}


def test_a_stopped_guesser_cannot_tell_a_right_code_from_a_wrong_one(phone):
    room, guesser = new_room(phone("Host")), phone("Guesser")
    guess_until_stopped(guesser)
    for route in ("members", "spectators", "start", "rematch", "bots"):
        for path in (room, "/v1/lobbies/AAAAAA"):
            reply = guesser(f"{path}/{route}")
            assert (reply.status_code, int(reply.headers["Retry-After"]) > 0) == (429, True)
    assert guesser("/v1/guests/transfers", code="AAAAAAAA").status_code == 429


def test_new_tokens_buy_no_more_guesses_and_shut_out_nobody_who_is_seated(phone):
    host = phone("Host")
    room = new_room(host)
    guesses = sum(guess_until_stopped(phone("Guesser")) for _ in range(15))
    assert 200 <= guesses < 250
    assert host(f"{room}/members").status_code == 200
    assert phone("Visitor", ELSEWHERE)("/v1/lobbies/AAAAAA/members").status_code == 404


def test_one_person_cannot_flood_the_chat(phone):
    loud, quiet = phone("Loud"), phone("Quiet")
    room = new_room(loud)
    quiet(f"{room}/members")
    statuses = [loud(f"{room}/messages", text="Goal!").status_code for _ in range(25)]
    assert (statuses[:15], 429 in statuses) == ([201] * 15, True)
    assert quiet(f"{room}/messages", text="Shh").status_code == 201


def test_only_so_many_bots_play_for_a_guest_or_an_address(phone, lobby_service, monkeypatch):
    monkeypatch.setattr(outbox, "wait_for_acks", lambda *_: True)
    monkeypatch.setattr(bot_limits, "BY_ADDRESS", 60)

    def league(post):
        room = post("/v1/lobbies", kind="totally-football", format="round_robin", bots=15).json["code"]
        return post(f"/v1/lobbies/{room}/start")

    first, second = phone("First"), phone("Second")
    rooms = [league(first).json["code"] for _ in range(3)]
    assert league(first).json["detail"].startswith("You have 45 bots playing, and the most is 45.")
    assert league(second).status_code == 200
    assert league(second).json["detail"].startswith("This address has 60 bots playing")
    assert league(phone("Third", ELSEWHERE)).status_code == 200
    lobby_service.sql("UPDATE rooms SET status = 'finished' WHERE code = %s", rooms[0])
    assert league(first).status_code == 200
