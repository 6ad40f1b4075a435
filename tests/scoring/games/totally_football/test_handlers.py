"""A room's ruleset and options, from its messages to its records."""

import json

import pytest
from msgspec.structs import replace

from rtff_cli.commands.status import _troubles
from rtff_scoring.engine.totally_football.audit import audit_record
from rtff_scoring.engine.totally_football.rulesets import RULESETS
from rtff_scoring.games.totally_football import store
from rtff_shared.database import connect
from rtff_shared.messages.tables import FixtureStarted
from tests.scoring.games.totally_football.tables import Table
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def scoring(make_module_stack):
    return make_module_stack(services=["scoring"])


def given_the_ball(table, *sides, **options):
    """In a match with no home side."""
    fixture = replace(table.fixture(*sides, **options), home=None)
    table.send(fixture)
    eventually(lambda: FixtureStarted(fixture.code, table.room) in table.sent(FixtureStarted))
    return table.spectator().get(f"/v1/duels/{fixture.code}")["ball"]["manager"]


@pytest.mark.parametrize("version", RULESETS)
def test_a_room_is_dealt_and_played_under_its_version_and_its_record_shows_the_options(scoring, version):
    table, viewer = Table(scoring, "bot1", "bot2", rules_version=version), "bot1"
    stars = {star.id: star.stats for star in RULESETS[version].decks.stars}
    assert all(star.card["stats"] == stars[star.id] for star in table.dealt.boards[0].stars)
    path = table.open(shoot_out=False, always_shoot_out=True, first_attack="guest")
    eventually(lambda: table.client(viewer).get(path)["status"] == "finished", timeout=60)
    view, record = table.client(viewer).get(path), table.client(viewer).get(f"{path}/record")
    assert (view["rules_version"], view["draw_goes_to_shoot_out"], record["shoot_out"]) == (
        version,
        True,
        True,
    )
    told = {
        "rules_version": version,
        "first_attack": "guest",
        "first_attacker": "bot2",
        "always_shoot_out": True,
    }
    assert audit_record(record).items() >= (told | {"result_ok": True, "refused": []}).items()


def test_a_table_stored_without_a_version_plays_its_later_matches_under_1(scoring):
    table = Table(scoring, "ann", "bob", rules_version=2)
    [row] = table.sql("SELECT dealt FROM duel_tables WHERE room = %s", table.room)
    old = {name: json.loads(row.dealt)[name] for name in ("managers", "deal", "actions")}
    table.sql("UPDATE duel_tables SET dealt = %s WHERE room = %s", json.dumps(old).encode(), table.room)
    assert table.spectator().get(table.open())["rules_version"] == 1


def test_the_room_chooses_who_attacks_first(scoring):
    table = Table(scoring, "ann", "bob", "cat")
    turns = [given_the_ball(table, first_attack="alternate") for _ in range(4)]
    assert set(turns[:2]) == set(turns[2:]) == {"ann", "bob"}
    assert given_the_ball(table, "ann", "cat", first_attack="alternate") == "cat"
    assert given_the_ball(table, "bob", "ann", first_attack="host") == "ann"
    assert given_the_ball(table, "ann", "bob", first_attack="guest") == "bob"
    without_host = table.open("cat", "bob", first_attack="guest")
    assert table.spectator().get(without_host)["ball"]["manager"] == "cat"


def test_a_persons_match_is_moved_before_those_of_bots_and_lag_is_a_trouble(scoring):
    bots, people = Table(scoring, "bot1", "bot2"), Table(scoring, "ann", "bot3")
    slow = {"bot_seconds": 10}
    codes = [table.open(**slow).rpartition("/")[2] for table in (bots, people)]
    with connect(scoring.database_url("scoring")) as db, db.transaction(force_rollback=True):
        db.execute("UPDATE duels SET due_at = NULL WHERE code <> ALL(%s)", [codes])
        for code, due_at in zip(codes, (1, 2), strict=True):
            store.put_off(db, code, due_at)
        assert store.claim_next_due(db, 3) == codes[1]
        assert store.claim_next_due(db, 1) == codes[0]
        figures = store.duel_figures(db) | {"dead_letters": 0, "outbox_age_seconds": 0, "broker_up": 1}
    [trouble] = _troubles("scoring", figures)
    assert trouble.endswith("seconds behind: add a scoring-worker.")
