"""Totally Football rooms: the star draft, and fixtures that scoring plays."""

from collections import Counter

import pytest

from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.totally_football import table
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_scoring.games.totally_football.deck_files import load_decks
from tests.support.people import finish_draft, gather, guest, on_clock, problem, refusal, started
from tests.support.waiting import eventually

KIND = {"kind": "totally-football"}


@pytest.mark.parametrize(("managers", "face_up", "boards"), [(2, 8, 1), (3, 6, 2), (5, 10, 2)])
def test_everybody_drafts_four_stars_and_the_first_match_can_be_read_at_once(api, managers, face_up, boards):
    code, people = started(api, managers, **KIND)
    path = f"/v1/star-drafts/{code}"
    draft = people[0].get(path)
    assert (len(draft["available"]), draft["board"], draft["boards"]) == (face_up, 1, boards)
    assert Counter(draft["order"]) == {person.id: 4 for person in people}

    stars = finish_draft(people, path)

    squads = people[0].get(f"/v1/duels/{code}")["squads"]
    assert len(squads) == 2
    for manager, squad in squads.items():
        assert (len(squad), {each["id"] for each in squad if each["star"]}) == (11, set(stars[manager]))


def test_a_star_draft_hides_the_next_board_and_the_others_starters(api):
    code, people = started(api, 3, **KIND)
    path = f"/v1/star-drafts/{code}"
    ann, bo, _ = people
    starters = [each["id"] for each in ann.get(path)["starters"]]
    opening = bo.request("GET", path).data.decode()
    assert len(starters) == 7
    assert refusal(ann.get, f"/v1/drafts/{code}") == (404, "unknown_code")

    draft = ann.get(path)
    for _ in range(6):
        choice = {"pick": draft["pick"], "footballer": draft["available"][0]["id"]}
        draft = on_clock(people, draft).post(f"{path}/picks", choice)

    second_board = [each["id"] for each in draft["available"]]
    assert (draft["board"], len(second_board), len(draft["footballers"])) == (2, 6, 12)
    assert [card for card in starters + second_board if f'"{card}"' in opening] == []


def test_a_knockout_runs_by_itself_to_a_champion(api):
    brisk = {"bot_seconds": 0, "window_seconds": 0, "break_seconds": 0}
    code, (ann,) = started(api, 1, **KIND, bots=2, format="knockout", **brisk)
    promised = ann.get(f"/v1/lobbies/{code}")["competition"]
    starters = ann.put(f"/v1/star-drafts/{code}/queue", {"footballers": [], "autopick": True})["starters"]

    def play_on():
        room = ann.get(f"/v1/lobbies/{code}")
        for game in room["games"]:
            while ann.id in game["managers"] and (move := next_move(ann.get(f"/v1/duels/{game['code']}"))):
                ann.request("POST", f"/v1/duels/{game['code']}/moves", move)
        return room["status"] == "finished" and room

    room = eventually(play_on, timeout=120)

    seed = room["competition"]["seed"]
    assert (promised["seed"], promised["seed_hash"]) == (None, seed_hash(seed))
    dealt = table.deal(seed, load_decks(), [member["id"] for member in room["members"]], NEWEST)
    assert [each.id for each in dealt.starters[ann.id]] == [each["id"] for each in starters]

    semi, final = room["games"]
    duels = [ann.get(f"/v1/duels/{game['code']}") for game in (semi, final)]
    assert [(duel["label"], duel["options"]["window_seconds"]) for duel in duels] == [
        ("Semi-final 2", 0),
        ("Final", 0),
    ]
    assert duels[0]["result"]["winner"] in final["managers"]
    assert room["champions"] == [duels[1]["result"]["winner"]]


def test_the_options_reach_the_match(api):
    code, people = gather(api, 2, **KIND, format="round_robin", first_attack="guest")
    room = people[0].request("PATCH", f"/v1/lobbies/{code}", {"always_shoot_out": True}).json()
    people[0].post(f"/v1/lobbies/{code}/start")
    finish_draft(people, f"/v1/star-drafts/{code}")
    chosen = {"first_attack": "guest", "always_shoot_out": True, "traits": True, "move_seconds": 30}
    assert chosen.items() <= room["options"].items()
    assert chosen.items() <= people[0].get(f"/v1/duels/{code}")["options"].items()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("first_attack", "me"),
        ("always_shoot_out", 1),
        ("traits", "no"),
        ("move_seconds", "30"),
        ("move_seconds", 4.9),
        ("move_seconds", 10**400),
        ("bot_seconds", True),
        ("break_seconds", None),
        ("format", "single"),
        ("kind", "chess"),
    ],
)
def test_a_bad_option_is_named(api, name, value):
    refused = problem(guest(api, "Ann").post, "/v1/lobbies", KIND | {name: value})
    assert (refused.status, refused.code) == (422, "malformed")
    assert f"{name}: " in str(refused)


def test_seconds_are_written_as_decimals_whether_chosen_or_not(api):
    """A client in a typed language may not take 5 for 5.0."""
    options = guest(api, "Ann").post("/v1/lobbies", KIND | {"bot_seconds": 2})["options"]
    written = [repr(options[f"{each}_seconds"]) for each in ("window", "move", "bot", "break")]
    assert written == ["5.0", "30.0", "2.0", "10.0"]


def next_move(duel):
    moves = (each["move"] for each in duel["legal"])
    return next((move for move in moves if move["type"] not in ("chaos", "auto_pass", "opt_in")), None)
