"""Which description a room follows, and what happens before there is one."""

import pytest
from msgspec.structs import replace

from rtff_lobby import hosting, playing, seating
from rtff_lobby.store import matches, rooms
from rtff_shared.messages.descriptions import League
from rtff_shared.messages.games import GameFinished, GameOpened, Result
from rtff_shared.problems import Problem
from tests.support.lone_service import RTFF, games_described, scheduled_match

FIRST, SECOND = scheduled_match(), scheduled_match()
NEXT_VERSION = replace(RTFF, rules_version=RTFF.rules_version + 1, league=League(win=2, draw=1))


def open_series(db):
    setup = hosting.new_setup(db, {"format": "head_to_head", "house_rules": {"sub_cost": 1}})
    code = hosting.create(
        db, setup, matches.lock_for_share(db, [FIRST.sheet.id, SECOND.sheet.id], "ann"), "ann", "Ann"
    )
    seating.add_bots(db, rooms.lock(db, code), 1)
    return code


def start(db, code):
    playing.start(db, rooms.lock(db, code))


def test_a_competition_keeps_the_version_that_it_started_with(lobby_service):
    lobby_service.deliver(FIRST, SECOND)
    running, waiting = lobby_service.do(open_series), lobby_service.do(open_series)
    lobby_service.do(start, running)

    lobby_service.deliver(games_described(NEXT_VERSION))

    ann, bot = lobby_service.do(rooms.read, running).names
    lobby_service.deliver(GameFinished(running, running, (Result(ann, 9, 1, 9), Result(bot, 1, 2, 1))))
    lobby_service.do(lambda db: playing.start_next_game(db, rooms.lock(db, running), 2, None))
    lobby_service.do(start, waiting)
    assert [(each.room, each.rules_version, each.house_rules) for each in lobby_service.sent(GameOpened)] == [
        (running, RTFF.rules_version, {"sub_cost": 1}),
        (running, RTFF.rules_version, {"sub_cost": 1}),
        (waiting, NEXT_VERSION.rules_version, {"sub_cost": 1}),
    ]
    assert lobby_service.do(rooms.read, running).description == RTFF


def test_house_rules_that_a_new_version_lacks_stop_the_start(lobby_service):
    lobby_service.deliver(FIRST, SECOND)
    code = lobby_service.do(open_series)
    lobby_service.deliver(
        games_described(replace(NEXT_VERSION, house_rules={"worth": RTFF.house_rules["worth"]}))
    )
    with pytest.raises(Problem, match=r"malformed: house_rules\.sub_cost: "):
        lobby_service.do(start, code)


def test_the_latest_word_stands_in_whatever_order_it_comes(lobby_service):
    before, after = games_described(NEXT_VERSION), games_described()
    lobby_service.deliver(after, before)
    assert lobby_service.do(hosting.new_setup, {}).description == RTFF


def test_without_a_description_a_room_is_refused_as_unavailable(lobby_service):
    lobby_service.sql("DELETE FROM game_descriptions")
    with pytest.raises(Problem, match="unavailable: Scoring has not described its games yet"):
        lobby_service.do(hosting.new_setup, {})
