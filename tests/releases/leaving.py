"""Leaves a stack as an upgrade may find it: some of everything, finished, in mid-play and not yet sent."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from rtff_feed_ingest.simulator import simulate
from tests.releases.outcomes import as_json
from tests.releases.people import People
from tests.support.waiting import eventually

NAMES = ("Ann", "Bø", "Çelik ⚽", "Di")
DUELS = {"kind": "totally-football", "move_seconds": 120, "window_seconds": 30, "break_seconds": 0}
# A match that is silent for a month after its kick-off is abandoned, and the kept backup must outlast that.
KICK_OFF = "2200-01-01T15:00:00+00:00"


def list_match(operator, name, seed):
    """Its events in six parts, of which the first three end before the hour."""
    recording = as_json(simulate(seed))
    operator.post("/v1/matches", recording["match"] | {"id": name, "kickoff": KICK_OFF})
    log = [
        each
        for number, each in enumerate(recording["log"])
        if each.get("action") != "pass" or number % 9 == 0
    ]
    cuts = [0, *(sum(each["at"] <= at for each in log) for at in (1200, 1500, 1800, 4200, 5000)), len(log)]
    return [log[start:end] for start, end in pairwise(cuts)]


def leave(operator, stop_worker):
    """Returns what `playing_on` needs to know of it."""
    sessions = [operator.as_(None).post("/v1/guests", {"name": name}) for name in NAMES]
    tokens = {each["id"]: each["token"] for each in sessions}
    people = People(operator, tokens)
    matches = {
        name: list_match(operator, name, seed) for seed, name in enumerate(("past", "live", "later"), 1)
    }
    rooms = _rtff_rooms(people, matches) | _totally_football_rooms(people)
    spectator = operator.as_(None).post(f"/v1/lobbies/{rooms['live']}/spectators")["token"]
    duels = [game["code"] for game in people.room(rooms["knockout"])["games"]]
    under_way = [f"/v1/drafts/{rooms['draft']}", f"/v1/star-drafts/{rooms['star_draft']}"]
    under_way += [f"/v1/duels/{code}" for code in duels]
    views = {path: people.host.get(path, since=0) for path in under_way}
    rooms |= _rooms_with_messages_unsent(people, matches, stop_worker)
    del matches["past"]
    return {"tokens": tokens, "spectator": spectator, "matches": matches, "rooms": rooms, "under_way": views}


def _rtff_rooms(people, matches):
    rooms = {
        "finished": people.start(people.open_room(3, match_id="past")),
        "series": people.start(people.open_room(4, match_ids=["past", "later"], format="knockout")),
        "live": people.start(people.open_room(4, match_id="live")),
    }
    for code in rooms.values():
        people.draft(f"/v1/drafts/{code}")
    for events in matches["past"]:
        people.play_until(rooms["finished"], "past", events)
        people.play_cards(rooms["finished"])
    people.wait_for(f"/v1/lobbies/{rooms['finished']}", status="finished")
    eventually(lambda: people.room(rooms["series"])["next_game"], timeout=90)

    people.play_until(rooms["live"], "live", matches["live"][0])
    people.make_sub(rooms["live"])
    people.play_cards(rooms["live"])
    assert people.host.get(f"/v1/games/{rooms['live']}")["board"]["cards"]

    rooms["open"] = people.open_room(2, match_id="later", bots=1)
    people.all[1].post(f"/v1/lobbies/{rooms['open']}/messages", {"text": "Tschüß, \\N <b>⚽</b>"})
    rooms["draft"] = people.start(people.open_room(3, match_id="later"))
    people.draft(f"/v1/drafts/{rooms['draft']}", until=2)
    return rooms


def _totally_football_rooms(people):
    rooms = {"finished_duel": _drafted(people, 2), "knockout": _drafted(people, 4)}
    people.play_duels(rooms["finished_duel"])
    eventually(lambda: len(people.room(rooms["knockout"])["games"]) == 2, timeout=90)
    for game in people.room(rooms["knockout"])["games"]:
        people.play_duel(game["code"], until=30)
    rooms["open_duel"] = people.open_room(2, **DUELS, traits=False)
    rooms["star_draft"] = people.start(people.open_room(2, **DUELS))
    people.draft(f"/v1/star-drafts/{rooms['star_draft']}", until=3)
    return rooms


def _drafted(people, count):
    code = people.start(people.open_room(count, **DUELS))
    people.draft(f"/v1/star-drafts/{code}")
    return code


def _rooms_with_messages_unsent(people, matches, stop_worker):
    rooms = {
        "start_unsent": people.open_room(2, match_id="later"),
        "table_unsent": people.open_room(2, **DUELS),
        "lock_unsent": people.start(people.open_room(2, match_id="later")),
        "result_unsent": _drafted(people, 2),
    }
    draft_path = f"/v1/drafts/{rooms['lock_unsent']}"
    people.draft(draft_path, until=3)
    people.wait_for(f"/v1/duels/{rooms['result_unsent']}")

    def figures(service):
        return people.operator.get(f"/v1/operator/{service}/status")["figures"]

    # One batch of events gets as far as the broker, and the next stays in the outbox.
    stop_worker("scoring")
    people.push("live", matches["live"][1])
    eventually(lambda: not figures("feed")["outbox_age_seconds"], timeout=90)
    for service in ("feed", "lobby", "draft"):
        stop_worker(service)
    people.push("live", matches["live"][2])
    people.play_duel(rooms["result_unsent"])
    draft = people.host.get(draft_path)
    writes = [
        (people.host, f"/v1/lobbies/{rooms[each]}/start", None) for each in ("start_unsent", "table_unsent")
    ]
    writes.append((people.by_id[draft["on_clock"]], f"{draft_path}/picks", people.next_pick(draft)))
    with ThreadPoolExecutor() as pool:
        # Each is stored, and then waits in vain for another service.
        assert set(pool.map(lambda write: write[0].request("POST", *write[1:]).status, writes)) == {503}
    assert all(figures(each)["outbox_age_seconds"] for each in ("feed", "lobby", "draft", "scoring"))
    return rooms
