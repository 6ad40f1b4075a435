from tests.support.people import gather, refusal

REPORTS = "/v1/operator/lobby/reports"


def test_a_report_outlives_its_message_and_the_operator_upholds_or_dismisses_it(api, operator, fixture_id):
    code, (ann, bo) = gather(api, 2, match_id=fixture_id, bots=1)
    path = f"/v1/lobbies/{code}"
    spectator = api.as_(api.post(f"{path}/spectators")["token"])
    rude, regretted = (bo.post(f"{path}/messages", {"text": text})["seq"] for text in ("Rude", "Oops"))
    for reporter in (ann, ann, spectator):
        reporter.post(f"{path}/messages/{rude}/reports", {"reason": " Abuse "})
    ann.post(f"{path}/messages/{regretted}/reports")
    bo.delete(f"{path}/messages/{regretted}")
    bot_joined = next(each["seq"] for each in ann.get(path)["news"] if "a bot" in each["text"])
    assert refusal(ann.post, f"{path}/messages/{bot_joined}/reports") == (404, "unknown_message")

    def waiting():
        return [each for each in operator.items(REPORTS) if each["code"] == code]

    first, _, last = reports = waiting()
    assert [(each["name"], each["text"], each["reporter"], each["reason"]) for each in reports] == [
        ("Bo", "Rude", "Ann", "Abuse"),
        ("Bo", "Rude", None, "Abuse"),
        ("Bo", "Oops", "Ann", None),
    ]
    operator.post(f"{REPORTS}/{first['number']}/uphold")
    assert [each for each in ann.get(path)["news"] if each["kind"] == "chat"] == []
    assert waiting() == [last]
    operator.delete(f"{REPORTS}/{last['number']}")
    assert (waiting(), refusal(operator.delete, f"{REPORTS}/{last['number']}")) == ([], (404, "not_found"))
