"""A room as one read of the database gives it, and what may be done in it."""

from datetime import datetime
from typing import Any, Literal

import msgspec

from rtff_lobby import errors
from rtff_shared.messages.descriptions import AtTable, Format, GameDescription, OnRealMatch
from rtff_shared.messages.matches import OVER, Coverage, MatchStatus
from rtff_shared.problems import NOT_HOST, Problem
from rtff_shared.tokens import Caller

RoomStatus = Literal["open", "playing", "finished", "closed"]
SpectatorAccess = Literal["chat", "read", "watch", "closed"]
GameStatus = Literal["waiting", "drafting", "playing", "finished", "void"]


class MatchSummary(msgspec.Struct, frozen=True):
    """What the lobby keeps of a real match."""

    id: str
    home: str
    away: str
    kickoff: str | None
    competition: str | None
    status: MatchStatus
    has_line_ups: bool
    starters: int
    private: bool
    speed: float
    coverage: Coverage | None = None
    maker: str | None = None

    @property
    def title(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def is_over(self) -> bool:
        return self.status in OVER


class Member(msgspec.Struct, frozen=True):
    id: str
    name: str
    bot: bool
    present: bool


class Result(msgspec.Struct, frozen=True):
    manager: str
    total: float
    place: int
    tie_break: float | None


class Game(msgspec.Struct, frozen=True):
    code: str
    number: int
    round: int
    slot: int
    match_id: str | None
    managers: list[str]
    status: GameStatus
    starts_at: datetime
    sent_to_scoring: bool = msgspec.field(name="called")
    results: list[Result]
    reopenings: int = 0

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "void")


class RoomRound(msgspec.Struct, frozen=True):
    """The round that a room is a table of. `club` was its club's code when the round began."""

    id: str
    club: str


class Setup(msgspec.Struct, frozen=True, kw_only=True):
    """What the host chooses."""

    description: GameDescription
    format: Format
    pick_seconds: int = 60
    legs: int = 1
    best_of: int = 3
    chosen_options: dict[str, Any] = msgspec.field(default_factory=dict, name="duel_options")
    house_rules: dict[str, Any] = msgspec.field(default_factory=dict)

    @property
    def kind(self) -> str:
        return self.description.kind

    @property
    def seats(self) -> int:
        seats = self.description.seats_under(self.house_rules)
        return min(seats, 2) if self.format == "head_to_head" else seats

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the game, chosen or not."""
        described = self.description.options
        return {name: self.chosen_options.get(name, each.default) for name, each in described.items()}

    @property
    def is_on_real_match(self) -> bool:
        """If so one game settles a whole round. If not, each fixture is a game."""
        return isinstance(self.description.played, OnRealMatch)

    @property
    def break_seconds(self) -> float:
        played = self.description.played
        return self.options[played.break_option] if isinstance(played, AtTable) and played.break_option else 0

    @property
    def allows_draws(self) -> bool:
        played = self.description.played
        if isinstance(played, AtTable) and played.no_draws_option and self.options[played.no_draws_option]:
            return False
        return self.format == "round_robin"


class Room(Setup, frozen=True, kw_only=True):
    code: str
    number: int
    seq: int
    status: RoomStatus
    host: str | None
    star_draft: Literal["open", "locked"] | None
    seed: str
    champions: list[str]
    rematch: str | None
    created_at: datetime
    members: list[Member]
    """In order of arrival."""
    removed: list[str]
    matches: list[MatchSummary]
    games: list[Game]
    muted: list[str] = msgspec.field(default_factory=list)
    spectators: SpectatorAccess | None = None
    absent_host: str | None = None
    """Whom `host` stands in for."""
    round: RoomRound | None = None

    @property
    def spectator_access(self) -> SpectatorAccess:
        return self.spectators or ("watch" if self.removed else "read")

    @property
    def names(self) -> dict[str, str]:
        return {member.id: member.name for member in self.members}

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if member.present and not member.bot]

    @property
    def next_match(self) -> MatchSummary | None:
        """The first that has had no game, and still could."""
        used = {game.match_id for game in self.games}
        return next((each for each in self.matches if each.id not in used and not each.is_over), None)

    @property
    def is_between_games(self) -> bool:
        return self.is_on_real_match and self.status == "playing" and all(each.is_over for each in self.games)

    @property
    def current_match(self) -> MatchSummary | None:
        if (self.status == "open" or self.is_between_games) and self.next_match:
            return self.next_match
        if self.games:
            return next((each for each in self.matches if each.id == self.games[-1].match_id), None)
        return self.matches[-1] if self.matches else None

    def game(self, code: str) -> Game:
        return next(game for game in self.games if game.code == code)

    def member(self, manager: str) -> Member | None:
        return next((member for member in self.members if member.id == manager), None)

    def is_here(self, guest: str) -> bool:
        return any(guest == each.id for each in self.people)

    def require_access(self, caller: Caller) -> None:
        if caller.id in self.removed:
            raise errors.REMOVED()
        caller.require_access(self.code, [member.id for member in self.people])
        if caller.role == "spectator" and (refusal := self.why_not_watch()):
            raise refusal

    def why_not_watch(self, guest: str = "") -> Problem | None:
        if guest in self.removed:
            return errors.REMOVED()
        if self.spectator_access == "closed":
            return errors.CLOSED_TO_SPECTATORS(f"{self._keeper} has closed this room to spectators.")
        return None

    def shows_chat_to(self, caller: Caller) -> bool:
        return caller.role != "spectator" or self.spectator_access in ("chat", "read")

    def require_voice(self, guest: str) -> None:
        if self.status == "closed":
            raise errors.ROOM_CLOSED()
        if guest in self.muted:
            raise errors.MUTED(f"{self._keeper} has muted you in this room.")

    @property
    def _keeper(self) -> str:
        return "The club" if self.round else "The host"

    def heir(self, guest: str) -> Member:
        """Who would be the host."""
        if not self.is_here(guest):
            raise errors.CANNOT_HOST()
        return next(each for each in self.people if each.id == guest)

    def require_host(self, caller: Caller) -> None:
        self.require_access(caller)
        if caller.id != self.host:
            raise NOT_HOST()

    def require_open(self) -> None:
        if refusal := self._why_not_open():
            raise refusal

    def why_not_join(self, guest: str) -> Problem | None:
        if guest in self.removed:
            return errors.REMOVED()
        if self.member(guest) and self.status != "closed":
            return None
        return self._why_not_open() or self.why_not_seat(1)

    def why_not_seat(self, more: int) -> Problem | None:
        if len(self.members) + more > self.seats:
            return errors.ROOM_FULL(f"This room has {self.seats} seats, and {len(self.members)} are taken.")
        return None

    def why_not_start(self, match: MatchSummary | None) -> Problem | None:
        """Of the first game or, in a series on real matches, the next, if it were on `match`."""
        if not self.is_between_games and (refusal := self._why_not_open()):
            return refusal
        if self.format != "single" and len(self.members) < 2:
            return errors.TOO_FEW_MANAGERS("A competition needs two managers: invite a friend, or add a bot.")
        played = self.description.played
        if isinstance(played, OnRealMatch):
            return self._why_not_play(match, picks_each=played.rounds_under(self.house_rules))
        return None

    def _why_not_open(self) -> Problem | None:
        if self.status == "closed":
            return errors.ROOM_CLOSED()
        return None if self.status == "open" else errors.ALREADY_STARTED()

    def _why_not_play(self, match: MatchSummary | None, picks_each: int) -> Problem | None:
        if match is None and self.games:
            return errors.MATCH_NEEDED("The next round needs a match: choose one.")
        if match is None or match.is_over:
            return errors.MATCH_OVER("The match is over: choose another.")
        if match.status == "postponed":
            return errors.MATCH_POSTPONED(f"{match.title} has been postponed.")
        if not match.has_line_ups:
            return errors.NO_LINE_UPS(
                f"The draft needs both line-ups of {match.title}, which are not out yet."
            )
        if match.starters < picks_each * len(self.members):
            return errors.TOO_FEW_FOOTBALLERS(
                f"{len(self.members)} managers need {picks_each} starters each, "
                f"and {match.title} lists {match.starters}."
            )
        return None
