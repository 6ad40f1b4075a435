"""Chat, and keeping order in it."""

from tests.support.people import read_until, refusal


def say(club, person, text):
    return person.post(f"{club.path}/messages", {"text": text})["seq"]


def chat(club, reader):
    latest, all_of_it = reader.get(club.path)["news"], reader.get(club.path, since=0)["news"]
    assert latest == all_of_it == list(reader.items(f"{club.path}/news"))[::-1]
    return [item["text"] for item in latest if item["kind"] == "chat"]


def spectator_of(club, api):
    return api.as_(api.post(f"{club.path}/spectators")["token"])


def test_the_whole_chat_can_be_paged_back_through(club):
    said = [f"Message {n}" for n in range(60)]
    for text in said:
        say(club, club.bo, text)
    assert club.told(club.cy) == said[-50:]
    assert [item["text"] for item in club.cy.items(f"{club.path}/news")][59::-1] == said


def test_a_mute_stops_chat_and_new_names_and_outlasts_leaving(club):
    bo, members = club.bo, f"{club.path}/members"
    club.ann.put(f"{club.path}/mutes/{bo.id}")
    assert refusal(bo.patch, f"{members}/me", {"name": "Boo"}) == (403, "muted")
    bo.delete(f"{members}/me")
    assert bo.post(members, {"name": "Boo"})["you"]["name"] == "Bo"
    assert refusal(say, club, bo, "Boo") == (403, "muted")
    club.ann.delete(f"{club.path}/mutes/{bo.id}")
    say(club, bo, "Sorry")
    assert chat(club, club.cy) == ["Sorry"]


def test_somebody_muted_for_me_is_still_heard_by_the_rest(club):
    club.cy.put(f"/v1/guests/me/mutes/{club.bo.id}")
    with club.cy.stream(f"{club.path}/stream") as muting, club.ann.stream(f"{club.path}/stream") as hearing:
        next(muting), next(hearing)
        said = [(club.bo, "Again"), (club.ann, "Hush"), (club.bo, "And again"), (club.ann, "Bye")]
        last = [say(club, *each) for each in said][-1]
        for reader, events, heard in ((club.cy, muting, said[1::2]), (club.ann, hearing, said)):
            updates = read_until(events, lambda view: view["seq"] == last)
            streamed = [item["text"] for update in updates for item in update["news"]]
            assert streamed == chat(club, reader) == [text for _, text in heard]


def test_a_removed_member_may_come_back_and_a_banned_one_may_not(club):
    bo, members = club.bo, f"{club.path}/members"
    with bo.stream(f"{club.path}/stream") as events:
        club.ann.delete(f"{members}/{bo.id}")
        assert list(events)[-1].name == "closed"
    bo.post(members)
    bo.delete(f"{members}/me")
    club.ann.put(f"{club.path}/bans/{bo.id}")
    for call, route in (
        (bo.post, "/members"),
        (bo.post, "/spectators"),
        (bo.get, "/standings"),
        (bo.get, ""),
    ):
        assert refusal(call, club.path + route) == (403, "banned")
    club.ann.delete(f"{club.path}/bans/{bo.id}")
    assert bo.post(members)["size"] == 3


def test_no_spectators_token_shows_a_removed_member_the_chat(club, api):
    earlier = spectator_of(club, api)
    seq = say(club, club.cy, "Before")
    assert chat(club, earlier) == []
    assert refusal(earlier.post, f"{club.path}/messages/{seq}/reports") == (404, "unknown_message")
    club.ann.put(f"{club.path}/spectators", {"access": "read"})
    assert chat(club, earlier) == ["Before"]

    with earlier.stream(f"{club.path}/stream") as events:
        club.ann.delete(f"{club.path}/members/{club.bo.id}")
        seq = say(club, club.cy, "After")
        assert "After" not in str(read_until(events, lambda view: view["seq"] >= seq))
    assert chat(club, earlier) == chat(club, spectator_of(club, api)) == []


def test_a_club_can_close_itself_to_spectators(club, api):
    spectator = spectator_of(club, api)
    with spectator.stream(f"{club.path}/stream") as events:
        club.ann.put(f"{club.path}/spectators", {"access": "closed"})
        assert list(events)[-1].data["code"] == "closed_to_spectators"
    for route in ("", "/standings", "/members", "/seasons", "/news", "/rounds"):
        assert refusal(spectator.get, club.path + route) == (403, "closed_to_spectators")
    assert refusal(spectator_of, club, api) == (403, "closed_to_spectators")
    assert api.get(f"{club.path}/preview")["can_watch"] is False


def test_a_message_is_deleted_by_its_author_an_admin_or_the_operator(club, operator):
    messages = f"{club.path}/messages"
    first, second, third, _ = (say(club, club.bo, text) for text in ("One", "Two", "Three", "Four"))
    assert refusal(club.cy.delete, f"{messages}/{first}") == (403, "not_admin")
    club.bo.delete(f"{messages}/{first}")
    club.ann.delete(f"{messages}/{second}")
    assert club.cy.get(club.path)["news"][-1]["message"] == second
    for number in (second, 1, "x", 10**30):
        assert refusal(club.ann.delete, f"{messages}/{number}") == (404, "unknown_message")

    club.cy.post(f"{messages}/{third}/reports", {"reason": "Rude"})
    club.ann.post(f"{club.path}/invitation")
    [report] = [each for each in operator.items("/v1/operator/lobby/reports") if each["code"] == club.code]
    assert (report["place"], report["text"], report["reporter"]) == ("club", "Three", "Cy")
    operator.post(f"/v1/operator/lobby/reports/{report['number']}/uphold")
    assert chat(club, club.cy) == ["Four"]
