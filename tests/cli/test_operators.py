"""Operators' own tokens, and rotating the key that signs everybody else's."""

import zipfile
from dataclasses import replace

import msgspec
import pytest

from rtff_cli.backup.manifest import Manifest
from rtff_cli.launcher.folder import DataFolder
from rtff_cli.processes import SERVICES
from rtff_shared.problems import Problem
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, identify, issue_token
from tests.cli.commands import rtff
from tests.support.people import Match, outcome, refusal
from tests.support.waiting import eventually

OPERATORS = "/v1/operator/lobby/operators"
SETTINGS = Settings("", "", "old key", "main token")


def test_an_operators_own_token_is_named_in_the_log_and_can_be_revoked(stack, api, operator):
    on_stack = {"RTFF_URL": stack.url, "RTFF_OPERATOR_TOKEN": stack.operator_token}
    zoe = api.as_(rtff("operators", "add", "Zoë", env=on_stack).stdout.strip())
    max_ = api.as_(operator.post(OPERATORS, {"name": "Max"})["token"])
    assert refusal(operator.post, OPERATORS, {"name": " max"}) == (409, "operator_exists")
    assert refusal(zoe.post, OPERATORS, {"name": "Another"}) == (403, "forbidden")

    match = Match(zoe)
    match.kick_off()
    zoe.post(f"/v1/operator/matches/{match.id}/hold")
    operator.post(f"/v1/operator/matches/{match.id}/resume")
    acts = zoe.get(f"/v1/operator/feed/acts?match={match.id}")["items"]
    assert [(each["act"], each["operator"]) for each in acts] == [("resume", None), ("hold", "Zoë")]

    rtff("operators", "revoke", "zoë", env=on_stack)
    for path in (f"/v1/operator/{service}/status" for service in SERVICES):
        eventually(lambda path=path: outcome(zoe.request("GET", path)) == "token_revoked")
        assert outcome(max_.request("GET", path)) == "ok"
    assert "Zoë" not in [each["name"] for each in operator.get(OPERATORS)["items"]]


def test_an_operators_token_hangs_on_the_main_token_and_not_on_the_signing_key():
    token, _ = issue_token(SETTINGS, Caller("operator", name="Max", device="1"))
    assert identify(replace(SETTINGS, signing_key="new key"), f"Bearer {token}").name == "Max"
    with pytest.raises(Problem, match="unauthenticated"):
        identify(replace(SETTINGS, operator_token="another"), f"Bearer {token}")


def test_a_rotated_keys_tokens_work_until_it_is_dropped(tmp_path, database):
    folder = DataFolder(tmp_path)

    def settings():
        secrets = folder.secrets()
        return replace(
            SETTINGS, signing_key=secrets.signing_key, other_signing_keys=secrets.other_signing_keys
        )

    ann = Caller("guest", id="ann")
    old, _ = issue_token(settings(), ann)
    rtff("rotate-key", "--data", tmp_path)
    new, _ = issue_token(settings(), ann)
    assert identify(settings(), f"Bearer {old}").id == "ann"

    rtff("backup", tmp_path / "backup.zip", "--data", tmp_path, env={"RTFF_DATABASE_URL": database.admin_url})
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        manifest = msgspec.json.decode(backup.read("manifest.json"), type=Manifest)
    assert (manifest.signing_key, *manifest.other_signing_keys) == settings().signing_keys

    rtff("rotate-key", "--drop-old", "--data", tmp_path)
    assert identify(settings(), f"Bearer {new}").id == "ann"
    with pytest.raises(Problem, match="unauthenticated"):
        identify(settings(), f"Bearer {old}")
