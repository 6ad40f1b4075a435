"""Wyscout's records of matches, players and teams, however they are spread over files."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from rtff_feed_ingest.providers.interface import has_keys, lists

EVENT, MATCH, PLAYER, TEAM = (
    ("matchId", "matchPeriod"),
    ("wyId", "teamsData"),
    ("wyId", "shortName"),
    ("wyId", "officialName"),
)
# The members under which the API and the public collection put records.
WRAPPERS = ("events", "match", "matches", "players", "player", "teams", "team")
ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


class Named(msgspec.Struct, rename="camel"):
    """A footballer in a line-up. A card is given as its minute, or "0"."""

    player_id: int
    shirt_number: int | None = None
    yellow_cards: str | int | None = None
    red_cards: str | int | None = None
    goals: str | int | None = None
    own_goals: str | int | None = None


class Replacement(msgspec.Struct, rename="camel"):
    player_in: int
    player_out: int
    minute: int

    def __post_init__(self) -> None:
        # Wyscout writes 0 for a footballer whom it does not know, but the other one did go off.
        self.player_in = self.player_in or -self.player_out


class Formation(msgspec.Struct):
    lineup: list[Named] = []
    bench: list[Named] | str | None = None
    substitutions: list[Replacement] | str | None = None
    """The public collection writes an empty list as the string "null"."""

    @property
    def reserves(self) -> list[Named]:
        return self.bench if isinstance(self.bench, list) else []

    @property
    def squad(self) -> list[Named]:
        return self.lineup + self.reserves

    @property
    def replacements(self) -> list[Replacement]:
        return self.substitutions if isinstance(self.substitutions, list) else []


class Side(msgspec.Struct, rename="camel"):
    team_id: int
    side: str
    formation: Formation = msgspec.field(default_factory=Formation)
    score: int = 0
    score_after_extra_time: int = msgspec.field(default=0, name="scoreET")

    @property
    def goals(self) -> int:
        return max(self.score, self.score_after_extra_time)


class MatchRecord(msgspec.Struct, rename="camel"):
    teams_data: dict[str, Side]
    label: str = ""
    dateutc: str | None = None
    competition_id: int | None = None


class Catalogue:
    def __init__(self, contents: Iterable[Any]) -> None:
        self.events: dict[str, list[Any]] = {}
        self.matches: dict[str, Any] = {}
        self.players: dict[str, Any] = {}
        self.teams: dict[str, Any] = {}
        for content in contents:
            events: dict[str, list[Any]] = {}
            self._file(content, events)
            # A second copy of a match's events must not double them.
            self.events = events | self.events

    def match(self, match_id: str) -> MatchRecord | None:
        """The match's record, if there is one with line-ups."""
        record = self.matches.get(match_id)
        if record is None or not all(side.get("formation") for side in record["teamsData"].values()):
            return None
        return msgspec.convert(record, MatchRecord, strict=False)

    def title(self, match_id: str) -> str:
        """Without the score, which would spoil a replay."""
        return " v ".join(self.team_names(match_id))

    def team_names(self, match_id: str) -> list[str]:
        label = unescape(self.matches.get(match_id, {}).get("label") or "")
        return re.split(r"\s[-–—]\s", label.rpartition(",")[0], maxsplit=1)

    def _file(self, content: Any, events: dict[str, list[Any]]) -> None:
        if has_keys(content, *EVENT):
            events.setdefault(str(content["matchId"]), []).append(content)
        elif has_keys(content, *MATCH):
            self.matches[str(content["wyId"])] = content
        elif has_keys(content, *PLAYER):
            self.players[str(content["wyId"])] = content
        elif has_keys(content, *TEAM):
            self.teams[str(content["wyId"])] = content
        elif isinstance(content, list):
            if lists(content, *EVENT) and not all(has_keys(each, *EVENT) for each in content):
                raise ValueError("an event has no matchId or matchPeriod")
            for each in content:
                self._file(each, events)
        elif isinstance(content, dict):
            for key, each in content.items():
                if key in WRAPPERS or key.isdigit():
                    self._file(each, events)


def is_wyscout(content: Any) -> bool:
    if isinstance(content, dict) and not has_keys(content, "wyId"):
        return any(is_wyscout(content.get(key)) for key in WRAPPERS)
    return any(has_keys(content, *keys) or lists(content, *keys) for keys in (EVENT, MATCH, PLAYER, TEAM))


def unescape(name: str) -> str:
    r"""The public collection's names hold `\u00e9` as six characters."""
    return ESCAPES.sub(
        lambda run: bytes.fromhex(run[0].replace("\\u", "")).decode("utf-16-be", "replace"), name
    )
