"""A live provider's reply about a finished match, which a test can edit and wind back to any minute."""

import json
import pickle
from collections import Counter
from typing import ClassVar

from tests.feed_ingest.providers import invented

KICKOFF = 1_904_133_600
LEAGUE, SEASON = 39, 2030
COUNTED = (
    *("pass", "key_pass", "shot_on_target", "shot_off_target", "save", "tackle", "block", "interception"),
    *("duel_won", "duel_lost", "dribble", "dribbled_past", "fouled", "foul", "offside", "goal", "assist"),
    *("penalty_saved", "penalty_missed", "penalty_conceded"),
)


def _copy(raw):
    """Many times quicker than `deepcopy`."""
    return pickle.loads(pickle.dumps(raw))


class Capture:
    """`raw` is the finished fixture. Minutes are the stadium clock's, as (minute, added)."""

    def __init__(self, raw):
        self.raw = _copy(raw)

    @classmethod
    def invented(cls, fixture=7, eventful=True):
        """The archives' invented match, or the same teams in a goalless one."""
        capture = cls(cls.skeleton(fixture))
        for player in (*invented.squad(1)[:11], *invented.squad(2)[:11]):
            capture.count(player, **{"pass": 20 + player % 17}, tackle=player % 3, duel_won=3, duel_lost=2)
        if eventful:
            capture.add("goal", 11, 110, 107)
            capture.add("yellow", 21, 203)
            capture.add("own_goal", 31, 204)
            capture.add("penalty", 52, 210)
            capture.add("sub", 60, 112, 109)
            capture.add("second_yellow", 71, 203)
            capture.add("missed", 72, 110)
            capture.add("sub", 80, 213, 210)
            capture.add("red", 86, 105)
            capture.add("shoot_out", 120, 111)
            capture.count(107, assist=1, key_pass=2)
            capture.count(110, goal=1, shot_on_target=2, shot_off_target=1, penalty_missed=1)
            capture.count(210, goal=1, shot_on_target=1)
            capture.count(201, save=2, penalty_saved=1)
            capture.count(112, **{"pass": 5}, dribble=1, duel_won=1, offside=1)
            for player in (103, 203):
                capture.count(player, foul=2, penalty_conceded=1, block=1, interception=1, dribbled_past=1)
        return capture

    def remove(self, event):
        self.raw["events"].remove(event)

    def without_counters_of(self, players):
        other = type(self)(self.raw)
        for player in players:
            other.count(player, **dict.fromkeys(COUNTED, 0))
        return other

    def at(self, status, minute=0, added=0, share=None):
        """The reply then: the events so far, the score that they make, and a share of each counter."""
        raw = _copy(self.raw)
        over = status in ("FT", "AET", "PEN")
        if not over:
            raw["events"] = [each for each in raw["events"] if self.minute(each) <= (minute, added)]
        usual = 1 if over else min(minute / self.length, 1)
        self.wind_back(raw, status, minute, added, usual if share is None else share)
        return raw


class ApiFootball(Capture):
    slug = "api-football"
    EVENTS: ClassVar = {
        "goal": ("Goal", "Normal Goal"),
        "penalty": ("Goal", "Penalty"),
        "shoot_out": ("Goal", "Penalty"),
        "own_goal": ("Goal", "Own Goal"),
        "missed": ("Goal", "Missed Penalty"),
        "yellow": ("Card", "Yellow Card"),
        "second_yellow": ("Card", "Yellow Card"),
        "red": ("Card", "Red Card"),
        "sub": ("subst", "Substitution 1"),
        "cancelled": ("Var", "Goal Disallowed - offside"),
        "confirmed": ("Var", "Goal confirmed"),
        "upgraded": ("Var", "Card upgrade"),
        "novelty": ("Card", "Blue Card"),
        "odd_review": ("Var", "Goal annulled"),
    }
    PATHS: ClassVar = dict(
        zip(
            COUNTED,
            (
                *("passes.accuracy", "passes.key", "shots.on", "shots.total", "goals.saves", "tackles.total"),
                *("tackles.blocks", "tackles.interceptions", "duels.won", "duels.total", "dribbles.success"),
                *("dribbles.past", "fouls.drawn", "fouls.committed", ".offsides", "goals.total"),
                *("goals.assists", "penalty.saved", "penalty.missed", "penalty.commited"),
            ),
            strict=True,
        )
    )

    @staticmethod
    def skeleton(fixture):
        def person(player):
            return {
                "player": {"id": player, "name": invented.name(player), "pos": "GDMF"[invented.line(player)]}
            }

        teams = [{"id": id, "name": name} for id, name in invented.TEAMS.items()]
        squads = [(team, [person(each) for each in invented.squad(team["id"])]) for team in teams]
        return {
            "fixture": {"id": fixture, "timestamp": KICKOFF, "status": {"short": "FT", "elapsed": 90}},
            "league": {"id": LEAGUE, "name": "Invented League", "season": SEASON},
            "teams": dict(zip(("home", "away"), teams, strict=True)),
            "score": {"extratime": {"home": None, "away": None}},
            "events": [],
            "lineups": [{"team": team, "startXI": all[:11], "substitutes": all[11:]} for team, all in squads],
            "players": [
                {"team": team, "players": [each | {"statistics": [{}]} for each in all]}
                for team, all in squads
            ],
        }

    @property
    def id(self):
        return self.raw["fixture"]["id"]

    @property
    def length(self):
        return self.raw["fixture"]["status"]["elapsed"]

    def schedule(self, timestamp, league=LEAGUE):
        self.raw["fixture"]["timestamp"] = timestamp
        self.raw["league"]["id"] = league

    def reply(self, *raws):
        return {"get": "fixtures", "errors": [], "response": list(raws or [self.at("FT", 90)])}

    def add(self, kind, minute, player, other=None, added=None, team=None):
        team = team or player // 100
        event = {
            "time": {"elapsed": minute, "extra": added},
            "team": {"id": 3 - team if kind == "own_goal" else team},
            "player": {"id": player, "name": player and invented.name(player)},
            "assist": {"id": other, "name": None},
            "comments": "Penalty Shootout" if kind == "shoot_out" else None,
        } | dict(zip(("type", "detail"), self.EVENTS[kind], strict=True))
        self.raw["events"].append(event)
        if kind == "second_yellow":
            self.add("red", minute, player)
        return event

    rescind = Capture.remove

    def swap_sides(self):
        teams = self.raw["teams"]
        teams["home"], teams["away"] = teams["away"], teams["home"]

    def correct(self, player, name):
        """To this name, and to a goalkeeper."""
        line_up = self.raw["lineups"][player // 100 - 1]
        for each in line_up["startXI"]:
            if each["player"]["id"] == player:
                each["player"] = each["player"] | {"name": name, "pos": "G"}

    def go_to_extra_time(self):
        self.raw["fixture"]["status"]["elapsed"] = 120
        self.raw["score"]["extratime"] = {"home": 0, "away": 0}

    def swap_starter(self, out, into):
        line_up = self.raw["lineups"][out // 100 - 1]
        entry = next(each for each in line_up["startXI"] if each["player"]["id"] == out)
        line_up["startXI"] = [each for each in line_up["startXI"] if each is not entry]
        line_up["startXI"].append({"player": entry["player"] | {"id": into, "name": invented.name(into)}})
        line_up["substitutes"] = [each for each in line_up["substitutes"] if each["player"]["id"] != into]
        line_up["substitutes"].append(entry)

    def count(self, player, **counts):
        line = self._lines(self.raw)[player]
        self._write(line, {**self._read(line), **counts})

    def counters(self):
        return {str(player): +self._read(line) for player, line in self._lines(self.raw).items()}

    @staticmethod
    def minute(event):
        return event["time"]["elapsed"], event["time"]["extra"] or 0

    @staticmethod
    def blank(raw, *blocks):
        return raw | {{"counters": "players"}.get(each, each): [] for each in blocks}

    def wind_back(self, raw, status, minute, added, share):
        raw["fixture"]["status"] = {"short": status, "elapsed": minute or None, "extra": added or None}
        goals = Counter(
            each["team"]["id"]
            for each in raw["events"]
            if each["type"] == "Goal" and each["detail"] != "Missed Penalty" and not each["comments"]
        )
        raw["goals"] = {side: goals[team["id"]] for side, team in raw["teams"].items()}
        if minute <= 90 and status not in ("AET", "PEN"):
            raw["score"]["extratime"] = {"home": None, "away": None}
        for line in self._lines(raw).values() if share < 1 else ():
            self._write(line, {action: int(count * share) for action, count in self._read(line).items()})

    @staticmethod
    def _lines(raw):
        return {
            each["player"]["id"]: each["statistics"][0] for team in raw["players"] for each in team["players"]
        }

    def _read(self, line):
        counts = Counter()
        for action, path in self.PATHS.items():
            group, key = path.split(".")
            counts[action] = int((line.get(group, {}) if group else line).get(key) or 0)
        counts.subtract(shot_off_target=counts["shot_on_target"], duel_lost=counts["duel_won"])
        return counts

    def _write(self, line, counts):
        counts = Counter(counts)
        counts.update(shot_off_target=counts["shot_on_target"], duel_lost=counts["duel_won"])
        for action, path in self.PATHS.items():
            group, key = path.split(".")
            (line.setdefault(group, {}) if group else line)[key] = counts[action] or None
        line["passes"] |= {"accuracy": str(counts["pass"]), "total": counts["pass"] + 3}


class Sportmonks(Capture):
    slug = "sportmonks"
    EVENTS: ClassVar = {
        "goal": 14,
        "own_goal": 15,
        "penalty": 16,
        "missed": 17,
        "sub": 18,
        "shoot_out": 23,
        "yellow": 19,
        "red": 20,
        "second_yellow": 21,
        "novelty": 999,
    }
    REVIEWS: ClassVar = {
        "cancelled": "Goal Disallowed",
        "confirmed": "Goal confirmed",
        "upgraded": "Card upgrade",
        "odd_review": "Goal annulled",
    }
    TYPES: ClassVar = dict(
        zip(
            COUNTED,
            (116, 117, 86, 41, 57, 78, 97, 100, 106, 105, 109, 110, 96, 56, 51, 52, 79, 113, 112, 114),
            strict=True,
        )
    )
    STATES: ClassVar = {
        "NS": 1,
        "1H": 2,
        "HT": 3,
        "2H": 22,
        "FT": 5,
        "BT": 4,
        "ET": 6,
        "AET": 7,
        "P": 9,
        "PEN": 8,
        "PST": 10,
        "SUSP": 11,
        "CANC": 12,
        "ABD": 15,
        "INT": 18,
        "NEW": 77,
    }

    @staticmethod
    def skeleton(fixture):
        sides = zip(invented.TEAMS.items(), ("home", "away"), strict=True)
        return {
            "id": fixture,
            "state_id": 5,
            "league_id": LEAGUE,
            "season_id": SEASON,
            "starting_at_timestamp": KICKOFF,
            "league": {"name": "Invented League"},
            "participants": [{"id": id, "name": name, "meta": {"location": at}} for (id, name), at in sides][
                ::-1
            ],
            "periods": [
                {"id": half, "type_id": half, "minutes": 45 * half + 1, "seconds": 0} for half in (1, 2)
            ],
            "events": [],
            "lineups": [
                {
                    "player_id": each,
                    "player_name": invented.name(each),
                    "team_id": each // 100,
                    "type_id": 11 if invented.starts(each) else 12,
                    "position_id": 24 + invented.line(each),
                    "details": [],
                }
                for each in (*invented.squad(1), *invented.squad(2))
            ],
        }

    @property
    def id(self):
        return self.raw["id"]

    @property
    def length(self):
        return 120 if len(self.raw["periods"]) > 2 else 90

    def schedule(self, timestamp, league=LEAGUE):
        self.raw |= {"starting_at_timestamp": timestamp, "league_id": league}

    def reply(self, *raws):
        return {"data": list(raws) or self.at("FT", 90)}

    def add(self, kind, minute, player, other=None, added=None, team=None):
        team = team or player // 100
        self.last_id = getattr(self, "last_id", 0) + 1
        event = {
            "id": self.last_id,
            "type_id": self.EVENTS.get(kind, 10),
            "participant_id": 3 - team if kind == "own_goal" else team,
            "player_id": player,
            "player_name": player and invented.name(player),
            "related_player_id": other,
            "minute": minute,
            "extra_minute": added,
            "addition": self.REVIEWS.get(kind),
        }
        self.raw["events"].insert(0, event)
        return event

    def rescind(self, event):
        event["rescinded"] = True

    def swap_sides(self):
        one, other = self.raw["participants"]
        one["meta"], other["meta"] = other["meta"], one["meta"]

    def correct(self, player, name):
        place = next(each for each in self.raw["lineups"] if each["player_id"] == player)
        place |= {"player_name": name, "position_id": 24}

    def go_to_extra_time(self):
        self.raw["periods"].append({"id": 3, "type_id": 3, "minutes": 121, "seconds": 0})

    def swap_starter(self, out, into):
        place = next(each for each in self.raw["lineups"] if each["player_id"] == out)
        place["type_id"] = 12
        others = [each for each in self.raw["lineups"] if each["player_id"] != into]
        newcomer = {"player_id": into, "player_name": invented.name(into), "type_id": 11, "details": []}
        self.raw["lineups"] = [*others, place | newcomer]

    def count(self, player, **counts):
        place = next(each for each in self.raw["lineups"] if each["player_id"] == player)
        self._write(place, {**self._read(place), **counts})

    def counters(self):
        return {str(each["player_id"]): +self._read(each) for each in self.raw["lineups"]}

    def minute(self, event):
        return (121, 0) if event["type_id"] in (22, 23) else (event["minute"], event["extra_minute"] or 0)

    @staticmethod
    def blank(raw, *blocks):
        if "counters" in blocks:
            raw = raw | {"lineups": [each | {"details": []} for each in raw["lineups"]]}
        return raw | {each: [] for each in blocks if each != "counters"}

    def wind_back(self, raw, status, minute, added, share):
        raw["state_id"] = 21 if (status, minute) == ("BT", 105) else self.STATES[status]
        goals = Counter(each["participant_id"] for each in raw["events"] if each["type_id"] in (14, 15, 16))
        raw["scores"] = [
            {
                "description": "CURRENT",
                "score": {"goals": goals[each["id"]], "participant": each["meta"]["location"]},
            }
            for each in raw["participants"]
        ]
        if status in ("FT", "AET", "PEN"):
            return
        raw["periods"] = raw["periods"][: (minute > 0) + (minute > 45) + (minute > 90)]
        for period in raw["periods"][-1:]:
            period |= {"minutes": minute + added - 1, "seconds": 30}
        for place in raw["lineups"]:
            self._write(place, {action: int(count * share) for action, count in self._read(place).items()})

    def _read(self, place):
        values = {each["type_id"]: each["data"]["value"] for each in place["details"]}
        counts = Counter({action: values.get(key, 0) for action, key in self.TYPES.items()})
        counts["duel_lost"] -= counts["duel_won"]
        return counts

    def _write(self, place, counts):
        counts = Counter(counts)
        counts["duel_lost"] += counts["duel_won"]
        place["details"] = [
            {"type_id": self.TYPES[action], "data": {"value": count}}
            for action, count in counts.items()
            if count
        ]


FORMATS = (ApiFootball, Sportmonks)
REAL = {
    "api-football/1145511": ApiFootball,
    "api-football/1208021": ApiFootball,
    "api-football/1208140": ApiFootball,
    "api-football/1149519": ApiFootball,
    "api-football/1149523": ApiFootball,
    "sportmonks/19683241": Sportmonks,
}


def real_folder(matches, name):
    provider, fixture = name.split("/")
    return next((matches / provider).glob(f"*{fixture}*"))


def real(matches, name):
    body = json.loads(next(real_folder(matches, name).iterdir()).read_text(encoding="utf-8"))
    captures = map(REAL[name], body.get("response") or [body["data"]])
    return next(each for each in captures if name.endswith(str(each.id)))
