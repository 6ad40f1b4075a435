"""A room carries on by itself when its match's feed has failed."""

from rtff_feed_ingest import matches, store
from rtff_shared.messages.matches import Coverage
from tests.feed_ingest.own_matches.rooms import OwnRoom, goal
from tests.support.people import read_until, refusal
from tests.support.waiting import eventually


def test_the_game_moves_to_a_private_copy_and_other_rooms_stay_with_the_feed(api, match):
    room, other = OwnRoom(api, match.id), OwnRoom(api, match.id).draft()
    assert refusal(room.ann.post, f"{room.lobby}/own-match") == (409, "cannot_take_over")
    room.draft()
    match.kick_off()
    match.does("h9", "goal")
    room.await_totals(40, 0, 0)
    room.cy.post(f"{room.game}/subs", {"off": "h7", "on": "h2"})

    with room.bo.stream(f"{room.game}/stream") as events:
        taken = room.ann.post(f"{room.lobby}/own-match")
        assert (taken["match"]["own"], taken["news"][-1]["kind"]) == (True, "scoring_taken_over")
        room.id = taken["match"]["id"]
        assert room.bo.get(room.path)["score"] == [1, 0]
        assert room.ann.post(f"{room.lobby}/own-match")["match"]["id"] == room.id
        match.does("h10", "goal")
        room.enter(room.cy, *goal("a9"))
        read_until(events, lambda view: 45 in [each["total"] for each in view.get("standings", ())])
    assert refusal(other.ann.post, f"{room.path}/events", {"events": goal("h9")}) == (403, "not_a_member")
    eventually(lambda: room.duties(room.ann) == ["h2", "a7"])

    room.enter(room.ann, {"type": "full_time"})
    eventually(lambda: room.ann.get(room.lobby)["status"] == "finished")
    assert room.audited_totals() == [40, 45, -6]
    other.await_totals(80, 0, 0)
    assert other.ann.get(other.game)["status"] == "live"


def test_a_providers_match_is_taken_over_only_once_it_fails_and_then_has_no_room(api, match, db):
    def tell(state):
        with db.transaction():
            stored = store.lock(db, match.id)
            stored.coverage = Coverage(state, 120)
            matches.announce(db, stored)
        eventually(lambda: (room.ann.get(room.lobby)["match"].get("coverage") or {}).get("state") == state)

    def chosen():
        return [
            row.match_ids for row in db.execute("SELECT * FROM room_choices WHERE room = %s", (room.code,))
        ]

    # As in a room of release 0.1.0, the match has no coverage when it is chosen.
    room = OwnRoom(api, match.id)
    tell("following")
    eventually(lambda: chosen() == [[match.id]])
    room.draft()
    match.kick_off()
    assert refusal(room.ann.post, f"{room.lobby}/own-match") == (409, "cannot_take_over")

    tell("failing")
    assert refusal(room.bo.post, f"{room.lobby}/own-match") == (403, "not_host")
    assert room.ann.post(f"{room.lobby}/own-match")["match"]["own"]
    eventually(lambda: chosen() == [[]])
    assert not store.has_games(db, match.id)
