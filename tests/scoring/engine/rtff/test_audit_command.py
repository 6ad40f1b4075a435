"""`rtff audit`, on the worked examples and on records that are saved oddly, forged or broken."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rtff_cli.main import main
from rtff_scoring.engine.rtff import write_record
from tests.scoring.engine.rtff import naive
from tests.scoring.engine.rtff.live import LiveGame
from tests.scoring.engine.rtff.story import Story

EXAMPLES = sorted(Path(__file__).with_name("examples").glob("*.json"))


def run(*arguments, given=None):
    return CliRunner().invoke(main, ["audit", *map(str, arguments)], input=given, catch_exceptions=False)


def audited(record):
    result = run("-", "--json", given=json.dumps(record))
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def a_goal():
    return json.loads(json.dumps(Story().at(5).does("h9", "goal").record))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_worked_example(path):
    record = json.loads(path.read_text())
    assert audited(record) == record["expected"] == naive.score(record)


def test_each_record_gets_a_line_in_order_and_a_bad_one_stops_no_other(tmp_path):
    result = run(EXAMPLES[0], tmp_path / "missing.json", EXAMPLES[1], "--json")
    first, missing, second = map(json.loads, result.stdout.splitlines())
    assert [first, second] == [json.loads(each.read_text())["expected"] for each in EXAMPLES[:2]]
    assert "missing.json: cannot be read" in missing["error"]
    assert result.exit_code == 1


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: gzip.compress(text.encode()),
    ],
    ids=["bom", "utf-16", "crlf", "gzip"],
)
def test_how_a_record_was_saved_makes_no_difference(save):
    result = run("-", "--json", given=save(json.dumps(a_goal(), indent=1)))
    assert json.loads(result.stdout)["totals"] == {"A": 40, "B": 0}


def test_unknown_keys_are_ignored_at_every_level():
    record = a_goal()
    for part in (record, record["match"], record["match"]["home"], *record["managers"], *record["log"]):
        part["remark"] = {"any": ["thing"]}
    assert audited(record)["totals"] == {"A": 40, "B": 0}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda record: record.update(format=2), "at $.format"),
        (lambda record: record.update(game="chess"), "at $.game"),
        (lambda record: record.update(rules_version=99), "Unknown rules_version 99"),
        (lambda record: record.update(rules_version=True), "Unknown rules_version True"),
        (lambda record: record.update(rules_version=[1]), "at $.rules_version"),
        (lambda record: record.update(house_rules={"worth": {"goal": 101}}), "at $.house_rules.worth.goal"),
        (lambda record: record.update(house_rules={"subs": 1}), "at $.house_rules.subs"),
        (lambda record: record.update(house_rules="classic"), "got 'classic', at $.house_rules"),
        (lambda record: record.pop("log"), "missing required field log"),
        (lambda record: record["log"][2].update(type="streaker"), "'streaker', at $.log[2].type"),
        (lambda record: record["log"][2].update(action="nutmeg"), "'nutmeg', at $.log[2].action"),
        (lambda record: record["log"][2].update(at="5"), "got str, at $.log[2].at"),
        (lambda record: record["log"][1].update(at=9), "got 5, at $.log[2].at"),
        (lambda record: record["log"][2].update(at=10**9), "at $.log[2].at"),
        (lambda record: record["log"][0]["squads"].update(Z=[]), "'Z' is not in $.managers"),
        (lambda record: record["log"][0]["squads"].update(B=["x"]), "'x' is not in $.match"),
        (lambda record: record["log"][0]["squads"].update(B=["h9"]), "'h9' is listed twice"),
        (lambda record: record["managers"].append({"id": "A"}), "'A' is listed twice"),
        (lambda record: record.update(managers=[{"id": str(n)} for n in range(12)]), "at most 11 managers"),
        (lambda record: record["log"].extend(record["log"][-1:] * 100_000), "at most 100000 entries"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(spoil, message):
    record = a_goal()
    spoil(record)
    result = run("-", given=json.dumps(record))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    "data",
    [b"", b"hello", b"[1]", b"<a/>", b'{"format": 1, "ma', b"[" * 100_000, gzip.compress(b"{}" * 99)[:20]],
    ids=["empty", "text", "numbers", "xml", "truncated", "nested", "truncated gzip"],
)
def test_a_file_that_is_no_record_gets_one_line(data):
    result = run("-", given=data)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: standard input")
    assert result.stderr.count("\n") == 1


def test_the_table_shows_names_as_text_and_explains_refusals():
    record = Story().does("h9", "goal").plays("B", "jinx", "a9").record
    record["managers"][0]["name"] = "[red]Ann\x1b[2J"
    shown = run("-", given=json.dumps(record)).stdout
    assert "[red]Ann\ufffd[2J" in shown
    assert "Home 1-0 Away (unfinished)" in shown
    assert "Refused: entry 4, Bo's jinx: bad_target." in shown


def test_the_table_states_the_house_rules():
    story = Story(worth={"goal": 60}, cards_out=["jinx"], effects_out=["shift"], sub_cost=0, squad_size=2)
    assert (
        "House rules: goal is worth 60; cards out: jinx; effects out: shift; a sub costs 0; squads of 2."
        in run("-", given=json.dumps(story.record)).stdout
    )
    assert "House rules" not in run("-", given=json.dumps(a_goal())).stdout


def first(record, **fields):
    return next(entry for entry in record["log"] if fields.items() <= entry.items())


def other_effect(record):
    played = first(record, card="chaos_card")
    played["effect"] = "jinx" if played["effect"] != "jinx" else "ice_block"


@pytest.fixture(scope="module")
def seeded_record():
    games = (LiveGame(number) for number in range(100))
    records = (write_record(g.match, {m: m for m in g.managers}, g.seed, g.commands) for g in games)
    return json.dumps(next(each for each in records if '"effect"' in json.dumps(each)))


@pytest.mark.parametrize(
    "forge",
    [
        lambda record: record.update(seed="another"),
        lambda record: record.update(seed_hash="0" * 64),
        lambda record: first(record, type="cards_dealt")["cards"].append("multiplier"),
        lambda record: record["log"].remove(first(record, type="cards_dealt")),
        other_effect,
    ],
    ids=["seed", "hash", "extra card", "missing deal", "chaos draw"],
)
def test_a_forged_draw_is_noticed_yet_scored(seeded_record, forge):
    record = json.loads(seeded_record)
    assert audited(record)["deals_ok"] is True
    forge(record)
    assert audited(record) == naive.score(record) | {"deals_ok": False}


@pytest.mark.parametrize(
    ("settings", "shown"),
    [({"PYTHONUTF8": "0"}, "Đorđević".encode()), ({"PYTHONIOENCODING": "latin-1"}, b"?or?evi?")],
)
def test_the_table_is_printed_in_a_locale_that_cannot_spell_a_name(settings, shown):
    record = a_goal()
    record["managers"][0]["name"] = "Đorđević"
    done = subprocess.run(
        [sys.executable, "-m", "rtff_cli", "audit", "-"],
        input=json.dumps(record, ensure_ascii=False).encode(),
        env=os.environ | {"LC_ALL": "C"} | settings,
        capture_output=True,
        check=True,
    )
    assert shown in done.stdout
