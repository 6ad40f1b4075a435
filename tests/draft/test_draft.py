from collections import Counter
from datetime import datetime
from functools import partial

from tests.support.people import (
    Match,
    finish_draft,
    guest,
    on_clock,
    outcome,
    race,
    read_until,
    refusal,
    started,
)
from tests.support.waiting import eventually


def seconds_left(draft):
    deadline, now = (datetime.fromisoformat(draft[name]) for name in ("deadline", "server_time"))
    return (deadline - now).total_seconds()


def ids(footballers):
    return [each["id"] for each in footballers]


def test_a_snake_draft_hands_its_squads_to_scoring(api, fixture_id):
    code, people = started(api, 3, match_id=fixture_id)
    draft = people[1].get(f"/v1/drafts/{code}")
    assert (draft["status"], draft["pick"], draft["picks"]) == ("open", 1, [])
    assert sorted(draft["order"][:3]) == sorted(person.id for person in people)
    assert draft["order"][3:] == draft["order"][2::-1]
    assert 30 < seconds_left(draft) <= 60
    assert ids(draft["available"]) == [f"{side}{n}" for n in range(1, 12) for side in "ha"]

    squads = finish_draft(people, f"/v1/drafts/{code}")

    assert [squads[manager] for manager in draft["order"][:3]] == [["h1", "a3"], ["a1", "h3"], ["h2", "a2"]]
    game = people[0].get(f"/v1/games/{code}")
    assert {row["manager"]: row["squad"] for row in game["standings"]} == squads
    assert people[0].get(f"/v1/lobbies/{code}")["games"][0]["status"] == "playing"
    locked = people[0].get(f"/v1/drafts/{code}")
    assert [locked[name] for name in ("status", "pick", "on_clock", "deadline")] == ["locked", *[None] * 3]


def test_a_refused_pick_says_why_and_changes_nothing(api, fixture_id):
    code, people = started(api, 2, match_id=fixture_id)
    path = f"/v1/drafts/{code}"
    first = on_clock(people, people[0].get(path))
    (second,) = (person for person in people if person is not first)
    before = first.post(f"{path}/picks", {"pick": 1, "footballer": "h5"})

    for person, pick, footballer, expected in [
        (first, 2, "h6", (409, "not_your_turn")),
        (second, 3, "h6", (409, "not_your_turn")),
        (second, 1, "h6", (409, "pick_already_made")),
        (second, 2, "h5", (409, "footballer_taken")),
        (second, 2, "h12", (409, "not_draftable")),
        (second, 2, "nobody", (409, "not_draftable")),
        (second, 0, "h6", (422, "malformed")),
        (second, "2", "h6", (422, "malformed")),
        (guest(api, "Stranger"), 2, "h6", (403, "not_a_member")),
    ]:
        assert refusal(person.post, f"{path}/picks", {"pick": pick, "footballer": footballer}) == expected

    after = first.get(path)
    assert (after["seq"], after["picks"], after["deadline"]) == (2, before["picks"], before["deadline"])
    assert refusal(first.get, f"/v1/star-drafts/{code}") == (404, "unknown_code")


def test_a_tap_after_its_auto_pick_is_not_spent_on_the_next_pick(api, fixture_id):
    code, (ann,) = started(api, 1, match_id=fixture_id, pick_seconds=5)
    path = f"/v1/drafts/{code}"
    with ann.stream(f"{path}/stream") as events:
        update = read_until(events, lambda draft: draft.get("picks"))[-1]
    assert update["picks"] == [{"pick": 1, "manager": ann.id, "footballer": "h1", "by": "clock"}]

    assert refusal(ann.post, f"{path}/picks", {"pick": 1, "footballer": "a9"}) == (409, "pick_already_made")
    assert "a9" in ids(ann.get(path)["available"])


def test_taps_that_race_for_one_pick_make_one(api, fixture_id):
    code, (ann,) = started(api, 1, match_id=fixture_id)
    path = f"/v1/drafts/{code}"
    for pick, side in enumerate("ha", 1):
        bodies = [{"pick": pick, "footballer": f"{side}{n}"} for n in range(1, 11)]
        replies = race(*(partial(ann.request, "POST", f"{path}/picks", body) for body in bodies))
        assert Counter(map(outcome, replies)) == {"ok": 1, "pick_already_made": 9}
    assert len(ann.get(path)["picks"]) == 2


def test_a_queue_is_private_and_comes_first(api, fixture_id):
    code, people = started(api, 2, match_id=fixture_id)
    path = f"/v1/drafts/{code}"
    first = on_clock(people, people[0].get(path))
    (second,) = (person for person in people if person is not first)
    tag = first.request("GET", path).headers["ETag"]

    queued = second.put(f"{path}/queue", {"footballers": ["a9", "h7", "a9"], "autopick": True})

    assert (queued["queue"], queued["next_automatic"]) == (["a9", "h7"], "a9")
    assert first.request("GET", path, headers={"If-None-Match": tag}).status == 304
    assert refusal(second.put, f"{path}/queue", {"footballers": ["h12"]}) == (409, "not_draftable")
    first.post(f"{path}/picks", {"pick": 1, "footballer": "a9"})
    draft = eventually(lambda: (draft := first.get(path))["pick"] == 4 and draft)
    assert [(each["footballer"], each["by"]) for each in draft["picks"][1:]] == [
        ("h7", "queue"),
        ("h1", "clock"),
    ]


def test_a_selection_comes_before_the_queue_until_it_is_dropped_or_taken(api, fixture_id):
    code, people = started(api, 2, match_id=fixture_id)
    path = f"/v1/drafts/{code}"
    first = on_clock(people, people[0].get(path))
    (second,) = (person for person in people if person is not first)

    def choose(**body):
        return second.put(f"{path}/queue", {"footballers": ["a9"], **body})["next_automatic"]

    assert [choose(selected="h7", autopick=True), choose(autopick=False), choose(selected="h7")] == [
        "a9",
        "a9",
        "h7",
    ]
    assert refusal(lambda: choose(selected="h12")) == (409, "not_draftable")
    assert (first.get(path)["selected"], second.get(path)["selected"]) == (None, "h7")
    first.post(f"{path}/picks", {"pick": 1, "footballer": "h7"})
    assert (second.get(path)["selected"], second.get(path)["next_automatic"]) == (None, "a9")


def test_bots_pick_at_once_and_leave_the_goalkeepers(api, fixture_id):
    code, (ann,) = started(api, 1, match_id=fixture_id, bots=1)
    path = f"/v1/drafts/{code}"
    ann.put(f"{path}/queue", {"footballers": ["h10", "h11"], "autopick": True})
    draft = eventually(lambda: (draft := ann.get(path))["status"] == "locked" and draft)
    assert [each["footballer"] for each in draft["picks"] if each["by"] == "bot"] == ["h2", "a2"]
    assert [len(row["squad"]) for row in ann.get(f"/v1/games/{code}")["standings"]] == [2, 2]


def test_the_host_pauses_and_the_role_follows_the_room(api, fixture_id):
    code, (ann, bo) = started(api, 2, match_id=fixture_id, pick_seconds=40)
    path = f"/v1/drafts/{code}"
    assert refusal(bo.post, f"{path}/pause") == (403, "not_host")

    paused = ann.post(f"{path}/pause")

    assert (paused["status"], paused["deadline"], paused["can_pick"]) == ("open", None, False)
    assert 10 < paused["paused"]["seconds_left"] <= 40
    tap = {"pick": 1, "footballer": "h1"}
    assert refusal(on_clock([ann, bo], paused).post, f"{path}/picks", tap) == (409, "draft_paused")
    ann.delete(f"/v1/lobbies/{code}/members/me")
    eventually(lambda: bo.get(path)["can_pause"])
    assert bo.post(f"{path}/resume")["paused"] is None
    assert 0 < seconds_left(bo.get(path)) <= paused["paused"]["seconds_left"] + 0.1


def test_drafting_after_kick_off_follows_subs_and_reds(api, match):
    match.kick_off()
    code, (ann,) = started(api, 1, match_id=match.id)
    path = f"/v1/drafts/{code}"
    with ann.stream(f"{path}/stream") as events:
        match.push(
            {"type": "action", "footballer": "a1", "action": "goal"},
            {"type": "substitution", "off": "a1", "on": "a12"},
            {"type": "substitution", "off": "a12", "on": "a13"},
            {"type": "action", "footballer": "h1", "action": "red_card"},
        )
        updates = read_until(events, lambda draft: any(each["kind"] == "sent_off" for each in draft["news"]))
    assert "Alder 12 has replaced Alder 1." in [each["text"] for update in updates for each in update["news"]]
    best, *_, worst = ann.get(path)["available"]
    assert (best["id"], best["replaced_by"]) == ("a1", {"id": "a13", "name": "Alder 13"})
    assert (worst["id"], worst["sent_off"]) == ("h1", True)
    eventually(lambda: ann.get(f"/v1/games/{code}")["status"])

    assert finish_draft([ann], path) == {ann.id: ["a1", "h2"]}

    (standing,) = ann.get(f"/v1/games/{code}")["standings"]
    assert (standing["squad"], standing["total"]) == (["a13", "h2"], 0)


def test_a_match_that_ends_first_cancels_the_draft(api, operator):
    match = Match(operator)
    code, (ann,) = started(api, 1, match_id=match.id)
    match.play()
    eventually(lambda: ann.get(f"/v1/drafts/{code}")["status"] == "cancelled")
    assert refusal(ann.post, f"/v1/drafts/{code}/picks", {"pick": 1, "footballer": "h1"}) == (
        409,
        "draft_over",
    )
    room = eventually(lambda: (room := ann.get(f"/v1/lobbies/{code}"))["status"] == "finished" and room)
    assert (room["games"][0]["status"], room["champions"]) == ("void", [])


def test_a_stream_resumes_with_the_picks_that_it_missed(api, fixture_id):
    code, people = started(api, 2, match_id=fixture_id)
    path = f"/v1/drafts/{code}"
    spectator = api.as_(api.post(f"/v1/lobbies/{code}/spectators")["token"])
    seq = spectator.get(path)["seq"]
    finish_draft(people, path)
    with spectator.stream(f"{path}/stream", last_event_id=seq) as events:
        state = next(events).data
    assert [each["kind"] for each in state["news"]] == [*["picked"] * 4, "locked"]
    assert (state["you"], state["queue"], state["can_pick"]) == (None, [], False)
