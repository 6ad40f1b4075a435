"""The tour's part for recovery codes, devices, export, deletion and operators."""

from tests.support.people import guest


def identity(api, operator):
    ann = guest(api, "Ann")
    assert ann.get("/v1/guests/me/recovery-code") == {"made_at": None}
    code = ann.post("/v1/guests/me/recovery-code")
    phone = api.as_(api.post("/v1/guests/recoveries", code)["token"])
    phone.delete("/v1/guests/me/devices")
    (device,) = phone.get("/v1/guests/me/devices")["items"]
    assert phone.get("/v1/guests/me/export")["name"] == "Ann"
    phone.delete(f"/v1/guests/me/devices/{device['id']}")
    api.as_(api.post("/v1/guests/recoveries", code)["token"]).delete("/v1/guests/me")

    operators = "/v1/operator/lobby/operators"
    added = operator.post(operators, {"name": "Ann"})
    assert [each["id"] for each in operator.get(operators)["items"]] == [added["id"]]
    operator.delete(f"{operators}/{added['id']}")
