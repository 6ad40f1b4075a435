"""Takes up what `leaving` left, on the release for the right answers, and on today's code to check them."""

from tests.releases import kept, outcomes
from tests.releases.people import People

SETTINGS = {
    "RTFF_FEED_SILENCE_SECONDS": "60",
    "RTFF_RATE_LIMITS": "0",
    "RTFF_RETENTION_DAYS": "0",
    "RTFF_PUBLIC_URL": "https://rtff.example",
}
# These tell the time of the reading.
FLEETING = ("server_time", "feed")


def old_views(people, left):
    """Whatever stands still while nobody plays, as the host and another guest read it."""
    rooms = left["rooms"]
    paths = ["/v1/guests/me"]
    paths += [
        f"/v1/lobbies/{rooms[each]}" for each in ("finished", "finished_duel", "series", "open", "open_duel")
    ]
    for code in (rooms["finished"], rooms["series"]):
        paths += [f"/v1/drafts/{code}", *(f"/v1/games/{code}{part}" for part in ("", "/record", "/recap"))]
    code = rooms["finished_duel"]
    paths += [f"/v1/star-drafts/{code}", f"/v1/duels/{code}", f"/v1/duels/{code}/record"]
    views = {path: [_lasting(person.get(path)) for person in people.all[:2]] for path in paths}
    return views | {"ledger": list(people.host.items(f"/v1/games/{rooms['finished']}/ledger"))}


def rest_of_the_live_game(people, left):
    """Everybody's view, hand included, at each stage to full time. The same views lead to the same plays."""
    code, parts = left["rooms"]["live"], left["matches"]["live"]
    path, readers = f"/v1/games/{code}", [*people.all, people.operator.as_(left["spectator"])]
    people.wait_for(path, at=parts[2][-1]["at"])
    stages = []
    for events in parts[3:]:
        stages.append([_lasting(each.get(path)) for each in readers])
        people.play_cards(code)
        people.make_sub(code)
        people.play_until(code, "live", events)
    people.wait_for(f"/v1/lobbies/{code}", status="finished")
    stages.append([_lasting(each.get(path)) for each in readers])
    return {
        "stages": stages,
        "ledger": list(people.host.items(f"{path}/ledger")),
        "record": people.host.get(f"{path}/record"),
        "recap": people.host.get(f"{path}/recap"),
        "results": people.room(code)["games"],
    }


def answers(operator, left):
    people = People(operator, left["tokens"])
    return {"old_views": old_views(people, left), "live_game": rest_of_the_live_game(people, left)}


def check(operator, left, releases_answers):
    kept.assert_same(releases_answers, answers(operator, left))
    people, rooms = People(operator, left["tokens"]), left["rooms"]
    assert {each["code"] for each in people.host.items("/v1/guests/me/games")} == set(rooms.values())
    _finish_rtff_rooms(people, rooms, left["matches"]["later"])
    _finish_totally_football_rooms(people, rooms)
    for path, was in left["under_way"].items():
        _assert_went_on_from(was, people.host.get(path, since=0), path)
    old_deck = people.host.get(f"/v1/duels/{rooms['finished_duel']}/record")["action_deck"]
    for name, code in rooms.items():
        room = people.wait_for(f"/v1/lobbies/{code}", status="finished")
        assert room["champions"], name
        for game in room["games"]:
            record = _audited_record(people, game)
            # A room that has not started has no cards yet, and may take newer ones.
            if game["kind"] == "duel" and name != "open_duel":
                assert record["action_deck"] == old_deck, name
    assert [len(people.room(rooms[each])["games"]) for each in ("series", "knockout")] == [2, 3]
    for service in ("feed", "lobby", "draft", "scoring"):
        assert operator.get(f"/v1/operator/{service}/dead-letters")["items"] == []


def _finish_rtff_rooms(people, rooms, parts):
    people.start(rooms["open"])
    second_round = people.host.post(f"/v1/lobbies/{rooms['series']}/games", {"number": 2})["games"][1]["code"]
    codes = [second_round, *(rooms[each] for each in ("draft", "start_unsent", "lock_unsent", "open"))]
    for code in codes:
        people.draft(f"/v1/drafts/{code}")
        people.wait_for(f"/v1/games/{code}")
    for events in parts:
        people.play_until(rooms["draft"], "later", events)
        people.play_cards(rooms["draft"])


def _finish_totally_football_rooms(people, rooms):
    people.start(rooms["open_duel"])
    for name in ("star_draft", "open_duel", "table_unsent"):
        people.draft(f"/v1/star-drafts/{rooms[name]}")
    for name in ("knockout", "star_draft", "open_duel", "table_unsent"):
        people.play_duels(rooms[name])


def _assert_went_on_from(was, now, path):
    """The clock may have moved since, so only what is past can be compared."""
    fixed, growing = (
        (("seed_hash", "hands_hash"), "news") if "/duels/" in path else (("managers", "order"), "picks")
    )
    assert was[growing], path
    kept.assert_same({name: was[name] for name in fixed}, now, path)
    kept.assert_same(was[growing], now[growing][: len(was[growing])], path)


def _audited_record(people, game):
    is_duel = game["kind"] == "duel"
    record = people.host.get(f"/v1/{'duels' if is_duel else 'games'}/{game['code']}/record")
    audit = outcomes.audit(record)
    assert audit["refused"] == []
    assert all(audit[each] for each in (("seed_ok", "hands_ok", "result_ok") if is_duel else ("deals_ok",)))
    assert audit["goals" if is_duel else "totals"] == {
        each["manager"]: each["total"] for each in game["results"]
    }
    return record


def _lasting(view):
    return {name: value for name, value in view.items() if name not in FLEETING}
