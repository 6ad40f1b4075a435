from tests.support.people import gather, refusal

MUTES = "/v1/guests/me/mutes"


def test_a_guest_stops_hearing_somebody_whom_everybody_else_still_hears(api, fixture_id):
    code, (ann, bo, cy) = gather(api, 3, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"

    def from_bo(reader):
        return [each["kind"] for each in reader.get(path)["news"] if each.get("member") == bo.id]

    for _ in range(2):
        cy.put(f"{MUTES}/{bo.id}")
    bo.post(f"{path}/messages", {"text": "Hello"})
    bo.post(f"{path}/reactions", {"emoji": "⚽"})
    assert (from_bo(cy), from_bo(ann)) == (["joined"], ["joined", "chat", "reaction"])
    assert (cy.get(MUTES)["items"], bo.get(MUTES)["items"]) == ([{"id": bo.id, "name": "Bo"}], [])

    cy.delete(f"{MUTES}/{bo.id}")
    assert from_bo(cy) == from_bo(ann)
    assert refusal(cy.put, f"{MUTES}/{cy.id}") == (409, "cannot_mute")
    assert refusal(cy.put, f"{MUTES}/nobody") == (404, "not_found")
