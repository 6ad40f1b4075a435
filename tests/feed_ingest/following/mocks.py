"""A live provider on loopback, which serves whatever a test last showed it."""

import json
import threading
import time
from collections import Counter
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "k3y-0f-the-m0ck-pr0vider"


class MockProvider:
    """`fixtures` are replies by id. Each of `faults` answers one request in place of the provider."""

    def __init__(self):
        self.fixtures, self.averages, self.faults, self.requests = {}, {}, [], []
        self.quota = 100_000
        self.closing = threading.Event()
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                mock.serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def settings(self, **others):
        prefix = f"RTFF_{self.slug.upper().replace('-', '_')}"
        named = {"URL": self.url, "KEY": KEY, "LEAGUES": "39", **others}
        return {f"{prefix}_{name}": str(value) for name, value in named.items()}

    def serve(self, request):
        target = urlsplit(request.path)
        self.requests.append(request.path)
        self.quota -= 1
        if self.faults:
            reply = self.faults.pop(0)
            reply = reply(request) if callable(reply) else reply
        elif request.headers[self.key_header] != KEY:
            reply = self.refusal(f"The key {request.headers[self.key_header]} is not valid.")
        else:
            reply = self.answer(target.path, dict(parse_qsl(target.query)))
        if reply:
            status, headers, body = reply
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            request.send_response(status)
            for name, value in {"Content-Length": len(data), **headers}.items():
                request.send_header(name, str(value))
            request.end_headers()
            request.wfile.write(data)

    def hang(self, _request):
        self.closing.wait(30)

    def _chosen(self, ids):
        return [self.fixtures[each] for each in map(int, ids) if each in self.fixtures]


def _day(timestamp):
    return datetime.fromtimestamp(timestamp, UTC).date().isoformat()


def _without(fixture, *blocks):
    return {name: value for name, value in fixture.items() if name not in blocks}


class ApiFootballMock(MockProvider):
    slug, key_header, batch = "api-football", "x-apisports-key", 20

    def answer(self, path, query):
        if path == "/status":
            return self._reply({"subscription": {"plan": "Mega", "active": True}})
        if path == "/players":
            rated = [
                {
                    "player": {"id": player},
                    "statistics": [
                        {"games": {"rating": rating, "appearences": played}}
                        for rating, played in ((f"{mean - 0.1:f}", 3), (f"{mean + 0.3:f}", 1), (None, 0))
                    ],
                }
                for player, mean in self.averages.items()
                if str(player // 100) == query["team"]
            ]
            page = int(query["page"])
            return self._reply(rated[page - 1 : page], paging={"current": page, "total": len(rated) or 1})
        if "date" in query:
            today = [
                each for each in self.fixtures.values() if _day(each["fixture"]["timestamp"]) == query["date"]
            ]
            return self._reply([_without(each, "events", "lineups", "players") for each in today])
        ids = (query.get("id") or query["ids"]).split("-")
        return self._reply(self._chosen(ids)) if len(ids) <= self.batch else self.refusal("Too many ids.")

    def refusal(self, message):
        return self._reply([], errors={"token": message})

    def error_inside_a_200(self):
        return self.refusal("Not today.")

    def spent(self):
        return self._reply([], errors={"requests": "You have reached the request limit for the day."})

    def _reply(self, response, **fields):
        headers = {"x-ratelimit-requests-limit": 150_000, "x-ratelimit-requests-remaining": self.quota}
        return 200, headers, {"errors": [], "response": response, **fields}


class FreeApiFootballMock(ApiFootballMock):
    """Refuses what the free plan is reported to, by `clock`. `used` counts each day's requests."""

    def __init__(self):
        super().__init__()
        self.clock, self.tells_quota = time.time, True
        self.used, self.refused, self._times = Counter(), [], []

    def answer(self, path, query):
        now = self.clock()
        if path == "/status":
            return self._reply({"subscription": {"plan": "Free", "active": True}})
        self.used[_day(now)] += 1
        self._times.append(now)
        if self.used[_day(now)] > 100:
            errors = {"requests": "You have reached the request limit for the day."}
        elif sum(now - each < 60 for each in self._times) > 10:
            errors = {"rateLimit": "Too many requests."}
        elif "ids" in query or "season" in query:
            errors = {"plan": "Free plans do not have access to this parameter."}
        elif not _day(now - 86_400) <= query.get("date", _day(now)) <= _day(now + 86_400):
            errors = {"plan": "Free plans do not have access to this date."}
        else:
            return super().answer(path, query)
        self.refused += errors
        return self._reply([], errors=errors)

    def _reply(self, response, **fields):
        now = self.clock()
        headers = {
            "x-ratelimit-requests-limit": 100,
            "x-ratelimit-requests-remaining": max(100 - self.used[_day(now)], 0),
            "X-RateLimit-Remaining": max(10 - sum(now - each < 60 for each in self._times), 0),
        }
        return 200, headers if self.tells_quota else {}, super()._reply(response, **fields)[2]


class SportmonksMock(MockProvider):
    slug, key_header, batch = "sportmonks", "Authorization", 25
    NOT_LIVE = (1, 10, 12, 15)
    PAGE = 10

    def answer(self, path, query):
        route = path.split("/")[1:]
        leagues = query.get("filters", "").removeprefix("fixtureLeagues:").split(",")
        in_leagues = [
            each for each in self.fixtures.values() if leagues == [""] or str(each["league_id"]) in leagues
        ]
        if route[0] == "squads":
            details = {
                each: [{"type_id": 118, "value": {"average": mean}}] for each, mean in self.averages.items()
            }
            squad = [each for each in details if str(each // 100) == route[-1]]
            return self._reply(
                [{"player_id": each, "details": details[each]} for each in squad], "PlayerStatistic"
            )
        if route == ["livescores"]:
            return self._reply([each for each in in_leagues if each["state_id"] not in self.NOT_LIVE])
        if route[1] == "multi":
            return self._reply(self._chosen(route[2].split(",")))
        listed = [each for each in in_leagues if route[2] <= _day(each["starting_at_timestamp"]) <= route[3]]
        end = int(query["page"]) * self.PAGE
        page = [
            _without(each, "events", "lineups", "scores", "periods") for each in listed[end - self.PAGE : end]
        ]
        return self._reply(page, pagination={"has_more": end < len(listed)})

    def refusal(self, message):
        return 401, {}, {"message": message}

    def error_inside_a_200(self):
        return 200, {}, {"message": "Not today."}

    def spent(self):
        return 429, {"Retry-After": 3600}, {"message": "You have reached your rate limit."}

    def _reply(self, data, entity="Fixture", **fields):
        content = {"data": data} if data else {"message": "No result(s) found matching your request."}
        limit = {"remaining": self.quota, "resets_in_seconds": 3600, "requested_entity": entity}
        return (
            200,
            {},
            {**content, **fields, "rate_limit": limit, "subscription": [{"plans": [{"plan": "Growth"}]}]},
        )


MOCKS = {each.slug: each for each in (ApiFootballMock, SportmonksMock)}
