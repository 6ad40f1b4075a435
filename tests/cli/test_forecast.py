import gzip
import json
import lzma

import pytest
from click.testing import CliRunner

from rtff_cli.main import main
from tests.scoring.engine.rtff.story import Story


def record(scorer="h9", at=1000):
    story = Story().at(300).does("h6", "pass", "pass").at(at).does(scorer, "goal")
    return story.half_time().at(5500).event("full_time").record


def text(*records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def run(data, *flags):
    return CliRunner().invoke(main, ["forecast", "-", *flags], input=data)


def forecasts(*records):
    result = run(text(*records), "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_expected_comes_from_earlier_lines_and_never_from_the_lines_own_log():
    first, second = forecasts(record(), record())
    assert len(first["expected"]) == 22
    assert first["expected"]["h9"] == first["expected"]["h10"]
    assert second["expected"]["h9"] > second["expected"]["h10"]
    assert forecasts(record(), record("a9"))[1]["expected"] == second["expected"]


def test_a_chance_knows_only_what_came_before_its_time():
    mine, theirs = (forecasts(record(scorer, at=900))[0]["chances"] for scorer in ("h9", "a9"))
    assert [each["at"] for each in mine] == [0, 900, 1800, 2700, 3600, 4500, 5400]
    assert mine[:2] == theirs[:2]
    assert mine[2]["managers"]["A"] > 0.5 > theirs[2]["managers"]["A"]


def test_the_squads_count_from_the_start():
    story = Story(begin=False).entry("draft_locked", squads={"A": ["h6", "h7"], "B": ["a1"]})
    assert forecasts(story.record)[0]["chances"][0]["managers"]["A"] > 0.9


def test_a_log_may_stop_early_or_have_no_managers():
    whole = record()
    cut, empty = whole | {"log": whole["log"][:5]}, whole | {"log": []}
    assert forecasts(cut)[0]["chances"] == forecasts(whole)[0]["chances"][:2]
    assert forecasts(empty)[0]["chances"] == [{"at": 0, "managers": {"A": 0.5, "B": 0.5}}]
    assert forecasts(empty | {"managers": []})[0]["chances"] == []


def test_each_record_is_priced_by_its_own_house_rules():
    plain, no_passes = (
        forecasts(record() | rules)[0] for rules in ({}, {"house_rules": {"worth": {"pass": 0}}})
    )
    assert plain["expected"]["h6"] - no_passes["expected"]["h6"] == pytest.approx(42)


@pytest.mark.parametrize(
    "saved",
    [
        lambda lines: lzma.compress(lines.encode()),
        lambda lines: gzip.compress(lines.encode()),
        lambda lines: lines.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda lines: lines.encode("utf-16"),
        lambda lines: lines.rstrip().encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    lines = text(record(), record()).replace('"h6"', '"hé"')
    assert run(saved(lines), "--json").stdout == run(lines.encode(), "--json").stdout != ""


def test_a_bad_line_is_named_and_the_rest_are_forecast():
    backwards = record()
    backwards["log"][-1]["at"] = 1
    result = run(text(record()) + "oops\n" + text({"format": 1}, backwards, record()), "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [each["error"].split(":")[0] for each in lines[1:4]] == [
        f"standard input, line {n}" for n in (2, 3, 4)
    ]
    assert [lines[0], lines[4]] == forecasts(record(), record())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (lzma.compress(text(record()).encode())[:-30], "truncated"),
        (json.dumps(record(), indent=2).encode(), "one line"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    result = run(data, "--json")
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_without_json_it_lists_footballers_and_managers_by_name():
    printed = run(text(record())).stdout
    assert printed.startswith("Home v Away\n")
    assert "MF  Home 6\n" in printed
    assert "90'  Ann 100%, Bo 0%" in printed
