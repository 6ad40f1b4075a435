"""A room scores its own match, through the whole stack."""

import time

import msgspec
import pytest

from rtff_feed_ingest.own_matches import clock, entering, store
from rtff_scoring.engine.rtff.version_1 import VERSION_1
from rtff_shared.messages.matches import MatchAdvanced
from tests.feed_ingest.own_matches.rooms import KICK_OFF, OwnRoom, goal, tap
from tests.support.people import guest, read_until, refusal
from tests.support.waiting import eventually

HALF_TIME = {"type": "period_ended", "period": 1}
SECOND_HALF = {"type": "period_started", "period": 2}
FULL_TIME = {"type": "full_time"}


@pytest.fixture
def room(api):
    return OwnRoom(api).kick_off()


def pass_time(db, room, seconds):
    """As though all that the match remembers had happened so much earlier."""
    with db.transaction():
        store.lock(db, room.id)
        db.execute(
            "UPDATE own_matches SET running_since = running_since - %(by)s,"
            " last_tap_at = last_tap_at - %(by)s WHERE match_id = %(id)s",
            {"by": seconds, "id": room.id},
        )
        db.execute(
            "UPDATE own_match_scorers SET seen_at = seen_at - %s WHERE match_id = %s", (seconds, room.id)
        )
        db.execute("UPDATE own_match_taps SET made_at = made_at - %s WHERE match_id = %s", (seconds, room.id))


def test_a_match_is_scored_to_a_record_that_passes_its_audit(room):
    with room.cy.stream(f"{room.path}/stream") as events:
        room.enter(room.bo, *goal("h9"))
        (entered,) = read_until(events, lambda view: view.get("score") == [1, 0])[-1]["news"]
    assert (entered["name"], entered["label"], entered["can_undo"]) == ("Bo", "Goal", False)
    assert refusal(room.enter, room.bo, FULL_TIME) == (403, "not_your_duty")
    assert refusal(room.enter, room.bo, *goal("a9")) == (403, "not_your_duty")
    room.enter(room.ann, *tap("a7", "yellow_card", at=600), FULL_TIME)
    room.await_totals(45, 0, -8)
    eventually(lambda: room.ann.get(room.lobby)["status"] == "finished")
    assert room.audited_totals() == [45, 0, -8]
    assert refusal(room.enter, room.bo, *goal("h10")) == (409, "match_over")


def test_two_people_entering_one_goal_make_one_but_one_persons_two_make_two(room):
    room.enter(room.bo, *goal("h9"))
    assert room.enter(room.cy, *goal("h9"))["merged"] == 2
    assert room.enter(room.ann, *reversed(goal("h9")))["merged"] == 2
    assert room.ann.get(room.path)["score"] == [1, 0]
    room.enter(room.cy, *goal("h9"))
    assert room.enter(room.bo, *goal("h9"), *goal("h9"))["accepted"] == 2
    room.enter(room.ann, *goal("h9", at=900))
    assert room.ann.get(room.path)["score"] == [4, 0]


def test_a_whole_tap_is_undone_by_its_scorer_or_the_host(room):
    room.enter(room.bo, *goal("h9", tap="first"), *tap("h10", "assist", "key_pass", "pass", tap="second"))
    room.await_totals(70, 0, 0)
    assert refusal(room.cy.delete, f"{room.path}/taps/first") == (403, "not_host")
    for _ in range(2):
        room.bo.delete(f"{room.path}/taps/first")
    room.ann.delete(f"{room.path}/taps/second")
    room.await_totals(0, 0, 0)
    _, *undone = room.cy.get(room.path)["news"]
    assert [each["undone_by"] for each in undone] == ["Bo", "Ann"]

    room.enter(room.ann, FULL_TIME | {"id": "early"})
    room.ann.delete(f"{room.path}/taps/early")
    assert room.cy.get(room.path)["clock"]["running_since"]
    assert room.enter(room.cy, *goal("h9"))["accepted"] == 2


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("timed", [False, True])
def test_a_script_may_send_a_whole_match_with_its_corrections_as_soon_as_the_draft_locks(api, timed, at_once):
    room = OwnRoom(api).draft()
    script = [
        KICK_OFF,
        *goal("h9"),
        *tap("a9", "yellow_card", id="booking"),
        {"type": "retraction", "retracts": "booking"},
        HALF_TIME,
        SECOND_HALF,
        {"type": "substitution", "id": "change", "off": "a9", "on": "a12"},
        *tap("a12", "interception"),
        {"type": "substitution_undone", "undoes": "change"},
        *tap("h7", "yellow_card"),
        FULL_TIME,
        {"type": "reopened"},
        *tap("a10", "goal"),
        FULL_TIME,
    ]
    if timed:
        script = [event | {"at": 60 * place} for place, event in enumerate(script)]
    replies = [
        room.enter(room.ann, *batch) for batch in ([script] if at_once else [[each] for each in script])
    ]
    assert sum(reply["accepted"] for reply in replies) == len(script)
    assert not any(reply["ignored"] for reply in replies)
    room.await_totals(45, 40, -8)
    eventually(lambda: room.ann.get(room.game)["status"] == "finished")
    assert room.audited_totals() == [45, 40, -8]


def test_no_tap_is_put_back_past_the_kick_off_that_it_came_with(api, db):
    """Or a lock that still waited for the feed would be placed after it."""
    room, before = OwnRoom(api).draft(), time.time()
    room.enter(room.ann, KICK_OFF, HALF_TIME, *tap("h7", "yellow_card"), FULL_TIME, {"type": "reopened"})
    rows = db.execute("SELECT body FROM outbox WHERE type = 'MatchAdvanced'")
    batches = [msgspec.json.decode(row.body, type=MatchAdvanced) for row in rows]
    assert min(at for each in batches if each.match_id == room.id for at in each.occurred) >= before


def test_a_mistaken_half_time_is_undone_and_the_clock_makes_up_the_time(room, db):
    room.enter(room.ann, HALF_TIME | {"id": "early", "at": 600})
    pass_time(db, room, 120)
    room.ann.delete(f"{room.path}/taps/early")
    assert room.bo.get(room.path)["whistles"][0]["label"] == "Half time"
    room.enter(room.bo, *goal("h9"))
    assert room.bo.get(room.path)["news"][-1]["at"] >= 710

    assert room.enter(room.ann, HALF_TIME | {"id": "true"}, SECOND_HALF)["accepted"] == 2
    assert refusal(room.ann.delete, f"{room.path}/taps/true") == (409, "cannot_undo")
    room.enter(room.ann, FULL_TIME)
    eventually(lambda: room.ann.get(room.game)["status"] == "finished")
    assert room.audited_totals() == [45, 0, 0]


def test_a_mistaken_start_is_undone_by_stopping_the_clock_until_the_true_one(room):
    room.enter(room.ann, HALF_TIME, SECOND_HALF | {"id": "early"})
    room.ann.delete(f"{room.path}/taps/early")
    waiting = room.bo.get(room.path)
    assert (waiting["clock"]["running_since"], waiting["news"][-1]["undone_by"]) == (None, "Ann")
    room.enter(room.ann, waiting["whistles"][0]["event"])
    assert room.bo.get(room.path)["clock"]["running_since"]

    room.enter(room.ann, HALF_TIME | {"period": 2}, {"type": "period_started", "period": 3, "id": "extra"})
    assert room.bo.get(room.path)["whistles"][-1]["event"] == FULL_TIME
    room.enter(room.ann, {"type": "clock", "at": 1800})
    assert refusal(room.ann.delete, f"{room.path}/taps/extra") == (409, "cannot_undo")


def test_an_extra_pick_is_a_rivals_duty_for_as_long_as_it_lasts(api):
    others = [card.id for card in VERSION_1.deck if card.id != "extra_pick"]
    room = OwnRoom(api, house_rules={"cards_out": others}).kick_off()
    eventually(lambda: room.bo.get(room.game)["hand"])
    room.bo.post(f"{room.game}/plays", {"card": "extra_pick", "footballer": "a2"})
    eventually(lambda: room.duties(room.cy) == ["a9", "a10", "a2"], timeout=60)
    assert refusal(room.enter, room.bo, *goal("a2")) == (403, "not_your_duty")
    room.enter(room.cy, *goal("a2"))
    room.await_totals(0, 45, 0)
    room.enter(room.ann, {"type": "clock", "at": 600})
    eventually(lambda: room.duties(room.cy) == ["a9", "a10"])


def test_duties_follow_substitutions_and_managers_subs(room):
    assert [room.duties(each) for each in room.people] == [["h7", "a7"], ["h9", "h10"], ["a9", "a10"]]
    impossible = {"type": "substitution", "off": "h9", "on": "a12"}
    assert "different teams" in room.enter(room.ann, impossible)["ignored"][0]["reason"]
    room.enter(room.ann, impossible | {"on": "h12", "id": "change"})
    eventually(lambda: room.duties(room.bo) == ["h12", "h10"])
    room.ann.delete(f"{room.path}/taps/change")
    eventually(lambda: room.duties(room.bo) == ["h9", "h10"])
    assert room.bo.post(f"{room.game}/subs", {"off": "a9", "on": "a2"})["state"] == "pending"
    eventually(lambda: room.duties(room.cy) == ["a2", "a10"], timeout=60)


def test_a_sub_made_just_before_a_goal_is_tapped_in_does_not_claim_it(room, db):
    pass_time(db, room, 60)
    room.bo.post(f"{room.game}/subs", {"off": "a9", "on": "a2"})
    room.enter(room.ann, *goal("a2"), FULL_TIME)
    eventually(lambda: room.ann.get(room.game)["status"] == "finished")
    room.await_totals(0, -6, 0)


def test_a_phone_without_signal_loses_its_duties_and_its_taps_count_once(room, db):
    for person in room.people:
        person.post(f"{room.path}/check-ins")
    pass_time(db, room, 120)
    for person in (room.ann, room.cy):
        person.post(f"{room.path}/check-ins")
    eventually(lambda: "h9" in room.duties(room.cy))
    room.enter(room.cy, *tap("h9", "pass"))

    kept = [
        *tap("h9", "interception", id="1", ago=100),
        *tap("h9", "pass", id="2", ago=1 + entering.LATE_AFTER_SECONDS),
    ]
    db.execute("UPDATE own_match_taps SET meant_at = meant_at - 3 WHERE match_id = %s", (room.id,))
    first, second = room.enter(room.bo, *kept), room.enter(room.bo, *kept)
    assert (first["accepted"], first["merged"], second["repeated"]) == (1, 1, 2)
    assert room.duties(room.bo) == ["h9", "h10"]
    room.await_totals(2, 0, 0)


def test_the_clock_waits_while_every_phone_is_silent(room, db):
    room.ann.post(f"{room.path}/check-ins")
    pass_time(db, room, 1200)
    eventually(lambda: room.ann.get(room.game)["at"] > 0)
    room.enter(room.ann, *goal("a9", ago=900), *goal("a9", ago=300))
    assert [int(each["minute"]) // 5 for each in room.ann.get(room.path)["news"][1:]] in ([1, 3], [0, 2])


def test_the_server_runs_the_clock_between_whistles_and_ends_a_forgotten_match(room, db):
    pass_time(db, room, 600)
    eventually(lambda: room.ann.get(room.game)["at"] >= 590)
    room.enter(room.ann, HALF_TIME)
    half_time = room.ann.get(room.path)
    assert half_time["clock"]["running_since"] is None
    room.enter(room.ann, half_time["whistles"][0]["event"])
    pass_time(db, room, 16 * 60)
    eventually(lambda: int(room.ann.get(room.game)["match"]["minute"]) > 60)

    with db.transaction():
        clock.attend_to(db, store.lock(db, room.id), time.time() + clock.FORGOTTEN_AFTER_SECONDS + 60)
    eventually(lambda: room.ann.get(room.game)["status"] == "finished")


def test_a_spectator_scores_once_the_host_admits_them(api, room):
    di = guest(api, "Di")
    assert refusal(di.post, f"{room.path}/scorers", {"room": "WRONG", "name": "Di"}) == (403, "not_a_member")
    di.post(f"{room.path}/scorers", {"room": room.code.lower(), "name": "Di"})
    assert refusal(room.enter, di, *goal("h9")) == (403, "not_a_scorer")
    assert refusal(di.patch, f"{room.path}/scorers/me", {"admitted": True}) == (403, "not_host")
    room.ann.patch(f"{room.path}/scorers/{di.id}", {"admitted": True})
    assert room.duties(di) == ["h9", "h10"]
    room.ann.patch(f"{room.path}/duties", {"sole_scorer": di.id})
    assert len(room.duties(di)) == 6
    assert room.enter(di, *goal("h9"), FULL_TIME)["accepted"] == 3


def test_a_full_match_can_only_be_ended(room, db):
    with db.transaction():
        store.lock(db, room.id)
        db.execute("UPDATE matches SET position = %s WHERE id = %s", (entering.MAX_EVENTS, room.id))
    assert refusal(room.enter, room.bo, *goal("h9")) == (422, "invalid_event")
    assert room.enter(room.ann, FULL_TIME)["accepted"] == 1
