"""What every route gets without asking: problems, validation, tokens, ETags and CORS."""

import json
from datetime import timedelta

import pytest

from rtff_shared.tokens import Caller, issue_token
from tests.shared.conftest import ALLOWED_ORIGIN


def refusal(response):
    assert response.headers["Content-Type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == response.status
    return response.status, problem["code"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not JSON"),
        (b'{"text": "\xff"}', "not JSON"),
        (b'{"text": "\\ud800"}', "not JSON"),
        (b'{"pause": NaN}', "not JSON"),
        (b'{"amount": 1e999}', "not JSON"),
        ('{"amount": 1}'.encode("utf-16"), "not JSON"),
        (b'{"text": "a\\u0000"}', "NUL"),
        (b'{"a\\u0000": 1}', "NUL"),
        (b"[]", "object"),
        (b"null", "object"),
        (b'{"x":' * 17 + b"1" + b"}" * 17, "nested 16 deep"),
        (b"[" * 60_000, "nested 16 deep"),
        (b'{"amount": "5"}', "amount: Must be a number"),
        (b'{"amount": true}', "amount: Must be a number"),
        (b'{"amount": 5.5}', "amount: Must be a whole number"),
        (b'{"amount": null}', "amount: Field may not be null"),
        (b'{"pause": 1' + b"0" * 400 + b"}", "pause"),
        (b'{"style": {"bold": "no"}}', "style.bold: Must be true or false"),
        (b'{"rules": {"mots": 5}}', "rules.mots: Unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause_and_changes_nothing(guest, path, body, cause):
    response = guest.request("POST", f"{path}/entries", body)
    assert refusal(response) == (422, "malformed")
    assert cause in response.json()["detail"]
    assert guest.get(path)["seq"] == 0


@pytest.mark.parametrize(
    "body", [None, b" \r\n", b'\xef\xbb\xbf{"amount": 1}', {"amount": 1.0}, {"new": 1, "style": {"new": 1}}]
)
def test_harmless_differences_in_a_body_are_forgiven(guest, path, body):
    assert guest.post(f"{path}/entries", body) == {"seq": 1, "total": 1}


@pytest.mark.parametrize("media_type", ["text/plain", "application/x-www-form-urlencoded"])
def test_a_body_is_json_whatever_its_content_type_says(guest, path, media_type):
    response = guest.request(
        "POST", f"{path}/entries", b'{"amount": 7}', headers={"Content-Type": media_type}
    )
    assert response.json() == {"seq": 1, "total": 7}


def test_a_body_may_be_64_kib_however_it_is_sent(guest, path):
    padding = 64 * 1024 - len(json.dumps({"text": ""}))
    fits, too_big = (json.dumps({"text": "x" * size}).encode() for size in (padding, padding + 1))
    assert guest.request("POST", f"{path}/entries", fits).status == 200
    assert refusal(guest.request("POST", f"{path}/entries", too_big)) == (413, "too_large")
    assert refusal(guest.request("POST", f"{path}/entries", too_big, chunked=True)) == (413, "too_large")


@pytest.mark.parametrize("target", ["/echo?text=%00", "{}?since=%FF", "{}?since=-1", "{}?since=%D9%A3"])
def test_a_bad_query_is_malformed(guest, path, target):
    assert refusal(guest.request("GET", target.format(path))) == (422, "malformed")


def test_errors_of_http_itself_are_problems_too(guest):
    assert refusal(guest.request("GET", "/nowhere")) == (404, "not_found")
    assert refusal(guest.request("GET", "/tallies/A%00")) == (404, "not_found")
    wrong_method = guest.request("PUT", "/tallies")
    assert refusal(wrong_method) == (405, "method_not_allowed")
    assert wrong_method.headers["Allow"] == "OPTIONS, POST"


def test_a_fault_gives_the_request_id_and_nothing_of_the_server(nobody):
    response = nobody.request("GET", "/fault", headers={"X-Request-Id": "abc-1"})
    assert refusal(response) == (500, "internal")
    assert "abc-1" in response.json()["detail"]
    assert b"secret" not in response.data


def test_a_refused_write_is_rolled_back(guest, path):
    assert refusal(guest.request("POST", f"{path}/entries", {"amount": 101})) == (409, "full")
    assert guest.get(path)["total"] == 0


def test_codes_forgive_case_spaces_and_hyphens(guest, path):
    code = path.rpartition("/")[2]
    assert guest.get(f"/tallies/%20{code[:3].lower()}-{code[3:5]}%E2%80%91{code[5:]}")["code"] == code


def test_a_stale_token_does_not_close_the_routes_that_need_none(nobody, settings_of, path):
    expired = nobody.as_(issue_token(settings_of("lobby"), Caller("guest", "g"), timedelta(seconds=-1))[0])
    response = expired.request("GET", path)
    assert refusal(response) == (401, "token_expired")
    assert response.headers["WWW-Authenticate"] == "Bearer"
    assert expired.get("/echo")["role"] == "nobody"


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer é", "Basic YTpi", "Bearer a.b.c", "Bearer e30.e30."]
)
def test_a_header_that_holds_no_token_of_ours_is_401(nobody, path, header):
    assert refusal(nobody.request("GET", path, headers={"Authorization": header})) == (401, "unauthenticated")


def test_an_etag_holds_until_the_view_changes(guest, path):
    unchanged = {"If-None-Match": guest.request("GET", path).headers["ETag"]}
    again = guest.request("GET", path, headers=unchanged)
    assert (again.status, again.data) == (304, b"")
    assert again.headers["X-Server-Time"].endswith("Z")
    guest.post(f"{path}/entries")
    assert guest.request("GET", path, headers=unchanged).json()["total"] == 1


def test_only_the_listed_origins_get_cors_headers(nobody, path):
    asked = {
        "Origin": ALLOWED_ORIGIN,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "Idempotency-Key",
    }
    preflight = nobody.request("OPTIONS", f"{path}/entries", headers=asked)
    assert preflight.status < 300
    assert preflight.headers["Access-Control-Allow-Origin"] == ALLOWED_ORIGIN
    assert "Idempotency-Key" in preflight.headers["Access-Control-Allow-Headers"]
    refused = nobody.request("GET", path, headers={"Origin": ALLOWED_ORIGIN})
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    other = nobody.request("GET", "/echo", headers={"Origin": f"{ALLOWED_ORIGIN}.evil.example"})
    assert "Access-Control-Allow-Origin" not in other.headers
    assert "Origin" in other.headers["Vary"]
