"""Rooms, drafts and messages from before games described themselves."""

import json
from contextlib import closing

import msgspec
import pytest

from rtff_cli.processes import SERVICES, load_service
from rtff_draft import turns
from rtff_draft.view import render_draft, render_star_draft
from rtff_lobby import playing
from rtff_lobby.store import rooms
from rtff_lobby.view import render
from rtff_shared.broker import Envelope
from rtff_shared.inbox import Inbox
from rtff_shared.messages.tables import FixtureOpened, StarsDrafted, TableOpened
from rtff_shared.migrations import migrate
from rtff_shared.tokens import OPERATOR
from tests.support.databases import empty_database
from tests.support.lone_service import TOTALLY_FOOTBALL, LoneService, games_described, scheduled_match
from tests.support.waiting import eventually

FIRST_MIGRATIONS = ["shared/0001_plumbing.sql", "lobby/0001_rooms.sql", "draft/0001_drafts.sql"]
OPTIONS = {"traits": False, "window_seconds": 5, "move_seconds": 45, "bot_seconds": 1.5, "break_seconds": 0}
MANAGERS = [{"id": each, "name": each.title(), "bot": False} for each in ("ann", "bo")]
MATCH = scheduled_match()

ROOMS = f"""
    INSERT INTO codes VALUES ('OPEN'), ('DUELS'), ('SERIES');
    INSERT INTO matches VALUES ('m', 1, 'Harbour', 'Alder', NULL, NULL, 'finished', true, 22, false, 1);
    INSERT INTO rooms
        (code, kind, format, status, star_draft, pick_seconds, legs, best_of, duel_options, seed)
    SELECT *, 60, 1, 3, '{json.dumps(OPTIONS)}', 'seed' FROM (VALUES
        ('OPEN', 'totally-football', 'knockout', 'open', NULL),
        ('DUELS', 'totally-football', 'head_to_head', 'playing', 'locked'),
        ('SERIES', 'rtff', 'knockout', 'playing', NULL)) AS old;
    INSERT INTO members (room, id, name, shape, folded, bot)
    SELECT code, id, id, id, id, false FROM rooms, unnest(ARRAY['ann', 'bo']) AS id;
    INSERT INTO games VALUES
        ('DUELS', 'DUELS', 1, 1, 0, NULL, '{{ann,bo}}', 'playing', now(), true),
        ('SERIES', 'SERIES', 1, 1, 0, 'm', '{{ann,bo}}', 'playing', now(), false);
"""


@pytest.fixture(scope="module")
def upgraded(servers):
    with empty_database(servers) as database:
        arguments = (
            database.admin_url,
            list(map(load_service, SERVICES)),
            dict.fromkeys(SERVICES, database.password),
        )
        migrate(*arguments, only=FIRST_MIGRATIONS)
        with (
            closing(LoneService(database, "lobby")) as lobby,
            closing(LoneService(database, "draft")) as draft,
        ):
            lobby.do(lambda db: db.execute(ROOMS))
            star = {"id": "s1", "rating": 5, "keeper": False, "card": {}}
            deal = {"starters": {}, "boards": [{"stars": [star], "order": ["ann"]}]}
            draft.sql("INSERT INTO hosts VALUES ('STARS', 'ann', 0)")
            draft.sql(
                "INSERT INTO drafts (code, room, deal, managers, members, turns, pick_seconds, due_at)"
                " VALUES ('STARS', 'STARS', %s, %s, '{ann,bo}', '{ann}', 60, now())",
                json.dumps(deal),
                json.dumps(MANAGERS),
            )
            migrate(*arguments)
            yield lobby, draft


def receive_before_the_descriptions(service, **bodies):
    inbox = Inbox(service.runtime.database, service.service.handlers)
    for name, body in bodies.items():
        inbox.receive(Envelope(name, name, msgspec.json.encode(body)), lambda: False)
    parked = service.sql("SELECT type FROM parked_messages WHERE error LIKE 'too early%%' ORDER BY parked_at")
    assert [row.type for row in parked] == list(bodies)
    service.deliver(games_described())
    eventually(lambda: inbox.retry_parked() is None)
    assert service.sql("SELECT error FROM parked_messages") == []


def test_rooms_play_on(upgraded):
    lobby, _ = upgraded
    level = [{"manager": "ann", "best_footballer": 3}, {"manager": "bo", "best_footballer": 4}]
    receive_before_the_descriptions(
        lobby,
        GameFinished={
            "code": "SERIES",
            "room": "SERIES",
            "results": [{"total": 5, "place": 1, **each} for each in level],
        },
        FixtureFinished={
            "code": "DUELS",
            "room": "DUELS",
            "goals": {"ann": 1, "bo": 0},
            "shoot_out": None,
            "winner": "ann",
        },
    )

    series = lobby.do(render, "SERIES", OPERATOR)
    (final,) = series["competition"]["rounds"][0]["fixtures"]
    assert (series["champions"], final["decided_by"]) == (["bo"], "best_footballer")
    assert (series["house_rules"], series["options"]) == ({}, {"pick_seconds": 60, "legs": 1, "best_of": 3})

    lobby.run_timer(playing.FIXTURE_TIMER)
    (second,) = lobby.sent(FixtureOpened)
    assert second.label == "Match 2"
    assert {"traits": False, "move_seconds": 45}.items() <= second.options.items()
    assert lobby.do(rooms.read, "DUELS").description.rules_version == 1

    lobby.do(lambda db: playing.start(db, rooms.lock(db, "OPEN")))
    assert [each.rules_version for each in lobby.sent(TableOpened)] == [TOTALLY_FOOTBALL.rules_version]


def test_drafts_play_on(upgraded):
    _, draft = upgraded
    draft.deliver(MATCH)
    assert draft.run_timer(turns.CLOCK_TIMER) is None
    opened = {"code": "GAME", "room": "GAME", "match_id": MATCH.sheet.id, "managers": MANAGERS}
    receive_before_the_descriptions(
        draft, GameOpened=opened | {"members": ["ann", "bo"], "host": "ann", "pick_seconds": 60}
    )

    first, second, *back = draft.do(render_draft, "GAME", OPERATOR)["order"]
    assert back == [second, first]
    draft.run_timer(turns.CLOCK_TIMER)
    assert draft.do(render_star_draft, "STARS", OPERATOR)["status"] == "locked"
    assert draft.sent(StarsDrafted) == [StarsDrafted("STARS", {"ann": ("s1",), "bo": ()}, "totally-football")]
