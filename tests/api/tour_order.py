"""The part of the tour in which a host, a guest and the operator keep order in a room."""

from tests.support.people import Match, gather

REPORTS = "/v1/operator/lobby/reports"


def order(api, operator):
    code, (ann, bo, cy) = gather(api, 3, match_id=Match(operator).id)
    path, found = f"/v1/lobbies/{code}", f"/v1/operator/lobby/rooms/{code}"
    said = [f"{path}/messages/{bo.post(f'{path}/messages', {'text': text})['seq']}" for text in "ab"]
    for message in said:
        cy.post(f"{message}/reports", {"reason": "Rude"})
    ann.delete(said[0])
    first, second = (each["number"] for each in operator.items(REPORTS) if each["code"] == code)
    operator.delete(f"{REPORTS}/{first}")
    operator.post(f"{REPORTS}/{second}/uphold")
    for ruling in ("/v1/guests/me/mutes", f"{path}/mutes", f"{path}/bans"):
        ann.put(f"{ruling}/{bo.id}")
        ann.get("/v1/guests/me/mutes")
        operator.get(found)
        ann.delete(f"{ruling}/{bo.id}")
    ann.put(f"{path}/spectators", {"access": "chat"})
    bo.post(f"{path}/messages", {"text": "From the stand"})
    operator.put(f"{found}/host", {"id": cy.id})
    operator.post(f"{found}/close")
