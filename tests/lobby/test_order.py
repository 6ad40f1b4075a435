"""What a host can do about who speaks, reads and watches."""

from rtff_lobby import hosting
from rtff_lobby.model import Setup
from rtff_lobby.store import news, news_log, rooms
from tests.support.lone_service import TOTALLY_FOOTBALL
from tests.support.people import finish_draft, gather, guest, read_until, refusal, started
from tests.support.waiting import eventually

HELLO = {"text": "Hello"}


def said(reader, path):
    return [each["text"] for each in reader.get(path)["news"] if each["kind"] in ("chat", "reaction")]


def watcher(asker, path):
    return asker.as_(asker.post(f"{path}/spectators")["token"])


def test_somebody_muted_reads_on_but_cannot_be_heard(api, fixture_id):
    code, (ann, bo) = gather(api, 2, match_id=fixture_id, bots=1)
    path = f"/v1/lobbies/{code}"
    ann.put(f"{path}/mutes/{bo.id}")
    assert bo.get(path)["muted"] == [bo.id]
    assert refusal(bo.post, f"{path}/messages", HELLO) == (403, "muted")
    assert refusal(bo.post, f"{path}/reactions", {"emoji": "⚽"}) == (403, "muted")
    assert refusal(bo.patch, f"{path}/members/me", {"name": "Ann is a cheat"}) == (403, "muted")
    bo.delete(f"{path}/members/me")
    bot = bo.post(f"{path}/members")["members"][1]["id"]
    assert refusal(bo.post, f"{path}/messages", HELLO) == (403, "muted")

    assert refusal(ann.put, f"{path}/mutes/{ann.id}") == (409, "cannot_moderate")
    assert refusal(ann.put, f"{path}/mutes/{bot}") == (409, "cannot_moderate")
    assert refusal(ann.put, f"{path}/mutes/nobody") == (404, "unknown_member")
    ann.delete(f"{path}/mutes/{bo.id}")
    assert bo.post(f"{path}/messages", HELLO)["text"] == "Hello"


def test_a_message_is_deleted_by_its_author_or_the_host_and_streams_are_told(api, fixture_id):
    code, (ann, bo, cy) = gather(api, 3, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"
    first, second, _ = (bo.post(f"{path}/messages", {"text": text})["seq"] for text in "abc")
    assert refusal(cy.delete, f"{path}/messages/{first}") == (403, "not_host")
    with cy.stream(f"{path}/stream") as events:
        bo.delete(f"{path}/messages/{first}")
        ann.delete(f"{path}/messages/{second}")
        read_until(events, lambda room: room["news"][-1].get("message") == second)
    assert said(cy, f"{path}?since=0") == ["c"]
    for number in (first, 1, "x", "9" * 30):
        assert refusal(ann.delete, f"{path}/messages/{number}") == (404, "unknown_message")


def test_somebody_removed_may_come_back_and_somebody_banned_reads_no_chat_by_any_token(api, fixture_id):
    code, (ann, bo) = gather(api, 2, match_id=fixture_id)
    path = f"/v1/lobbies/{code}"
    ann.post(f"{path}/messages", HELLO)
    ann.delete(f"{path}/members/{bo.id}?ban=false")
    bo.post(f"{path}/members")
    anonymous, bos_own = watcher(api, path), watcher(bo, path)
    assert said(anonymous, path) == ["Hello"]

    with anonymous.stream(f"{path}/stream") as events:
        next(events)
        ann.delete(f"{path}/members/{bo.id}")
        secret = ann.post(f"{path}/messages", {"text": "Now that he has gone"})
        updates = read_until(events, lambda room: room["seq"] == secret["seq"])
    assert [each["kind"] for update in updates for each in update["news"]] == ["removed"]
    assert said(watcher(api, path), f"{path}?since=0") == []
    assert refusal(anonymous.post, f"{path}/messages/{secret['seq']}/reports") == (404, "unknown_message")
    assert refusal(bo.post, f"{path}/spectators") == refusal(bo.post, f"{path}/members") == (403, "removed")
    eventually(lambda: bos_own.request("GET", path).status == 401)
    assert (ann.get(path)["banned"], anonymous.get(path)["banned"]) == ([{"id": bo.id, "name": "Bo"}], [])

    ann.delete(f"{path}/bans/{bo.id}")
    assert bo.post(f"{path}/members")["spectators"] == "watch"


def test_spectators_chat_if_the_host_allows_under_a_name_of_their_own_and_can_take_a_seat(api, fixture_id):
    code, (ann,) = gather(api, 1, match_id=fixture_id)
    path, di, troll = f"/v1/lobbies/{code}", guest(api, "Di"), guest(api, "ann")
    assert refusal(di.post, f"{path}/messages", HELLO) == (403, "not_a_member")
    ann.put(f"{path}/spectators", {"access": "chat"})
    assert di.post(f"{path}/messages", HELLO).items() >= {"name": "Di", "spectator": True}.items()
    assert refusal(troll.post, f"{path}/messages", HELLO) == (409, "name_taken")
    troll.patch("/v1/guests/me", {"name": "Troll"})
    troll.post(f"{path}/reactions", {"emoji": "🤬"})

    ann.put(f"{path}/bans/{troll.id}")
    ann.put(f"{path}/spectators", {"access": "chat"})
    assert refusal(troll.post, f"{path}/messages", HELLO) == (403, "removed")
    assert [each["name"] for each in di.post(f"{path}/members")["members"]] == ["Ann", "Di"]


def test_a_closed_room_ends_its_spectators_tokens_and_streams_and_its_rematch_is_closed_too(
    api, match, fixture_id
):
    code, people = started(api, 3, match_id=match.id)
    (ann, bo, cy), path = people, f"/v1/lobbies/{code}"
    finish_draft(people, f"/v1/drafts/{code}")
    spectator, views = watcher(api, path), [f"/v1/{each}/{code}" for each in ("lobbies", "drafts", "games")]
    with (
        spectator.stream(f"{views[0]}/stream") as room,
        spectator.stream(f"{views[1]}/stream") as draft,
        spectator.stream(f"{views[2]}/stream") as game,
    ):
        ann.put(f"{path}/spectators", {"access": "closed"})
        assert [[each.name for each in events][-1] for events in (room, draft, game)] == ["closed"] * 3
    eventually(lambda: {spectator.request("GET", view).status for view in views} == {401})
    assert refusal(api.post, f"{path}/spectators") == (403, "closed_to_spectators")
    assert (api.get(f"{path}/preview")["can_watch"], bo.get(views[2])["you"]) == (False, bo.id)

    assert refusal(ann.delete, f"{path}/members/{cy.id}?ban=false") == (409, "already_started")
    ann.put(f"{path}/bans/{cy.id}")
    match.play()
    eventually(lambda: ann.get(path)["status"] == "finished")
    rematch = f"/v1/lobbies/{bo.post(f'{path}/rematch', {'match_id': fixture_id})['code']}"
    assert refusal(cy.post, f"{rematch}/members") == (403, "removed")
    assert refusal(api.post, f"{rematch}/spectators") == (403, "closed_to_spectators")

    ann.put(f"{path}/spectators", {"access": "read"})
    assert watcher(api, path).get(views[2])["status"] == "finished"


def test_reactions_push_no_message_out_of_a_read_or_out_of_the_history(lobby_service, monkeypatch):
    monkeypatch.setattr(news_log, "KEPT", 100)
    setup = Setup(description=TOTALLY_FOOTBALL, format="knockout")
    code = lobby_service.do(hosting.create, setup, [], "ann", "Ann")

    def after(kind, count):
        def flood(db):
            for _ in range(count):
                news.announce(db, code, kind, "x")
            seq = rooms.read(db, code).seq
            return [[each["kind"] for each in news.LOG.between(db, code, since, seq)] for since in (None, 0)]

        return lobby_service.do(flood)

    after("chat", 1)
    assert after("reaction", 298) == [["joined", "chat", *["reaction"] * count] for count in (50, 100)]
    assert after("chat", 150) == [["chat"] * 50, ["reaction"] * 100 + ["chat"] * 100]
