"""A match that goes on after full time. `outcome` is A's total, B's total, then each refusal's code."""

import json

import pytest

from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.rtff import Lock, Match, fold, write_record
from rtff_scoring.engine.rtff.audit import BadRecord, audit, read_record
from rtff_scoring.engine.rtff.deals import dealt_cards
from tests.scoring.engine.rtff.live import THE_SHEET, events_of
from tests.scoring.engine.rtff.story import Story

LOCK = Lock(after=0, at=0, squads={"A": ("h9", "h1"), "B": ("a9", "a4")})


def test_clean_sheets_are_reversed_and_awarded_afresh():
    story = Story().plays("A", "double_down", "h1").subs("B", "a4", "a1").at(200).event("full_time")
    assert story.outcome == (10, -6 + 5)
    assert story.event("reopened").outcome == (0, -6)
    assert [(each.action, each.points) for each in story.lines if each.reverses] == [
        ("clean_sheet_full", -10),
        ("clean_sheet_full", -5),
    ]
    assert (story.game.status, story.notices[-1].kind) == ("live", "reopened")
    assert story.at(900).does("h5", "goal").event("full_time").outcome == (5, -6)
    assert story.game.status == "finished"


def test_a_scorer_is_corrected_after_the_whistle():
    story = Story().does("a5", "goal").at(5400).event("full_time").does("a9", "assist").subs("A", "h9", "h5")
    story.event("reopened").retract("goal").does("a9", "goal").event("full_time")
    assert story.outcome == (0, 40, "not_live")


def test_cards_and_waits_run_on_to_their_own_ends():
    story = Story().plays("A", "double_down", "h9").plays("B", "penalty_curse", "h9")
    story.at(200).event("full_time").event("reopened").at(599).does("h9", "assist").at(600).does("h9", "pass")
    assert story.plays("B", "jinx", "h9").outcome == (-5 + 40 + 1, 0, "sabotage_wait")
    assert story.retract("assist").at(900).event("clock").outcome == (-5 + 1, 0, "sabotage_wait")
    assert story.game.waits == {}


def test_only_a_finished_match_is_reopened():
    assert Story().event("abandoned").event("reopened").does("h9", "goal").outcome == (0, 0)
    story = Story().event("full_time").event("reopened").event("reopened")
    assert (story.outcome, story.game.pitch.reopenings) == ((0, 0), 1)


def test_a_record_may_hold_only_so_many():
    story = Story()
    for _ in range(201):
        story.event("full_time").event("reopened")
    with pytest.raises(BadRecord, match="at most 200 reopenings"):
        read_record(story.record)


def reopened_before_the_hour():
    story = Story().at(200).event("full_time").at(9999).event("reopened").half_time().at(3600).event("clock")
    return Match(THE_SHEET, events_of(story.event("full_time").log))


def test_later_draws_use_a_new_seed_that_the_record_holds():
    match = reopened_before_the_hour()
    record = write_record(match, {"A": "Ann", "B": "Bo"}, "first", [LOCK], "reserve")
    (later,) = record["later_seeds"]
    hand = fold(match, ["A", "B"], "first", [LOCK], reserve_seed="reserve").hands["A"]
    assert hand == dealt_cards("first", 1, "A", 2) + dealt_cards(later["seed"], 2, "A", 2)
    assert hand[3:] != dealt_cards("first", 2, "A", 2)
    assert later["seed_hash"] == seed_hash(later["seed"])
    assert "reserve" not in json.dumps(record)
    assert audit(read_record(record)).deals_ok is True


@pytest.mark.parametrize(
    "forge",
    [
        lambda record: record.pop("later_seeds"),
        lambda record: record.update(later_seeds=[{"seed": "another"}]),
        lambda record: record["later_seeds"][0].update(seed_hash="0" * 64),
        lambda record: record["later_seeds"].append({"seed": "first"}),
    ],
    ids=["missing", "another", "hash", "used twice"],
)
def test_a_forged_later_seed_is_noticed(forge):
    record = write_record(reopened_before_the_hour(), {"A": "Ann", "B": "Bo"}, "first", [LOCK], "reserve")
    forge(record)
    assert audit(read_record(record)).deals_ok is False


def test_a_game_with_no_reserve_seed_draws_nothing_from_the_revealed_one():
    with pytest.raises(ValueError, match="needs a reserve_seed"):
        fold(reopened_before_the_hour(), ["A", "B"], "first", [LOCK])
