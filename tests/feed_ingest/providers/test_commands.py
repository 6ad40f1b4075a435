"""`rtff feed`, run as an operator runs it."""

import json
import os
import signal
import subprocess

import pytest

from rtff_cli.launcher.child import python_module
from tests.cli.commands import rtff
from tests.feed_ingest.feeds import await_game, log_of
from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.formats import FORMATS
from tests.web.games import Table


@pytest.fixture
def env(stack):
    return {"RTFF_URL": stack.url, "RTFF_OPERATOR_TOKEN": stack.operator_token}


@pytest.fixture
def two_fixtures(tmp_path):
    first, second = ApiFootball.invented(71), ApiFootball.invented(72, eventful=False)
    return invented.write(tmp_path, {"reply": first.reply(first.at("FT", 90), second.at("FT", 90))})


@pytest.fixture
def offered(operator):
    """The recordings that the test has added, which the shared stack then forgets."""
    before = {each["id"] for each in operator.items("/v1/recordings")}

    def added():
        return {each["id"]: each for each in operator.items("/v1/recordings") if each["id"] not in before}

    yield added
    for id in added():
        operator.delete(f"/v1/recordings/{id}")


def test_convert_prints_a_bare_record_that_converts_to_itself(two_fixtures):
    assert "--match ID:\n  71  Harbour v Moor\n  72" in rtff("feed", "convert", two_fixtures, expect=1).stderr
    printed = rtff("feed", "convert", two_fixtures, "--match", 72).stdout
    record = json.loads(printed)
    assert (list(record), record["match"]["id"]) == (["format", "match", "log"], "api-football-72")
    assert rtff("feed", "convert", "/dev/stdin", input=printed).stdout == printed


def test_warnings_stay_out_of_the_record(tmp_path):
    files = invented.wyscout()
    del files["events.json"]["events"][1:3]
    done = rtff("feed", "convert", invented.write(tmp_path, files))
    assert done.stderr == "Warning: Wyscout's events lack 1 of the goals of its home side.\n"
    assert json.loads(done.stdout)["format"] == 1


def test_an_imported_match_is_offered_with_its_credit_and_plays_as_a_replay(
    api, operator, env, offered, tmp_path
):
    done = rtff("feed", "import", invented.write(tmp_path, FORMATS["wyscout"]()), env=env)
    assert done.stdout == "wyscout-7\n"
    assert "CC BY 4.0" in offered()["wyscout-7"]["credit"]

    replay = operator.post("/v1/replays", {"recording": "wyscout-7", "speed": 600})
    table = Table(api, replay["id"], "Ann").start().draft(["110", "210"])
    await_game(table, lambda game: game["at"] > 700)
    lines = table.host.items(f"/v1/games/{table.code}/ledger")
    assert next(each["footballer"] for each in lines if each["action"] == "goal") == "110"


def test_import_takes_every_match_of_a_reply(env, offered, two_fixtures):
    rtff("feed", "import", two_fixtures, "--all", "--credit", "Ours", env=env)
    credits = {id: each["credit"] for id, each in offered().items()}
    assert credits == {"api-football-71": "Ours", "api-football-72": "Ours"}


def test_replay_pushes_a_public_match_to_its_end(operator, env, tmp_path):
    folder = invented.write(tmp_path, FORMATS["opta"]())
    id = rtff("feed", "replay", folder, "--speed", 100_000, "--wait", 0, env=env).stdout.strip()

    match = operator.get(f"/v1/matches/{id}")
    assert (match["status"], match["home"]["goals"], match["away"]["goals"]) == ("finished", 2, 1)
    assert sum(each["type"] == "substitution" for each in log_of(operator, id)) == 2


def test_a_replay_that_is_stopped_abandons_its_match(operator, env, tmp_path):
    command = python_module("rtff_cli", "feed", "replay", str(invented.write(tmp_path, FORMATS["opta"]())))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | env, **pipes) as replay:
        id = replay.stdout.readline().strip()
        listed = [each["id"] for each in operator.items("/v1/matches")]
        replay.send_signal(signal.SIGTERM)
        assert "abandoned" in replay.communicate(timeout=60)[1]
    assert id in listed
    assert operator.get(f"/v1/matches/{id}")["status"] == "abandoned"


def test_a_match_without_an_end_is_not_replayed(env, tmp_path):
    capture = ApiFootball.invented()
    folder = invented.write(tmp_path, {"reply": capture.reply(capture.at("2H", 55))})
    assert "stop before the final whistle" in rtff("feed", "replay", folder, env=env, expect=1).stderr
