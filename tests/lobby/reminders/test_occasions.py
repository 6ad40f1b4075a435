"""Each kind, from what causes it in one service to the phone."""

import time
from itertools import count

import pytest

from rtff_lobby import playing
from rtff_lobby.reminders.kinds import KINDS
from rtff_lobby.store import rooms
from rtff_scoring.engine.rtff.deals import dealt_cards
from rtff_shared.database import connect
from rtff_shared.messages.games import DraftLocked, GameFinished, Result
from rtff_shared.messages.reminders import CardPlayedOnRival, CardsDealt, RemindersWanted, TurnChanged
from rtff_shared.messages.tables import FixtureFinished, StarsDrafted
from tests.support.lone_service import scheduled_match
from tests.support.people import Match, finish_draft, gather, on_clock, sheet, started
from tests.support.push_service import push_service
from tests.support.waiting import eventually


def sql(stack, service, statement, *values):
    with connect(stack.database_url(service)) as db:
        return db.execute(statement, values).fetchall()


def test_a_whole_game_tells_each_kind_once_and_a_room_with_no_subscriber_costs_nothing(stack, api, operator):
    match = Match(operator, **{side: sheet()[side] | {"footballers": []} for side in ("home", "away")})
    code, (ann, bo) = gather(api, 2, match_id=match.id, pick_seconds=120)
    phones = {person: push_service().subscribe(person) for person in (ann, bo)}
    operator.post("/v1/matches", sheet(id=match.id))
    told = phones[ann].wait_for("line_ups")
    assert (told["title"], told["path"]) == ("Harbour v Alder", f"/j/{code}")
    assert told["body"] == "The line-ups are in. You can start the draft."

    unreminded, strangers = started(api, 2, match_id=match.id)
    finish_draft(strangers, f"/v1/drafts/{unreminded}")
    ann.post(f"/v1/lobbies/{code}/start")
    phones[bo].wait_for("draft")
    first = on_clock((ann, bo), ann.get(f"/v1/drafts/{code}"))
    assert phones[first].wait_for("your_pick")["ttl"] <= 120
    seed = next(each for each in map(str, count()) if "jinx" in dealt_cards(each, 1, ann.id, 2))
    sql(stack, "scoring", "UPDATE games SET seed = %s WHERE code = %s RETURNING code", seed, code)
    squads = finish_draft([ann, bo], f"/v1/drafts/{code}")

    game = f"/v1/games/{code}"
    match.kick_off()
    eventually(lambda: ann.get(game)["status"] == "live")
    victim = squads[bo.id][0]
    ann.post(f"{game}/plays", {"card": "jinx", "footballer": victim})
    name = f"{'Harbour' if victim[0] == 'h' else 'Alder'} {victim[1:]}"
    assert phones[bo].wait_for("card_on_you")["body"] == f"Ann played JINX on {name}."

    reminded = "SELECT code, deal_from FROM reminded_games WHERE code = ANY(%s)"
    match.push(
        {"type": "period_ended", "period": 1, "at": 2700}, {"type": "period_started", "period": 2, "at": 2760}
    )
    eventually(lambda: sql(stack, "scoring", reminded, [code, unreminded]) == [(code, 3660)])
    assert phones[ann].told("second_deal") == []
    match.push({"type": "action", "footballer": squads[ann.id][1], "action": "goal", "at": 3660})
    for phone in phones.values():
        phone.wait_for("second_deal")
    match.push({"type": "full_time", "at": 5500})
    assert phones[ann].wait_for("result")["body"].startswith("Full time. You won, with ")
    assert phones[bo].wait_for("result")["body"].startswith("Full time. You came 2nd of 2, with ")

    assert [len(phones[bo].told(kind)) for kind in KINDS if kind != "your_pick"] == [1] * 5
    assert phones[ann].told("draft") == phones[ann].told("card_on_you") == []
    eventually(lambda: not sql(stack, "scoring", reminded, [code]))
    eventually(lambda: not sql(stack, "draft", "SELECT FROM reminded_drafts WHERE code = %s", code))
    about_it = "SELECT FROM outbox WHERE type = ANY(%s) AND position(%s IN body) > 0"
    types = [each.__name__ for each in (RemindersWanted, TurnChanged, CardsDealt)]
    for service in ("lobby", "draft", "scoring"):
        assert sql(stack, service, about_it, types, code.encode())
        assert not sql(stack, service, about_it, types, unreminded.encode())


def test_subscribing_in_the_middle_of_a_star_draft(api):
    code, people = started(api, 2, kind="totally-football", pick_seconds=120)
    phone = push_service().subscribe(on_clock(people, people[0].get(f"/v1/star-drafts/{code}")))
    assert phone.wait_for("your_pick")["title"] == "Totally Football"


def _started(lobby, **options):
    """A room's code, Ann its host, and Bo with his phone."""
    ann, (bo, phone) = lobby.guest(), lobby.subscriber("Bo")
    code = ann.post("/v1/lobbies", options)["code"]
    bo.post(f"/v1/lobbies/{code}/members")
    lobby.service.do(lambda db: playing.start(db, rooms.lock(db, code)))
    return code, ann, bo, phone


@pytest.fixture
def drafting(lobby):
    lobby.service.deliver(match := scheduled_match())
    return _started(lobby, match_id=match.sheet.id)


def test_totally_football_tells_of_its_draft_and_its_winner(lobby):
    code, ann, bo, phone = _started(lobby, kind="totally-football")
    lobby.service.deliver(
        StarsDrafted(code, {}), FixtureFinished(code, code, {ann.id: 2, bo.id: 1}, None, ann.id)
    )
    lobby.send()
    assert (phone.told("draft"), phone.told("result")) == (
        ["The draft is starting."],
        ["It is over. Ann won."],
    )


def test_a_pick_that_has_been_made_or_has_run_out_is_not_told(lobby, drafting):
    code, ann, bo, phone = drafting
    soon = time.time() + 60
    lobby.service.deliver(TurnChanged(code, code, 1, bo.id, soon), TurnChanged(code, code, 2, ann.id, soon))
    lobby.service.deliver(TurnChanged(code, code, 3, bo.id, time.time() - 1))
    lobby.send()
    assert phone.told("your_pick") == []
    # A pause and its end, and then an earlier turn that was overtaken.
    for pick, manager in [(4, bo.id), (4, None), (4, bo.id), (2, ann.id)]:
        lobby.service.deliver(TurnChanged(code, code, pick, manager, soon))
    lobby.send()
    assert phone.told("your_pick") == ["It is your pick."]


def test_old_news_and_a_room_that_one_has_left_are_not_told(lobby, drafting):
    code, ann, bo, phone = drafting
    lobby.service.deliver(
        CardsDealt(code, code, time.time() - 601),
        CardPlayedOnRival(code, code, 1, ann.id, bo.id, "JINX", "Old", time.time() - 301),
        CardPlayedOnRival(code, code, 2, ann.id, bo.id, "JINX", "Fresh", time.time()),
    )
    lobby.send()
    bo.delete(f"/v1/lobbies/{code}/members/me")
    lobby.service.deliver(CardPlayedOnRival(code, code, 3, ann.id, bo.id, "JINX", "Later", time.time()))
    lobby.send()
    assert sorted(each["body"] for each in phone.pushes) == [
        "Ann played JINX on Fresh.",
        "The draft is starting.",
    ]


def test_a_correction_is_told_only_if_it_changes_the_result(lobby, drafting):
    code, ann, bo, phone = drafting
    lobby.service.deliver(DraftLocked(code, "", {}, 0))
    for reopenings, total in enumerate([3, 3, 2.5]):
        results = (Result(ann.id, 9, 1, 0), Result(bo.id, total, 2, 0))
        lobby.service.deliver(GameFinished(code, code, results, reopenings))
        lobby.send()
    assert phone.told("result") == [
        "Full time. You came 2nd of 2, with 3 points.",
        "Corrected result. You came 2nd of 2, with 2½ points.",
    ]
