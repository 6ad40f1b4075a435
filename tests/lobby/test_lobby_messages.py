"""The lobby's timers and messages, with the test choosing when each comes."""

import pytest
from msgspec.structs import replace

from rtff_lobby import hosting, playing, seating
from rtff_lobby.model import Setup
from rtff_lobby.store import matches, rooms
from rtff_lobby.view import render
from rtff_shared.messages.games import DraftLocked, GameFinished, Result
from rtff_shared.messages.tables import (
    FixtureFinished,
    FixtureOpened,
    FixtureStarted,
    StarsDrafted,
)
from rtff_shared.tokens import OPERATOR
from tests.support.lone_service import RTFF, TOTALLY_FOOTBALL, scheduled_match
from tests.support.people import race

MATCH = scheduled_match()
SINGLE_GAME = Setup(description=RTFF, format="single")


def started_room(db, setup, bots=0):
    code = hosting.create(
        db, setup, matches.lock_for_share(db, [MATCH.sheet.id] * (setup.kind == "rtff"), "ann"), "ann", "Ann"
    )
    seating.add_bots(db, rooms.lock(db, code), bots)
    playing.start(db, rooms.lock(db, code))
    return code


def drafted_room(service, managers, break_seconds=0, options=None, **choices):
    options = {"break_seconds": break_seconds, **(options or {})}
    setup = Setup(description=TOTALLY_FOOTBALL, chosen_options=options, **choices)
    code = service.do(started_room, setup, managers - 1)
    service.deliver(StarsDrafted(code, {}), StarsDrafted(code, {}))
    return code


def call_fixtures(service):
    """Two workers at once. Gives every fixture that has been opened so far."""

    def work():
        while service.run_timer(playing.FIXTURE_TIMER) == 0:
            pass

    race(work, work)
    return service.sent(FixtureOpened)


def finished(fixture, goals, shoot_out=None):
    def by_side(pair):
        return dict(zip(fixture.sides, pair, strict=True))

    first, second = shoot_out or goals
    winner = None if first == second else fixture.sides[first < second]
    return FixtureFinished(
        fixture.code, fixture.room, by_side(goals), shoot_out and by_side(shoot_out), winner
    )


def test_a_result_that_overtakes_the_lock_or_comes_twice_stands_once(lobby_service):
    lobby_service.deliver(MATCH)
    code = lobby_service.do(started_room, SINGLE_GAME)
    result = GameFinished(code, code, (Result("ann", 12.25, 1, 10),))
    lobby_service.deliver(result, DraftLocked(code, MATCH.sheet.id, {}, 0), result)
    room = lobby_service.do(render, code, OPERATOR)
    assert (room["status"], room["games"][0]["status"]) == ("finished", "finished")
    assert room["games"][0]["results"] == [{"manager": "ann", "total": 12.25, "place": 1}]
    assert [each["text"] for each in room["news"] if each["kind"] == "game_finished"] == [
        "Full time: Ann wins."
    ]


def test_members_hear_of_a_match_that_goes_wrong_and_nothing_of_stale_news(lobby_service):
    lobby_service.deliver(MATCH)
    code = lobby_service.do(started_room, SINGLE_GAME)
    seq = lobby_service.do(render, code, OPERATOR)["seq"]
    story = ["postponed", "scheduled", "live", "live", "suspended", "live", "abandoned"]
    lobby_service.deliver(*(replace(MATCH, version=n, status=each) for n, each in enumerate(story, 2)), MATCH)
    room = lobby_service.do(render, code, OPERATOR, seq)
    told = ["postponed", "rescheduled", "live", "suspended", "resumed", "abandoned"]
    assert [each["kind"] for each in room["news"]] == [f"match_{each}" for each in told]


def test_semi_finals_open_together_and_the_final_waits_for_both_and_for_the_break(lobby_service):
    code = drafted_room(lobby_service, 4, break_seconds=60, format="knockout")
    one, two = sorted(call_fixtures(lobby_service), key=lambda each: each.label)
    assert (one.code, one.label, two.label, one.shoot_out) == (code, "Semi-final 1", "Semi-final 2", True)
    assert lobby_service.do(render, code, OPERATOR)["games"] == []

    lobby_service.deliver(
        finished(one, (1, 1), (3, 4)), FixtureStarted(one.code, code), finished(two, (2, 0))
    )

    room = lobby_service.do(render, code, OPERATOR)
    semis, (final,) = (each["fixtures"] for each in room["competition"]["rounds"])
    assert (semis[0]["status"], semis[0]["shoot_out"], semis[0]["decided_by"]) == (
        "finished",
        (3, 4),
        "shoot_out",
    )
    assert (final["home"], final["away"], final["status"]) == (one.sides[1], two.sides[0], "waiting")
    assert len(call_fixtures(lobby_service)) == 2
    lobby_service.sql("UPDATE games SET starts_at = now()")
    _, _, last = call_fixtures(lobby_service)
    lobby_service.deliver(finished(last, (0, 1)))
    assert lobby_service.do(render, code, OPERATOR)["champions"] == [two.sides[0]]


def test_three_who_each_win_at_home_share_the_title(lobby_service):
    code = drafted_room(lobby_service, 3, format="round_robin", legs=2)
    for played in range(6):
        (fixture,) = call_fixtures(lobby_service)[played:]
        assert (fixture.home, fixture.shoot_out) == (fixture.sides[0], False)
        lobby_service.deliver(finished(fixture, (2, 1)))
    room = lobby_service.do(render, code, OPERATOR)
    assert [(row["place"], row["points"]) for row in room["competition"]["table"]] == [(1, 6)] * 3
    assert (room["status"], len(room["champions"]), len(call_fixtures(lobby_service))) == ("finished", 3, 6)


@pytest.mark.parametrize("side", [0, 1])
def test_a_shoot_out_settled_by_its_coin_sends_on_the_winner_of_the_match(lobby_service, side):
    code = drafted_room(lobby_service, 2, format="knockout")
    (final,) = call_fixtures(lobby_service)
    lobby_service.deliver(replace(finished(final, (0, 0), (0, 0)), winner=final.sides[side]))
    assert lobby_service.do(render, code, OPERATOR)["champions"] == [final.sides[side]]


@pytest.mark.parametrize(
    ("managers", "choices", "waves"),
    [
        (16, {"format": "knockout"}, [8, 4, 2, 1]),
        (11, {"format": "knockout"}, [4, 3, 2, 1]),
        (5, {"format": "round_robin"}, [2, 2, 2, 2, 2]),
        (2, {"format": "head_to_head", "best_of": 5}, [1, 1, 1]),
    ],
)
def test_everybody_who_is_free_plays_at_once_until_there_is_a_champion(
    lobby_service, managers, choices, waves
):
    code, played, sizes = drafted_room(lobby_service, managers, **choices), 0, []
    while wave := call_fixtures(lobby_service)[played:]:
        sides = [side for fixture in wave for side in fixture.sides]
        assert len(sides) == len(set(sides))
        assert {fixture.shoot_out for fixture in wave} == {choices["format"] != "round_robin"}
        for fixture in wave:
            first, second = fixture.sides
            ann_or_lower_wins = first == "ann" or (second != "ann" and first < second)
            lobby_service.deliver(finished(fixture, (1, 0) if ann_or_lower_wins else (0, 1)))
        played += len(wave)
        sizes.append(len(wave))
    room = lobby_service.do(render, code, OPERATOR)
    assert (sizes, room["status"], room["champions"]) == (waves, "finished", ["ann"])


def test_an_old_room_is_forgotten_and_its_code_rests(lobby_service):
    lobby_service.deliver(MATCH)
    old, new = (lobby_service.do(started_room, SINGLE_GAME) for _ in range(2))
    lobby_service.sql("UPDATE rooms SET changed_at = now() - interval '91 days' WHERE code = %s", old)
    lobby_service.run_timer("retention")
    assert lobby_service.sql("SELECT code FROM rooms") == [(new,)]
    assert lobby_service.sql("SELECT code FROM codes WHERE released_at IS NOT NULL") == [(old,)]
    lobby_service.deliver(GameFinished(old, old, ()))
    assert lobby_service.do(render, new, OPERATOR)["status"] == "playing"


@pytest.mark.parametrize(
    ("choices", "points"),
    [({"format": "round_robin"}, [2, 1]), ({"format": "head_to_head", "best_of": 1}, [3, 0])],
)
def test_only_a_round_robin_shares_the_points_of_a_shoot_out(lobby_service, choices, points):
    code = drafted_room(lobby_service, 2, options={"always_shoot_out": True}, **choices)
    (fixture,) = call_fixtures(lobby_service)
    assert fixture.shoot_out
    lobby_service.deliver(finished(fixture, (1, 1), (3, 4)))
    room = lobby_service.do(render, code, OPERATOR)
    assert [row["points"] for row in room["competition"]["table"]] == points
    assert room["champions"] == [fixture.sides[1]]
    assert room["news"][-2]["text"].endswith("(3–4 on penalties).")
