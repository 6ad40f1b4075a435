import os
import re
import subprocess
from importlib.metadata import version
from pathlib import Path

from rtff_scoring.engine import rtff
from rtff_scoring.engine.totally_football import rulesets

GUIDE = Path(__file__).parents[2] / "docs" / "client-guide.md"


def test_the_curl_session_prints_what_the_guide_says(stack):
    script = "".join(re.findall(r"^```sh\n(.*?)^```", GUIDE.read_text(encoding="utf-8"), re.M | re.S))
    promised = re.findall(r"^# prints (.*)", script, re.M)
    env = os.environ | {"RTFF_URL": stack.url, "no_proxy": "127.0.0.1"}
    done = subprocess.run(["sh", "-euc", script], env=env, capture_output=True, text=True, timeout=200)

    assert promised
    assert (done.stdout.splitlines(), done.stderr, done.returncode) == (promised, "", 0)


def test_the_version_names_every_ruleset_and_the_guides_features_each_of_which_has_its_route(api):
    rows = re.findall(r"^\| `(\w+)` \| `(GET|POST) (\S+)`", GUIDE.read_text(encoding="utf-8"), re.M)
    paths = api.get("/v1/openapi.json")["paths"]

    assert api.get("/v1/version") == {
        "version": version("rtff"),
        "rulesets": {"rtff": sorted(rtff.RULESETS), "totally-football": sorted(rulesets.RULESETS)},
        "features": [feature for feature, _, _ in rows],
    }
    assert [path for _, method, path in rows if method.lower() not in paths.get(path, ())] == []
