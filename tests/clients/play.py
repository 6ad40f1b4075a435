"""Both games, played through `rtff_api`, which openapi-python-client has just generated.

play.ts does the same in TypeScript.
"""

import json
from multiprocessing.pool import ThreadPool

from rtff_api import AuthenticatedClient, Client, models
from rtff_api.api.drafts import pick_in_draft
from rtff_api.api.games import make_sub, play_card, read_record
from rtff_api.api.guests import create_guest
from rtff_api.api.matches import push_events
from rtff_api.api.rooms import create_room, join_room, start_room
from rtff_api.api.star_drafts import pick_in_star_draft
from rtff_api.api.totally_football import make_move, read_duel, read_duel_record

from tests.support.waiting import eventually

# The other phone's move can end a decision while ours is on its way.
TOO_LATE = ("stale_move", "no_window", "match_over")


def ok(reply):
    assert reply is not None
    assert not isinstance(reply, models.Problem), reply
    return reply


def follow(client, path, state, update):
    """The view after each event. A generated call would wait for the stream's end, so httpx reads it."""
    with client.get_httpx_client().stream("GET", path, timeout=60) as response:
        view, name = {}, None
        for line in response.raise_for_status().iter_lines():
            field, _, value = line.partition(":")
            if field == "event":
                name = value.strip()
            elif field == "data":
                data = json.loads(value)
                view = data if name == "state" else view | update.from_dict(data).to_dict()
                yield state.from_dict(view)


def draft(client, code, views, pick):
    for view in views:
        if view.status == "locked":
            return
        if view.can_pick:
            choice = models.DraftPickBody(pick=view.pick, footballer=view.available[0].id)
            ok(pick.sync(code, client=client, body=choice))


def start(people, room):
    host, other = people
    code = ok(create_room.sync(client=host, body=room)).code
    ok(join_room.sync(code, client=other))
    ok(start_room.sync(code, client=host))
    return code


def on_each_phone(people, play):
    """The first to fail says so at once, though the other is left waiting for it."""
    with ThreadPool(len(people)) as pool:
        return list(pool.imap_unordered(play, people))


def rtff(people, operator, match):
    def push(*events):
        ok(push_events.sync(match, client=operator, body=models.FeedBatch(events=list(events))))

    def drafts(client):
        views = follow(client, f"/v1/drafts/{code}/stream", models.DraftState, models.DraftUpdate)
        draft(client, code, views, pick_in_draft)

    code = start(people, models.NewRoom(match_id=match, pick_seconds=120))
    on_each_phone(people, drafts)
    ann = people[0]
    views = follow(ann, f"/v1/games/{code}/stream", models.GameState, models.GameUpdate)
    next(views)
    push(models.PeriodStartedEvent.from_dict({"type": "period_started", "id": "1", "at": 0, "period": 1}))
    view = next(each for each in views if any(card.playable for card in each.hand))

    sub = models.GameSubBody(off=view.sub.off[0].footballer, on=view.sub.on[0])
    ok(make_sub.sync(code, client=ann, body=sub))
    push(models.ActionEvent(models.ActionEventType.ACTION, id="2", at=5, footballer=sub.on, action="goal"))
    for view in views:
        if any(isinstance(each, models.GameLine) and each.action == "goal" for each in view.news):
            break
    card = next(each for each in view.hand if each.playable)
    aim = {"footballer": next(iter(card.targets), None), "call": next(iter(card.calls), None)}
    ok(play_card.sync(code, client=ann, body=models.GamePlayBody(card=card.card, **aim)))
    push(models.FullTimeEvent(models.FullTimeEventType.FULL_TIME, id="3", at=60))
    view = next(each for each in views if each.status == "finished")
    views.close()

    log = ok(read_record.sync(code, client=ann)).log
    assert not any(isinstance(each, models.UnknownGameLogEntry) for each in log)
    return {"code": code, "standings": [each.to_dict() for each in view.standings]}


def totally_football(people):
    def plays(client):
        path = f"/v1/star-drafts/{code}/stream"
        views = follow(client, path, models.StarDraftState, models.StarDraftUpdate)
        draft(client, code, views, pick_in_star_draft)
        # Only the phone that made the last pick can be sure that the match is there already.
        eventually(lambda: isinstance(read_duel.sync(code, client=client), models.DuelState))
        moved_at = 0
        for view in follow(client, f"/v1/duels/{code}/stream", models.DuelState, models.DuelUpdate):
            if view.status == "finished":
                return view.result
            if view.seq >= moved_at and view.you.manager in view.waiting:
                move = view.legal[0].move
                assert not isinstance(move, models.UnknownDuelChoice), move
                reply = make_move.sync(code, client=client, body=move)
                if getattr(reply, "code", None) not in TOO_LATE:
                    moved_at = ok(reply).seq
        raise AssertionError("the stream ended before the match did")

    kind = models.NewRoomKind.TOTALLY_FOOTBALL
    code = start(people, models.NewRoom(kind=kind, pick_seconds=120, move_seconds=120, window_seconds=0))
    result, _ = on_each_phone(people, plays)
    ok(read_duel_record.sync(code, client=people[0]))
    return {"code": code, "result": result.to_dict()}


def play(url, operator_token, match):
    def sign_in(name):
        with Client(url) as nobody:
            return ok(create_guest.sync(client=nobody, body=models.LobbyNameBody(name))).token

    with (
        AuthenticatedClient(url, sign_in("Ann")) as ann,
        AuthenticatedClient(url, sign_in("Bo")) as bo,
        AuthenticatedClient(url, operator_token) as operator,
    ):
        people = [ann, bo]
        return {"token": ann.token, "game": rtff(people, operator, match), "duel": totally_football(people)}
