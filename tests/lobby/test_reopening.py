"""Results that are withdrawn and corrected, with the test choosing the order of the messages."""

from itertools import permutations

import pytest

from rtff_lobby import hosting, playing, seating
from rtff_lobby.model import Setup
from rtff_lobby.store import matches, rooms
from rtff_lobby.view import render
from rtff_shared.messages.games import GameFinished, GameReopened, Result
from rtff_shared.tokens import OPERATOR
from tests.support.lone_service import RTFF, scheduled_match


class Series:
    def __init__(self, service, format, managers):
        self.service = service
        fixtures = [scheduled_match() for _ in range(4)]
        service.deliver(*fixtures)
        ids = [each.sheet.id for each in fixtures][: 1 if format == "single" else None]

        def start(db):
            setup = Setup(description=RTFF, format=format)
            code = hosting.create(db, setup, matches.lock_for_share(db, ids, "ann"), "ann", "Ann")
            seating.add_bots(db, rooms.lock(db, code), managers - 1)
            playing.start(db, rooms.lock(db, code))
            return code

        self.code = service.do(start)
        self.managers = [each["id"] for each in self.view["members"]]

    @property
    def view(self):
        return self.service.do(render, self.code, OPERATOR)

    def result(self, number, order, reopenings=0):
        results = tuple(Result(each, 100 - place, place, 0) for place, each in enumerate(order, 1))
        return GameFinished(self.view["games"][number - 1]["code"], self.code, results, reopenings)

    def finish(self, number, order, reopenings=0):
        self.service.deliver(self.result(number, order, reopenings))

    def reopen(self, number):
        self.service.deliver(GameReopened(self.view["games"][number - 1]["code"], self.code, 1))

    def start_next(self):
        number = self.view["next_game"]["number"]
        self.service.do(lambda db: playing.start_next_game(db, rooms.lock(db, self.code), number, None))


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_corrected_result_stands_in_whatever_order_the_messages_come(lobby_service, order):
    room = Series(lobby_service, "single", 2)
    ann, bot = room.managers
    told = [room.result(1, [ann, bot]), GameReopened(room.code, room.code, 1), room.result(1, [bot, ann], 1)]
    lobby_service.deliver(*(told[index] for index in order), *told)
    view = room.view
    assert (view["status"], view["champions"]) == ("finished", [bot])
    assert [each["manager"] for each in view["games"][0]["results"]] == [bot, ann]
    [news] = [each for each in view["news"] if each["kind"] == "game_reopened"]
    assert "Hands may have been seen" in news["text"]


def test_a_title_is_withdrawn_and_the_series_goes_on(lobby_service):
    room = Series(lobby_service, "head_to_head", 2)
    ann, bot = room.managers
    room.finish(1, [ann, bot])
    room.start_next()
    room.finish(2, [ann, bot])
    assert room.view["champions"] == [ann]

    room.reopen(1)
    view = room.view
    assert (view["status"], view["champions"], view["next_game"]) == ("playing", [], None)
    assert (view["games"][0]["status"], view["games"][0]["results"]) == ("playing", [])
    room.finish(1, [bot, ann], reopenings=1)
    view = room.view
    assert [row["won"] for row in view["competition"]["table"]] == [1, 1]
    assert view["next_game"]["round"] == 3


def test_a_round_that_is_reopened_and_abandoned_is_played_again(lobby_service):
    room = Series(lobby_service, "round_robin", 3)
    room.finish(1, room.managers)
    room.start_next()
    room.finish(2, room.managers)
    room.finish(1, [], reopenings=1)
    room.start_next()
    assert [(each["round"], each["status"]) for each in room.view["games"]] == [
        (1, "void"),
        (2, "finished"),
        (1, "drafting"),
    ]


@pytest.mark.parametrize("has_moved_on", [True, False])
def test_a_knockout_round_follows_a_correction_until_the_next_has_begun(lobby_service, has_moved_on):
    room = Series(lobby_service, "knockout", 4)

    def finalists():
        [final] = room.view["competition"]["rounds"][1]["fixtures"]
        return {final["home"], final["away"]}

    room.finish(1, room.managers)
    before = finalists()
    if has_moved_on:
        room.start_next()
    room.reopen(1)
    assert ("stands" in room.view["news"][-1]["text"]) == has_moved_on
    room.finish(1, room.managers[::-1], reopenings=1)
    assert finalists() == (before if has_moved_on else set(room.managers) - before)
