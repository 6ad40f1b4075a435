"""New games go from room to result through the lobby and the draft as they are."""

from contextlib import closing, contextmanager

import pytest

from rtff_cli.front_door.readiness import DESCRIBED_WORKERS, knows_the_games
from rtff_scoring.games.common.protocol import scoring_service
from rtff_scoring.wiring import GAMES
from rtff_shared.runtime import Runtime
from rtff_shared.settings import Settings
from tests.scoring.games.common.small_games import high_card, shirts
from tests.support.people import Match, finish_draft, gather, guest, problem, refusal, started
from tests.support.waiting import eventually


@contextmanager
def scoring_worker(stack):
    keys = stack.signing_key, stack.operator_token
    settings = Settings(stack.database_url("scoring"), stack.amqp_url, *keys, stack.amqp_prefix)
    with closing(Runtime.open("scoring", settings)) as runtime:
        worker = scoring_service([*GAMES, shirts(), high_card()]).worker(runtime)
        worker.start()
        try:
            yield
        finally:
            worker.stop()


@pytest.fixture(scope="module")
def stack(make_module_stack):
    """With no scoring running, though it has once described its games."""
    stack = make_module_stack(services=["lobby", "draft", "feed"])
    workers = [stack.address(name) for name in DESCRIBED_WORKERS]
    assert not any(map(knows_the_games, workers))
    with scoring_worker(stack):
        eventually(lambda: all(map(knows_the_games, workers)))
    return stack


def finished_room(person, code):
    return eventually(lambda: (room := person.get(f"/v1/lobbies/{code}"))["status"] == "finished" and room)


def test_a_game_on_a_real_match(stack, api, operator):
    with scoring_worker(stack):
        choices = {"kind": "shirts", "stake": 10, "house_rules": {"shirts_each": 4}}
        code, (ann,) = started(api, 1, match_id=Match(operator).id, bots=1, **choices)
        draft = ann.put(f"/v1/drafts/{code}/queue", {"footballers": [], "autopick": True})
        room = finished_room(ann, code)

    assert draft["order"] == draft["order"][:2] * 4
    # The clock takes h1, a1, h2 and a2. The bot passes over keepers and defenders, for h6, a6, h7 and a7.
    (game,) = room["games"]
    bot = room["members"][1]["id"]
    assert (game["kind"], [(each["manager"], each["total"]) for each in game["results"]]) == (
        "count",
        [(bot, 260), (ann.id, 60)],
    )
    assert [(row["manager"], row["points"]) for row in room["competition"]["table"]] == [
        (bot, 5),
        (ann.id, 0),
    ]


def test_a_game_at_a_table(stack, api):
    with scoring_worker(stack):
        code, people = started(api, 2, kind="high-card", score=4)
        cards = finish_draft(people, f"/v1/star-drafts/{code}")
        room = finished_room(people[0], code)

    (final,) = room["competition"]["rounds"][0]["fixtures"]
    assert (final["score"], final["decided_by"], cards[final["winner"]]) == ([4, 4], "higher_card", ["2"])
    assert (room["games"][0]["kind"], room["champions"]) == ("cut", [final["winner"]])
    assert room["news"][-2]["text"].endswith(" on the cut).")


def test_the_lobby_keeps_to_the_descriptions_while_scoring_is_down(api, operator):
    body = {"kind": "shirts", "match_id": Match(operator).id}
    code, (ann, *_) = gather(api, 3, **body)
    room = ann.get(f"/v1/lobbies/{code}")
    assert (room["format"], room["seats"], room["options"]["stake"]) == ("round_robin", 3, 1)
    assert refusal(guest(api, "Di").post, f"/v1/lobbies/{code}/members") == (409, "room_full")
    assert ann.post("/v1/lobbies", body | {"house_rules": {"shirts_each": 6}})["seats"] == 2
    for wrong, told in [
        ({"stake": 11}, "stake: "),
        ({"format": "knockout"}, "Shirts is played as one of: single, round_robin."),
        ({"traits": True}, "Is an option of Totally Football, not of Shirts."),
        ({"house_rules": {"squad_size": 2}}, "house_rules.squad_size: "),
    ]:
        assert told in str(problem(ann.post, "/v1/lobbies", body | wrong))
