"""RTFF competitions: one game a round, on matches whose events the tests choose."""

import hashlib

from tests.support.people import Match, finish_draft, gather, refusal, started
from tests.support.waiting import eventually


def play_round(people, code, match, *actions):
    """Each action is (manager, which of their two footballers, what). Gives the room afterwards."""
    game = people[0].get(f"/v1/lobbies/{code}")["games"][-1]["code"]
    squads = finish_draft(people, f"/v1/drafts/{game}")
    match.play(*((squads[manager][which], what) for manager, which, what in actions))
    return once_over(people[0], code)


def once_over(person, code):
    def over():
        room = person.get(f"/v1/lobbies/{code}")
        return room["games"][-1]["status"] in ("finished", "void") and room

    return eventually(over)


def start_next(host, room, match=None):
    body = {"number": room["next_game"]["number"], **({"match_id": match.id} if match else {})}
    return host.post(f"/v1/lobbies/{room['code']}/games", body)


def test_a_knockout_with_a_bye_settles_ties_by_the_best_footballer_and_then_by_lot(api, operator):
    first, second = Match(operator), Match(operator)
    code, people = started(api, 3, format="knockout", match_id=first.id)
    ann, path = people[0], f"/v1/lobbies/{code}"
    bye, semi = ann.get(path)["competition"]["rounds"][0]["fixtures"]
    assert bye["status"] == "bye"
    assert refusal(ann.post, f"{path}/games", {"number": 2}) == (409, "not_next_game")

    spread = [(semi["home"], 0, "assist"), (semi["home"], 1, "assist")]
    room = play_round(people, code, first, *spread, (semi["away"], 0, "goal"))

    semi = room["competition"]["rounds"][0]["fixtures"][1]
    assert (semi["score"], semi["winner"], semi["decided_by"]) == ([40, 40], semi["away"], "best_footballer")
    assert room["competition"]["seed"] is None
    assert refusal(start_next, ann, room) == (409, "match_needed")
    assert refusal(start_next, ann, room, first) == (409, "match_taken")
    final = start_next(ann, room, second)["games"][-1]
    assert set(final["managers"]) == {bye["home"], semi["away"]}
    beaten = next(person for person in people if person.id == semi["home"])
    assert beaten.get(f"/v1/drafts/{final['code']}")["why_not"]["code"] == "not_drafting"

    room = play_round(people, code, second)

    competition = room["competition"]
    assert competition["rounds"][1]["fixtures"][0]["decided_by"] == "draw_of_lots"
    seed = competition["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == competition["seed_hash"]
    drawn = min(
        final["managers"], key=lambda each: hashlib.sha256(f"{seed}/round 2/{each}".encode()).digest()
    )
    assert (room["status"], room["champions"]) == ("finished", [drawn])


def test_a_round_robin_level_on_everything_has_three_champions(api, operator):
    matches = [Match(operator) for _ in range(3)]
    code, people = started(api, 3, format="round_robin", match_ids=[match.id for match in matches])
    for number, match in enumerate(matches):
        room = people[0].get(f"/v1/lobbies/{code}")
        if number:
            start_next(people[0], room)
        room = play_round(people, code, match)
    assert [(row["place"], row["played"], row["points"]) for row in room["competition"]["table"]] == [
        (1, 2, 2)
    ] * 3
    assert (room["status"], set(room["champions"])) == ("finished", {person.id for person in people})
    assert room["news"][-1]["text"].endswith("share the title.")


def test_a_head_to_head_plays_an_abandoned_round_again_and_ends_once_decided(api, operator):
    abandoned, *matches = (Match(operator) for _ in range(3))
    code, people = started(api, 2, format="head_to_head", best_of=3, match_id=abandoned.id)
    ann, bo = people
    finish_draft(people, f"/v1/drafts/{code}")
    abandoned.kick_off()
    abandoned.push({"type": "abandoned"})
    room = once_over(ann, code)
    assert (room["games"][0]["status"], room["next_game"]["round"]) == ("void", 1)

    for match in matches:
        start_next(ann, room, match)
        room = play_round(people, code, match, (bo.id, 0, "pass"))

    statuses = [each["fixtures"][0]["status"] for each in room["competition"]["rounds"]]
    assert (statuses, room["champions"]) == (["finished", "finished", "not_needed"], [bo.id])


def test_a_competition_needs_two(api, fixture_id):
    code, (ann,) = gather(api, 1, format="round_robin", match_id=fixture_id)
    assert refusal(ann.post, f"/v1/lobbies/{code}/start") == (409, "too_few_managers")
