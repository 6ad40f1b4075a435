"""The OpenAPI document lists what the games' descriptions let a room choose."""

import jsonschema_rs
import pytest

from rtff_cli.openapi import build_document


@pytest.fixture(scope="module")
def components():
    return build_document()["components"]


@pytest.mark.parametrize("name", ["NewRoom", "RoomChanges", "RoomOptions"])
def test_every_option_is_there_with_its_limits(components, name):
    members = components["schemas"][name]["properties"]
    assert {"traits", "always_shoot_out", "window_seconds", "bot_seconds", "break_seconds"} <= members.keys()
    listed = "x-extensible-enum" if name == "RoomOptions" else "enum"
    assert members["first_attack"][listed] == ["coin", "alternate", "host", "guest"]
    assert (members["move_seconds"]["minimum"], members["move_seconds"]["maximum"]) == (5, 120)


@pytest.mark.parametrize("name", ["NewRoom", "RoomChanges", "MatchChoice", "RoomView", "RoomPreview"])
def test_house_rules_are_there_with_theirs(components, name):
    schema = components["schemas"][name]["properties"]["house_rules"] | {"components": components}
    is_valid = jsonschema_rs.Draft202012Validator(schema).is_valid
    assert is_valid({"worth": {"goal": 100}, "cards_out": ["jinx"], "effects_out": ["shift"], "sub_cost": 50})
    wrong = [{"worth": {"own_goal": 1}}, {"squad_size": 6}, {"squad": 1}]
    assert list(filter(is_valid, wrong)) == []
    cards = components["schemas"]["RoomHouseRules"]["properties"]["cards_out"]["items"]["x-extensible-enum"]
    assert "jinx" in cards
