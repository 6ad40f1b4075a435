import msgspec
import pytest

from rtff_scoring.engine.rtff import ruleset_for
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.forecast.form import Form
from rtff_scoring.forecast.performance import performance_of
from rtff_shared.match_log import Sheet
from tests.scoring.engine.rtff.story import SHEET, Story


def performance(story):
    return performance_of(audit(read_record(story.record)).game.match)


def places(story):
    done = performance(story)
    return {each.footballer.split()[0]: each.counts for each in done.home.places + done.away.places}


def expected(stories=(), sheet=SHEET, **house_rules):
    outlook = Form(map(performance, stories)).outlook(msgspec.convert(sheet, Sheet))
    return outlook.expected(ruleset_for(1, house_rules))


def with_h6(**changes):
    team = [each | changes if each["id"] == "h6" else each for each in SHEET["home"]["footballers"]]
    return SHEET | {"home": {"name": "Home", "footballers": team}}


def busy_match():
    story = Story().does("h6", *["pass"] * 90).does("h7", *["pass"] * 30).does("h8", *["tackle"] * 9)
    return story.at(5700).event("full_time")


def test_a_place_has_its_substitutes_actions_and_nothing_that_was_taken_back():
    story = (
        Story().does("h6", "pass", "goal").retract("goal").replace("h6", "h14").does("h14", "pass", "foul")
    )
    assert places(story)["h6"] == {"pass": 2, "foul": 1}


def test_a_changed_line_up_gives_the_place_to_who_started():
    found = places(Story().replace("h6", "h14", line_up_change=True).does("h14", "pass"))
    assert (found["h14"], "h6" in found, len(found)) == ({"pass": 1}, False, 22)


def test_a_log_that_stops_early_counts_for_the_time_that_it_covers():
    assert performance(Story().at(1440).does("h6", "pass")).length == 0.25
    assert expected([Story(), Story().at(900).event("clock")]) == expected()


def test_with_nothing_known_a_position_has_one_figure_and_keepers_the_lowest():
    points = expected()
    assert points["h6"] == points["a7"] > points["h1"] == points["a1"] > 20


def test_a_season_average_moves_the_prior():
    points = expected(sheet=with_h6(rating=7.5))
    assert points["h6"] > 1.15 * points["h7"]


def test_form_is_priced_by_the_house_rules():
    matches = [busy_match()] * 5
    plain, tackles = expected(matches), expected(matches, worth={"pass": 0, "tackle": 20})
    assert plain["h6"] > plain["h7"]
    assert tackles["h8"] > tackles["h6"]
    assert expected(matches, effects_out=["shift"])["h8"] < plain["h8"]


def test_one_match_is_believed_less_than_many():
    gaps = [(points := expected([busy_match()] * count))["h6"] / points["h7"] for count in (1, 10)]
    assert 1 < gaps[0] < gaps[1] < 3


def test_form_belongs_to_an_id_with_a_surname():
    matches = [busy_match()] * 5
    own = expected(matches)["h6"]
    assert expected(matches, with_h6(name="H. 6"))["h6"] == pytest.approx(own)
    assert expected(matches, with_h6(name="Somebody Else"))["h6"] < own / 1.5
