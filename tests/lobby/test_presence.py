"""The host's role passes to somebody who is there, and comes back."""

from functools import partial

import pytest
from msgspec.structs import replace

from rtff_lobby import hosting, order, playing, presence, seating
from rtff_lobby.model import Setup
from rtff_lobby.store import matches, rooms, sightings
from rtff_shared.messages.games import DraftLocked, GameFinished, HostChanged, Result
from rtff_shared.messages.matches import Coverage
from rtff_shared.messages.own_matches import OwnMatchRoomChanged
from rtff_shared.messages.presence import DraftPauseChanged, ManagersLeft
from rtff_shared.messages.tables import FixtureOpened, StarsDrafted
from tests.support.absence import silence_host
from tests.support.lone_service import RTFF, TOTALLY_FOOTBALL, scheduled_match
from tests.support.people import gather, race, refusal, started
from tests.support.waiting import eventually

MATCH = scheduled_match()


class LoneRoom:
    """Ann hosts Bo and Cy, in a lobby that sees only whom the test says."""

    def __init__(self, service, match=MATCH, description=RTFF, format="single"):
        self.service = service
        service.deliver(match)

        def create(db):
            chosen = matches.lock_for_share(db, [match.sheet.id] * (description is RTFF), "ann")
            return hosting.create(db, Setup(description=description, format=format), chosen, "ann", "Ann")

        self.code = service.do(create)
        for name in ("Bo", "Cy"):
            self.do(seating.join, name.lower(), name)

    def do(self, function, *arguments):
        self.service.do(lambda db: function(db, rooms.lock(db, self.code), *arguments))

    def sees(self, *guests, after=0, at=None):
        """Gives the host, and whom he stands in for."""
        self.service.do(sightings.note_host, self.code)
        self.service.sql("UPDATE host_sightings SET seen_at = now() - make_interval(secs => %s)", after)
        presence.take_sightings(self.service.runtime, [(at or self.code, guest) for guest in guests])
        room = self.service.do(rooms.read, self.code)
        return room.host, room.absent_host


def test_an_open_room_passes_to_whoever_is_there_after_a_minute_and_comes_back(lobby_service):
    room = LoneRoom(lobby_service)
    assert room.sees("cy", after=55) == ("ann", None)
    assert room.sees("cy", "ann", after=61) == ("ann", None)
    assert room.sees("stranger", after=61) == ("ann", None)
    assert room.sees("cy", "bo", after=61) == ("bo", "ann")
    assert room.sees("cy", after=61) == ("cy", "ann")
    assert room.sees("ann") == ("ann", None)


def test_of_two_who_arrive_together_one_stands_in(lobby_service):
    room = LoneRoom(lobby_service)
    room.sees(after=61)
    race(*(partial(lobby_service.do, presence.attend, room.code, guest) for guest in ("bo", "cy")))
    assert lobby_service.sql("SELECT count(*) FROM news WHERE kind = 'host_changed'") == [(1,)]


def test_nobody_stands_in_before_the_line_ups_or_while_muted(lobby_service):
    bare = replace(MATCH.sheet, home=replace(MATCH.sheet.home, footballers=()))
    room = LoneRoom(lobby_service, replace(MATCH, sheet=bare))
    assert room.sees("bo", after=61) == ("ann", None)
    lobby_service.deliver(replace(MATCH, version=2))
    room.do(order.set_muted, "bo", True)
    assert room.sees("bo", "cy", after=61) == ("cy", "ann")


def test_a_stand_in_who_leaves_passes_it_to_one_who_may_be_there_and_a_host_who_leaves_gives_it_up(
    lobby_service,
):
    room = LoneRoom(lobby_service)
    room.sees("bo", after=61)
    room.do(seating.leave, "bo")
    assert room.sees() == ("cy", "ann")
    room.do(seating.leave, "ann")
    room.do(seating.join, "ann", "Ann")
    assert room.sees("ann") == ("cy", None)


def test_a_series_needs_its_host_only_when_paused_failing_or_between_rounds(lobby_service):
    room = LoneRoom(lobby_service, format="knockout")
    code, stays, passes = room.code, ("ann", None), ("bo", "ann")
    room.do(playing.start)
    assert room.sees("bo", after=61) == stays
    lobby_service.deliver(DraftPauseChanged(code, True, 2), DraftPauseChanged(code, False, 1))
    assert (room.sees("bo", after=61), room.sees("ann")) == (passes, stays)
    assert [each.host for each in lobby_service.sent(HostChanged)] == ["bo", "ann"]

    lobby_service.deliver(DraftLocked(code, MATCH.sheet.id, {}, 0))
    assert room.sees("bo", after=61) == stays
    lobby_service.deliver(replace(MATCH, version=2, coverage=Coverage("failing")))
    assert (room.sees("bo", after=61), room.sees("ann")) == (passes, stays)

    lobby_service.deliver(replace(MATCH, version=3, coverage=Coverage("following")))
    results = (Result("bo", 9, 1, 0), Result("cy", 5, 2, 0), Result("ann", 0, 3, 0))
    lobby_service.deliver(GameFinished(code, code, results))
    assert room.sees("bo", after=61) == passes


def test_an_own_match_in_play_needs_its_host_and_counts_who_follows_it(lobby_service):
    room = LoneRoom(lobby_service, replace(MATCH, private=True, maker="ann"))
    room.do(playing.start)
    lobby_service.deliver(DraftLocked(room.code, MATCH.sheet.id, {}, 0))
    assert room.sees("bo", after=61, at=MATCH.sheet.id) == ("bo", "ann")
    assert lobby_service.sent(OwnMatchRoomChanged)[-1].host == "bo"


def test_leavers_are_reported_but_not_the_banned(lobby_service):
    room = LoneRoom(lobby_service)
    room.do(playing.start)
    room.do(order.ban, "cy")
    room.do(seating.leave, "bo")
    room.do(seating.join, "bo", "Bo")
    gone, back = lobby_service.sent(ManagersLeft)
    assert (gone.managers, back.managers, gone.version < back.version) == (("bo",), (), True)


@pytest.mark.parametrize("is_drafted", [False, True])
def test_a_room_that_the_operator_has_closed_starts_no_fixture(lobby_service, is_drafted):
    room = LoneRoom(lobby_service, description=TOTALLY_FOOTBALL, format="round_robin")
    room.do(playing.start)
    lobby_service.deliver(*[StarsDrafted(room.code, {})] * is_drafted)
    room.do(order.close)
    lobby_service.deliver(StarsDrafted(room.code, {}))
    assert lobby_service.run_timer(playing.FIXTURE_TIMER) is None
    assert lobby_service.sent(FixtureOpened) == []


def test_the_request_that_takes_the_role_or_takes_it_back_already_has_it(stack, api, fixture_id):
    code, (ann, bo) = gather(api, 2, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"

    def stand_in():
        silence_host(stack, code)
        return bo.request("PATCH", path, {"pick_seconds": 90}).status == 200

    def only_just_stood_in():
        """Ann's own first requests may yet be reported, and bring the role back."""
        refused = [
            bo.request("DELETE", f"{path}/members/{ann.id}"),
            bo.request("PUT", f"{path}/mutes/{ann.id}"),
        ]
        return [each.json()["code"] for each in refused] == ["cannot_moderate"] * 2

    eventually(lambda: stand_in() and only_just_stood_in())
    room = ann.post(f"{path}/start")
    assert (room["host"], room["absent_host"], room["options"]["pick_seconds"]) == (ann.id, None, 90)
    assert [each["text"] for each in room["news"] if each["kind"] == "host_changed"][-2:] == [
        "Bo stands in for the host, who is away.",
        "Ann is the host again.",
    ]


def test_a_stream_of_any_service_counts_and_a_stand_in_can_end_a_pause(stack, api, operator, fixture_id):
    code, (ann, bo) = started(api, 2, match_id=fixture_id, pick_seconds=120)
    draft, found = f"/v1/drafts/{code}", f"/v1/operator/lobby/rooms/{code}"

    def is_seen():
        return operator.get(found)["host_silent_seconds"] < 60

    with ann.stream(f"{draft}/stream"):
        # The second time, no request of hers is left to be reported.
        for _ in range(2):
            silence_host(stack, code)
            eventually(is_seen)
    ann.post(f"{draft}/pause")

    def resumes():
        silence_host(stack, code)
        bo.get(f"/v1/lobbies/{code}")
        return bo.request("POST", f"{draft}/resume").status == 200

    eventually(resumes)
    eventually(lambda: ann.get(draft)["can_pause"])


def test_the_operator_finds_a_room_hands_it_over_and_closes_it(api, operator, fixture_id):
    code, (ann, bo, cy) = gather(api, 3, match_id=fixture_id)
    path, found = f"/v1/lobbies/{code}", f"/v1/operator/lobby/rooms/{code[:3].lower()}-{code[3:]}"
    cy.delete(f"{path}/members/me")
    assert operator.get(found)["room"]["host"] == ann.id
    assert refusal(operator.get, "/v1/operator/lobby/rooms/222222") == (404, "unknown_code")
    assert refusal(operator.put, f"{found}/host", {"id": cy.id}) == (409, "cannot_host")

    operator.put(f"{found}/host", {"id": bo.id})
    assert refusal(ann.post, f"{path}/start") == (403, "not_host")

    assert operator.post(f"{found}/close")["room"]["status"] == "closed"
    assert bo.get(path)["news"][-1]["text"] == "The operator has closed this room."
    assert refusal(cy.post, f"{path}/members") == (409, "room_closed")
    assert refusal(bo.post, f"{path}/messages", {"text": "Hello?"}) == (409, "room_closed")


def test_a_manager_who_leaves_in_mid_draft_keeps_the_game_in_their_list(api, fixture_id):
    code, (ann, bo, cy) = started(api, 3, match_id=fixture_id, pick_seconds=120)
    bo.delete(f"/v1/lobbies/{code}/members/me")
    ann.delete(f"/v1/lobbies/{code}/members/{cy.id}")
    assert [(each["code"], each["left"]) for each in bo.items("/v1/guests/me/games")] == [(code, True)]
    assert list(cy.items("/v1/guests/me/games")) == []
    eventually(lambda: ann.get(f"/v1/drafts/{code}")["away"] == [bo.id])
    bo.post(f"/v1/lobbies/{code}/members")
    eventually(lambda: ann.get(f"/v1/drafts/{code}")["away"] == [])
