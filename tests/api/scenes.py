"""What each operation needs in order to get past 401 and 404: a token, and real codes and ids."""

import uuid
from functools import cache, partial

from tests.api.tour import PATIENT_DUELS
from tests.feed_ingest.feeds import short_recording
from tests.feed_ingest.own_matches.rooms import OwnRoom, goal
from tests.support.clubs import found_club
from tests.support.people import Match, finish_draft, gather, guest, started
from tests.support.rounds import entered_round
from tests.support.waiting import eventually

# Each of these would spoil the scene for the others, so it gets one of its own.
SPOILERS = {
    *("leaveRoom", "removeMember", "passHost", "startRoom", "addBots", "changeRoom"),
    *("holdMatch", "suspendMatch", "postponeMatch", "finishMatch", "abandonMatch", "setMatchDelay"),
    *("pushEvents", "enterEvents"),
    *("deleteMessage", "banFromRoom", "handRoomOver", "closeRoom", "dismissReport", "upholdReport"),
    *("leaveClub", "removeClubMember", "banFromClub", "appointAdmin", "deleteClubMessage"),
    *("renewInvitation", "renameClubMember", "startRound", "callOffRound"),
    *("deleteGuest", "signOutDevice"),
}


class Scenes:
    def __init__(self, stack):
        self._api, self._operator = stack.client(), stack.operator()
        self._shared = cache(lambda scene: scene())
        self._live_game = partial(self._game, over=False)
        self._finished_game = partial(self._game, over=True)

    def of(self, operation):
        """The token, and the values of parameters."""
        name, path = operation["operationId"], operation["path"]
        scenes = {
            "readRecord": self._finished_game,
            "readRecap": self._finished_game,
            "createRematch": self._finished_game,
            "previewEvents": self._live_game,
            "withdrawRecording": self._recording,
            "forgetOwnTeam": self._own_team,
            "revokeOperator": self._named_operator,
            "signOutDevice": self._device,
            "/v1/lobbies/{code}/messages/": self._message,
            "/v1/operator/lobby/reports/": self._report,
            "/v1/own-matches/": self._own_match,
            "createClubFromRoom": self._finished_game,
            "/v1/clubs/{code}/messages/": self._club_message,
            "/v1/clubs/{code}/rounds/": self._round,
            "/v1/clubs/": self._club,
            "/v1/drafts/": self._draft,
            "/v1/star-drafts/": self._star_draft,
            "/v1/duels/": self._duel,
            "/v1/games/": self._live_game,
            "/v1/matches/": self._match,
            "/v1/operator/matches/": self._match,
        }
        scene = next(
            (each for key, each in scenes.items() if name == key or path.startswith(key)), self._room
        )
        person, values = scene() if name in SPOILERS else self._shared(scene)
        token = person.token if "guest" in operation["x-roles"] else self._operator.token
        parameters = {f"path.{part}": value for part, value in values.items() if f"{{{part}}}" in path}
        if name in ("createRoom", "createRematch", "createRound"):
            parameters["body.match_id"] = Match(self._operator).id
        if name == "offerToScore":
            parameters["body.room"] = values["code"]
        return token, parameters

    def _own_match(self):
        room = OwnRoom(self._api).kick_off()
        room.enter(room.ann, *goal("a9", tap="first"))
        return room.ann, {"id": room.id, "code": room.code, "tap": "first", "scorer": room.bo.id}

    def _own_team(self):
        ann = OwnRoom(self._api).ann
        return ann, {"id": ann.get("/v1/own-teams")["items"][0]["id"]}

    def _named_operator(self):
        added = self._operator.post("/v1/operator/lobby/operators", {"name": uuid.uuid4().hex})
        return self._operator, {"id": added["id"]}

    def _device(self):
        ann = guest(self._api, "Ann")
        return ann, {"id": ann.get("/v1/guests/me/devices")["items"][0]["id"]}

    def _match(self):
        match = Match(self._operator)
        match.kick_off()
        return self._operator, {"id": match.id}

    def _recording(self):
        return self._operator, {"id": self._operator.post("/v1/recordings", short_recording())["id"]}

    def _room(self):
        code, (ann, bo) = gather(self._api, 2, match_id=Match(self._operator).id)
        return ann, {"code": code, "id": bo.id}

    def _club(self):
        code, (ann, bo) = found_club(self._api, 2)
        return ann, {"code": code, "id": bo.id, "number": 1}

    def _round(self):
        path, (ann,) = entered_round(self._api, 1, match_id=Match(self._operator).id)
        *_, code, _, id = path.split("/")
        return ann, {"code": code, "id": id}

    def _club_message(self):
        ann, values = self._club()
        said = ann.post(f"/v1/clubs/{values['code']}/messages", {"text": "Hello"})
        return ann, values | {"number": said["seq"]}

    def _message(self):
        ann, values = self._room()
        said = ann.post(f"/v1/lobbies/{values['code']}/messages", {"text": "Hello"})
        return ann, values | {"number": said["seq"]}

    def _report(self):
        ann, values = self._message()
        ann.post("/v1/lobbies/{code}/messages/{number}/reports".format(**values))
        return ann, {"number": list(self._operator.items("/v1/operator/lobby/reports"))[-1]["number"]}

    def _draft(self):
        code, (ann,) = started(self._api, 1, match_id=Match(self._operator).id, pick_seconds=120)
        return ann, {"code": code}

    def _star_draft(self):
        code, (ann,) = started(self._api, 1, bots=1, **PATIENT_DUELS)
        return ann, {"code": code}

    def _duel(self):
        code, people = started(self._api, 2, **PATIENT_DUELS)
        finish_draft(people, f"/v1/star-drafts/{code}")
        return people[0], {"code": code}

    def _game(self, over):
        match = Match(self._operator)
        code, people = started(self._api, 2, match_id=match.id)
        finish_draft(people, f"/v1/drafts/{code}")
        if over:
            match.play(("h3", "goal"))
            eventually(lambda: people[0].get(f"/v1/lobbies/{code}")["status"] == "finished")
        else:
            match.kick_off()
        return people[0], {"code": code, "id": match.id}
