"""House rules, from the room's side: setting them, refusing them, and what they do to seats and the draft."""

import pytest

from tests.support.people import Match, finish_draft, gather, guest, problem, refusal, started
from tests.support.waiting import eventually

RULES = {
    "worth": {"goal": 100, "pass": 0, "clean_sheet_full": -100},
    "cards_out": ["jinx"],
    "effects_out": ["shift"],
    "sub_cost": 0,
    "squad_size": 3,
}


def test_everybody_sees_them_and_a_change_replaces_the_whole(api, fixture_id):
    code, (ann, bo) = gather(api, 2, match_id=fixture_id, house_rules=RULES)
    path = f"/v1/lobbies/{code}"
    assert bo.get(path)["house_rules"] == api.get(f"{path}/preview")["house_rules"] == RULES

    def changed(**body):
        room = ann.request("PATCH", path, body).json()
        return room["house_rules"], room["news"][-1]["text"]

    assert changed(pick_seconds=30) == (RULES, "The host has changed the options.")
    assert changed(house_rules={"sub_cost": 9}) == ({"sub_cost": 9}, "The host has changed the house rules.")
    assert changed(house_rules={}) == ({}, "The host has dropped the house rules.")


@pytest.mark.parametrize(
    ("house_rules", "field"),
    [
        (None, ""),
        ([], ""),
        ({"squad": 3}, ".squad"),
        ({"worth": ["goal"]}, ".worth"),
        ({"worth": {"gaol": 1}}, ".worth.gaol"),
        ({"worth": {"own_goal": -5}}, ".worth.own_goal"),
        *(({"worth": {"goal": bad}}, ".worth.goal") for bad in (101, -101, True, 1.5, "5", None, 1e300)),
        ({"cards_out": "jinx"}, ".cards_out"),
        ({"cards_out": {"jinx": 1}}, ".cards_out"),
        ({"cards_out": ["jinx", "joker"]}, ".cards_out.1"),
        ({"effects_out": ["jinx"]}, ".effects_out.0"),
        *(({"sub_cost": bad}, ".sub_cost") for bad in (-1, 51, False)),
        *(({"squad_size": bad}, ".squad_size") for bad in (0, 6, True, 2.5)),
    ],
)
def test_a_bad_value_or_an_unknown_key_is_named(api, fixture_id, house_rules, field):
    reply = guest(api, "Ann").request(
        "POST", "/v1/lobbies", {"match_id": fixture_id, "house_rules": house_rules}
    )
    refused = reply.json()
    assert (reply.status, refused["code"], list(refused["fields"])) == (
        422,
        "malformed",
        [f"house_rules{field}"],
    )
    assert refused["detail"].startswith(f"house_rules{field}: ")


def test_an_unknown_card_is_named(api, fixture_id):
    body = {"match_id": fixture_id, "house_rules": {"cards_out": ["joker"]}}
    assert "'joker' is not one of: double_down" in str(problem(guest(api, "Ann").post, "/v1/lobbies", body))


def test_totally_football_has_none(api):
    ann, body = guest(api, "Ann"), {"kind": "totally-football"}
    assert "has no house rules" in str(
        problem(ann.post, "/v1/lobbies", body | {"house_rules": {"sub_cost": 1}})
    )
    assert ann.post("/v1/lobbies", body)["house_rules"] == {}


@pytest.mark.parametrize(("squad_size", "seats"), [(1, 11), (2, 11), (3, 7), (4, 5), (5, 4)])
def test_bigger_squads_leave_fewer_seats(api, fixture_id, squad_size, seats):
    code, (ann,) = gather(api, 1, match_id=fixture_id, bots=seats - 1, house_rules={"squad_size": squad_size})
    assert ann.get(f"/v1/lobbies/{code}")["seats"] == seats
    assert refusal(guest(api, "Bo").post, f"/v1/lobbies/{code}/members") == (409, "room_full")


def test_a_change_that_would_unseat_somebody_changes_nothing(api, fixture_id):
    code, (ann,) = gather(api, 1, match_id=fixture_id, bots=4, house_rules={"squad_size": 4})
    reply = ann.request("PATCH", f"/v1/lobbies/{code}", {"house_rules": {"squad_size": 5}})
    assert (reply.status, reply.json()["code"]) == (409, "room_full")
    assert ann.get(f"/v1/lobbies/{code}")["house_rules"] == {"squad_size": 4}


@pytest.mark.parametrize("squad_size", [1, 3, 5])
def test_the_snake_has_a_round_for_each_place_in_a_squad(api, fixture_id, squad_size):
    code, (ann, *_) = started(api, 3, match_id=fixture_id, house_rules={"squad_size": squad_size})
    order = ann.get(f"/v1/drafts/{code}")["order"]
    a, b, c = order[:3]
    assert order == [a, b, c, c, b, a, a, b, c, c, b, a, a, b, c][: 3 * squad_size]


@pytest.mark.parametrize(
    ("given", "expected"),
    [({}, {"squad_size": 1}), ({"house_rules": {}}, {}), ({"house_rules": {"sub_cost": 2}}, {"sub_cost": 2})],
)
def test_a_rematch_inherits_them_unless_it_is_given_others(api, operator, fixture_id, given, expected):
    match = Match(operator)
    code, people = started(api, 5, match_id=match.id, house_rules={"squad_size": 1})
    ann, path = people[0], f"/v1/lobbies/{code}"
    finish_draft(people, f"/v1/drafts/{code}")
    match.play()
    eventually(lambda: ann.get(path)["status"] == "finished")

    too_big = {"match_id": fixture_id, "house_rules": {"squad_size": 5}}
    assert refusal(ann.post, f"{path}/rematch", too_big) == (409, "room_full")
    assert ann.post(f"{path}/rematch", {"match_id": fixture_id, **given})["house_rules"] == expected
    assert refusal(people[1].post, f"{path}/rematch", {"house_rules": {"squad_size": 6}}) == (
        422,
        "malformed",
    )
