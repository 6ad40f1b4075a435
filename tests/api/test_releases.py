"""The OpenAPI document keeps all that each release's had."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from rtff_cli.openapi import build_document
from tests.api.outline import breaches

RELEASES = {each.stem: json.loads(each.read_text()) for each in Path(__file__).parent.glob("release_*.json")}
# The same JSON is sent. It is now described as the body that takes it, each of which is a `DuelMove`.
NARROWED = {"schemas/DuelOption lost: .move: DuelMove"}
PLAY = ("paths", "/v1/games/{code}/plays", "post")
SCHEMAS = ("components", "schemas")


@pytest.fixture(scope="module")
def document():
    return build_document()


@pytest.mark.parametrize("release", sorted(RELEASES))
def test_it_has_lost_nothing(document, release):
    lost = set(breaches(RELEASES[release], document)) - NARROWED
    assert lost == set(), "for a renamed class, see `_RELEASED_AS` in openapi/names.py"


def without(item):
    return lambda value: value.pop(item) if isinstance(value, dict) else value.remove(item)


@pytest.mark.parametrize(
    ("where", "damage", "breach"),
    [
        (PLAY[:2], without("post"), "playCard is gone"),
        (PLAY, lambda each: each.update(operationId="play"), "playCard is gone"),
        ((*PLAY, "responses"), without("200"), "playCard lost: 200"),
        (
            (*PLAY, "responses", "409", "x-error-codes"),
            without("card_not_held"),
            "playCard lost: 409 card_not_held",
        ),
        ((*PLAY, "responses", "200"), without("headers"), "playCard lost: 200 header X-Server-Time"),
        ((*PLAY, "x-roles"), without("guest"), "playCard lost: guest"),
        ((*PLAY, "parameters"), list.pop, "playCard lost: parameter IdempotencyKey"),
        (("paths", "/v1/matches", "get", "parameters"), list.clear, "listMatches lost: query status = live"),
        (
            ("components", "parameters", "Since"),
            lambda each: each.update(required=True),
            "parameters/Since needs query since",
        ),
        (SCHEMAS, without("GameNotice"), "schemas/GameNotice is gone"),
        ((*SCHEMAS, "GameLine", "properties"), without("points"), "schemas/GameLine lost: .points: number"),
        ((*SCHEMAS, "GameLine", "required"), without("points"), "schemas/GameLine lost: always .points"),
        (
            (*SCHEMAS, "GameLine", "properties", "seq"),
            lambda each: each.update(type="string"),
            "schemas/GameLine lost: .seq: integer",
        ),
        (
            (*SCHEMAS, "GameNotice", "properties", "kind", "x-extensible-enum"),
            without("card_played"),
            "schemas/GameNotice lost: .kind = card_played",
        ),
        (
            (*SCHEMAS, "NewRoom", "properties", "format", "enum"),
            without("knockout"),
            "schemas/NewRoom lost: .format = knockout",
        ),
        (
            (*SCHEMAS, "GamePlayBody", "required"),
            lambda each: each.append("call"),
            "schemas/GamePlayBody needs .call",
        ),
        (
            (*SCHEMAS, "GameNews", "oneOf"),
            lambda each: each.pop(0),
            "schemas/GameState lost: .news[]: GameLine",
        ),
        (
            (*SCHEMAS, "RoomStreamEvent", "oneOf"),
            lambda each: each.pop(2),
            "schemas/RoomStreamEvent lost: .event = closed",
        ),
    ],
)
def test_each_kind_of_loss_is_noticed(document, where, damage, breach):
    damaged = deepcopy(document)
    damage(reduce(getitem, where, damaged))
    assert breach in breaches(RELEASES["release_0_1_0"], damaged)
