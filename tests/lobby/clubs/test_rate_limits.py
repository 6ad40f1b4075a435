"""The limits as they ship. The shared stack has them off."""


def test_a_pub_that_types_its_clubs_code_is_not_taken_for_a_guesser(lobby_service):
    client = lobby_service.service.api_app(lobby_service.runtime).test_client()
    ann = {"Authorization": f"Bearer {client.post('/v1/guests', json={'name': 'Ann'}).json['token']}"}
    code = client.post("/v1/clubs", json={"name": "The Anchor"}, headers=ann).json["code"]
    assert {client.get(f"/v1/lobbies/{code}/preview").json["code"] for _ in range(30)} == {"club_code"}

    assert 429 in [client.get("/v1/clubs/AAAAAA/preview").status_code for _ in range(25)]
    for place in ("lobbies", "clubs"):
        assert client.get(f"/v1/{place}/{code}/preview").status_code == 429
    assert client.get(f"/v1/clubs/{code}/preview", headers=ann).status_code == 200
