"""The examples in docs/providers.md."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

from rtff_feed_ingest.providers import registry
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.checks import assert_sound, big_moments

PAGE = Path(__file__).parents[3] / "docs" / "providers.md"


def example(heading):
    return re.search(rf"^## {heading}\n.*?^```\w+\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)[1]


def test_one_module_adds_a_provider(read, monkeypatch):
    module = ModuleType("acme")
    exec(example("Adding a provider"), vars(module))
    monkeypatch.setitem(sys.modules, "acme", module)
    monkeypatch.setattr(registry, "PROVIDER_MODULES", (*registry.PROVIDER_MODULES, "acme"))

    def squad(team):
        return [
            {"id": str(each), "name": invented.name(each), "role": "MF", "starts": invented.starts(each)}
            for each in invented.squad(team)
        ]

    game = {
        "acme_id": "7",
        "title": "Harbour v Moor",
        "sides": [{"name": name, "squad": squad(team)} for team, name in invented.TEAMS.items()],
        "halves": [2700, 2800],
        "plays": [{"half": 2, "second": 60, "who": "110", "what": "score"}],
    }
    recording = read({"game": game})
    assert_sound(recording)
    assert big_moments(recording) == [("110", "goal")]


def test_curl_pushes_a_match(stack, operator):
    env = os.environ | {
        "RTFF_URL": stack.url,
        "RTFF_OPERATOR_TOKEN": stack.operator_token,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
    }
    subprocess.run(["sh", "-euc", example("Pushing a match")], env=env, check=True, timeout=100)
    match = operator.get("/v1/matches/simulated-1")
    operator.post("/v1/operator/matches/simulated-1/abandon")
    assert (match["status"], match["home"]["goals"]) == ("live", 1)
