"""`rtff demo`, run as its user runs it."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from rtff_cli.launcher.leftovers import MARK
from rtff_scoring.engine.rtff.audit import audit, read_record
from tests.scoring.engine.rtff import naive
from tests.scoring.engine.rtff.story import Story
from tests.support.waiting import eventually

DEMO = [sys.executable, "-m", "rtff_cli", "demo"]


def demo(*arguments, **env):
    command = [*DEMO, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False)


def demo_on(stack, *arguments, **env):
    return demo(*arguments, RTFF_URL=stack.url, RTFF_OPERATOR_TOKEN=stack.operator_token, **env)


def saved(story, folder):
    record = story.record | {"log": [entry for entry in story.log if "id" in entry]}
    path = folder / "match.json"
    path.write_text(json.dumps(record))
    return path


def left_behind(folder):
    processes = psutil.process_iter(["environ"])
    running = [each for each in processes if str(folder) in (each.info["environ"] or {}).get(MARK, "")]
    return running + list(folder.glob("rtff-demo-*"))


@pytest.fixture
def temporary():
    """A place for the demo's own folder, which PostgreSQL's user must be able to reach."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def test_the_world_cup_finals_record_audits_to_the_live_totals(stack, operator, matches):
    done = demo_on(stack, matches / "wyscout" / "2058017", "--json")
    assert done.returncode == 0, done.stderr
    record = json.loads(done.stdout)
    live = operator.get(f"/v1/games/{re.search(r'Game ([A-Z0-9]+)', done.stderr)[1]}")
    summary = audit(read_record(record)).summary()
    assert summary["totals"] == {each["manager"]: each["total"] for each in live["standings"]}
    assert summary == naive.score(record) | {"refused": [], "deals_ok": True}
    assert "France 4-2 Croatia  Full time" in done.stderr
    winner = next(each["name"] for each in record["managers"] if each["id"] == live["winners"][0])
    assert winner in done.stderr.splitlines()[-1]


def test_by_itself_it_plays_a_simulated_match_and_leaves_nothing_behind(temporary):
    done = demo("--json", TMPDIR=str(temporary))
    assert done.returncode == 0, done.stderr
    record = json.loads(done.stdout)
    assert len(record["managers"]) == 4
    assert {"draft_locked", "card_played", "manager_sub", "full_time"} <= {e["type"] for e in record["log"]}
    assert left_behind(temporary) == []


def test_stopped_half_way_it_leaves_nothing_behind(temporary):
    env = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(DEMO, env=env, stderr=subprocess.PIPE, text=True) as running:
        eventually(lambda: len(left_behind(temporary)) > 3, timeout=120, interval=0.3)
        running.terminate()
        assert "Traceback" not in running.stderr.read()
    assert running.returncode == 1
    assert left_behind(temporary) == []


def test_an_abandoned_match_has_no_winner_and_names_stay_text(stack, tmp_path):
    path = saved(Story().at(70).does("h9", "goal").at(200).event("abandoned"), tmp_path)
    path.write_text(path.read_text().replace('"Home 9"', '"[/bold]Nine"'))
    done = demo_on(stack, path, FORCE_COLOR="1")
    assert done.returncode == 0, done.stderr
    assert "GOAL! [/bold]Nine" in done.stdout
    assert "no winner" in done.stdout


def test_a_match_that_cannot_be_played_is_refused_before_anything_starts(tmp_path):
    for arguments, cause in (
        ([tmp_path / "nowhere"], "nowhere"),
        ([saved(Story().does("h9", "goal"), tmp_path)], "played to the end"),
        ([tmp_path, "--game", "totally-football"], "are for RTFF"),
    ):
        done = demo(*arguments)
        assert done.returncode
        assert cause in done.stderr
        assert "Starting" not in done.stderr
