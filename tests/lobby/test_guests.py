import pytest

from tests.support.people import gather, guest, outcome, race, refusal


def test_a_renewed_token_is_the_same_guest(api):
    ann = guest(api, "  Ann\u200b ")
    renewed = api.as_(ann.post("/v1/guests/me/tokens")["token"])
    assert renewed.get("/v1/guests/me") == {"id": ann.id, "name": "Ann"}
    renewed.patch("/v1/guests/me", {"name": "Annie"})
    assert ann.get("/v1/guests/me")["name"] == "Annie"


@pytest.mark.parametrize("name", ["", " ", "\u200b\u3164", "x" * 41, "a\0b", None, 7, ["Ann"]])
def test_a_name_must_be_visible_text(api, name):
    assert refusal(api.post, "/v1/guests", {"name": name}) == (422, "malformed")


def test_a_seat_moves_to_one_other_device(api, fixture_id):
    code, (ann,) = gather(api, 1, match_id=fixture_id)
    replaced = ann.post("/v1/guests/me/transfers")
    offer = ann.post("/v1/guests/me/transfers", {"room": code.lower()})
    assert offer["url"] == f"{api.url}/seat#{offer['code']}"
    assert refusal(api.post, "/v1/guests/transfers", {"code": replaced["code"]}) == (404, "unknown_code")

    typed = {"code": f"{offer['code'][:4]}-{offer['code'][4:]} ".lower()}
    replies = race(*[lambda: api.request("POST", "/v1/guests/transfers", typed)] * 4)

    assert sorted(map(outcome, replies)) == ["ok", *["unknown_code"] * 3]
    session = next(each for each in replies if each.status == 201).json()
    assert session["room"] == code
    new_phone = api.as_(session["token"])
    room = new_phone.get(f"/v1/lobbies/{code}")
    assert room["you"] == room["host"] == ann.id


def test_my_games_come_newest_first_in_pages(api, fixture_id):
    ann = guest(api, "Ann")
    codes = [ann.post("/v1/lobbies", {"match_id": fixture_id})["code"] for _ in range(22)]
    ann.delete(f"/v1/lobbies/{codes.pop(3)}/members/me")
    assert len(ann.get("/v1/guests/me/games")["items"]) == 20
    assert [room["code"] for room in ann.items("/v1/guests/me/games")] == codes[::-1]
    assert refusal(ann.get, "/v1/guests/me/games?cursor=soon") == (422, "malformed")
