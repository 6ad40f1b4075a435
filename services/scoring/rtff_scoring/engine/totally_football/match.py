"""A match's whole state, secrets included. Only `view` decides what leaves it."""

from typing import Any, Literal, Self

import msgspec

from rtff_scoring.engine.chance import Chance
from rtff_scoring.engine.totally_football.cards import ActionCard, ChaosCard, Footballer, Stat
from rtff_scoring.engine.totally_football.pitch import Action, Zone
from rtff_scoring.engine.totally_football.ruleset import Ruleset

FirstAttack = Literal["coin", "alternate", "host", "guest"]
Stage = Literal["kick_off", "attack", "defend", "cards", "roll", "reveal", "order", "penalty", "finished"]
NewsType = Literal[
    "keeper",
    "kick_off",
    "attack",
    "defence",
    "reveal",
    "advance",
    "turnover",
    "goal",
    "save",
    "chaos_played",
    "chaos_cancelled",
    "footballer_lost",
    "timed_out",
    "footballer_returned",
    "onlooker",
    "added_time",
    "shoot_out",
    "penalty",
    "full_time",
]


class Manager(msgspec.Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class Setup(msgspec.Struct, frozen=True):
    """Everything that a match follows from, but for its moves."""

    seed: str
    sides: tuple[Manager, Manager]
    squads: dict[str, tuple[Footballer, ...]]
    action_deck: tuple[ActionCard, ...]
    chaos_hands: dict[str, tuple[ChaosCard, ...]]
    onlookers: tuple[Manager, ...] = ()
    home: str | None = None
    shoot_out: bool = False
    traits: bool = True
    rules_version: int = 1
    first_attacker: str | None = None
    """Whom the room's `first_attack` named, if anybody. Otherwise it is the home side, or a coin decides."""
    first_attack: FirstAttack = "coin"
    always_shoot_out: bool = False
    """The room's options, for the record: the engine acts on `first_attacker` and `shoot_out`."""

    @property
    def first_side(self) -> int:
        """Who is given the first attack, before any chaos card."""
        return self.side_or_coin(self.first_attacker or self.home, "coin")

    def side_or_coin(self, manager: str | None, label: str) -> int:
        return Chance(self.seed, label).below(2) if manager is None else int(self.sides[1].id == manager)


class Term(msgspec.Struct, frozen=True):
    """One term of a duel's sum."""

    source: Literal["stat", "distance", "trait", "action_card", "chaos", "dice"]
    label: str
    value: int


class MatchBoost(msgspec.Struct, frozen=True):
    label: str
    stat: Stat
    value: int


class Seat(msgspec.Struct, frozen=True):
    """A player or an onlooker, as far as chaos cards and clocks go."""

    manager: Manager
    side: int | None
    hand: tuple[ChaosCard, ...]
    opted_in: bool
    auto_pass: bool = False
    played: int = 0
    missed: int = 0
    """Decisions in a row that were left to the clock."""
    changes: int = 0


class Side(msgspec.Struct):
    manager: Manager
    squad: tuple[Footballer, ...]
    available: tuple[Footballer, ...]
    """Outfield footballers not yet discarded, the one on the ball included."""
    hand: tuple[ActionCard, ...]
    keeper: Footballer | None = None
    discards: tuple[Footballer, ...] = ()
    goals: int = 0
    lasting: tuple[MatchBoost, ...] = ()
    order: tuple[Footballer, ...] = ()
    kicks: tuple[bool, ...] = ()
    # The rest belongs to the present duel.
    card: ActionCard | None = None
    card_scale: int = 1
    rolled: bool = False
    die: int | None = None
    boosts: tuple[Term, ...] = ()


class ChaosPlay(msgspec.Struct, frozen=True):
    manager: str
    kind: str
    helps: str
    cancelled: bool = False


class Duel(msgspec.Struct, frozen=True):
    action: Action
    attacker: Footballer
    defender: Footballer | None = None
    chaos: tuple[ChaosPlay, ...] = ()
    """Those that have been resolved; the match holds those that can still be answered."""
    awarded: int | None = None


class Sum(msgspec.Struct, frozen=True):
    manager: str
    footballer: str | None
    stat: Stat
    card: ActionCard | None
    parts: tuple[Term, ...]
    total: int


class DuelSums(msgspec.Struct, frozen=True):
    """All that is public of a duel. `leader` would win it as it stands, once cards or dice are shown."""

    number: int
    zone: Zone
    action: Action
    attack: Sum
    defence: Sum
    chaos: tuple[ChaosPlay, ...]
    leader: str | None
    decided_by: Literal["total", "tie", "home_advantage", "red_card"] | None


class News(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that happened. It is all public."""

    seq: int
    type: NewsType
    text: str
    manager: str | None = None
    footballer: str | None = None
    action: Action | None = None
    zone: Zone | None = None
    kind: str | None = None
    helps: str | None = None
    duel: DuelSums | None = None
    scored: bool | None = None
    opted_in: bool | None = None


class MatchState(msgspec.Struct):
    """Each member but `sides`, `seats` and `news` is immutable, which makes `next_state` cheap."""

    setup: Setup
    sides: tuple[Side, Side]
    seats: dict[str, Seat]
    deck: tuple[ActionCard, ...]
    attacking: int
    zone: Zone
    rules: Ruleset
    used_cards: tuple[ActionCard, ...] = ()
    stage: Stage = "kick_off"
    seq: int = 0
    """How many moves have been made."""
    turn: int = 1
    duels_played: int = 0
    carrier: Footballer | None = None
    duel: Duel | None = None
    last_duel: DuelSums | None = None
    wins_ties: int | None = None
    pending: tuple[ChaosPlay, ...] = ()
    """A chaos card and the reactions to it, none of which has taken effect yet."""
    passed: frozenset[str] = frozenset()
    winner: int | None = None
    draws: int = 0
    news: list[News] = msgspec.field(default_factory=list)
    """What the latest move brought about."""

    def next_state(self) -> Self:
        """A copy for the next move to change."""
        sides = (msgspec.structs.replace(self.sides[0]), msgspec.structs.replace(self.sides[1]))
        return msgspec.structs.replace(self, seq=self.seq + 1, sides=sides, seats=dict(self.seats), news=[])

    @property
    def attackers(self) -> Side:
        return self.sides[self.attacking]

    @property
    def defenders(self) -> Side:
        return self.sides[1 - self.attacking]

    @property
    def in_added_time(self) -> bool:
        return self.duels_played == self.rules.duels

    def chance(self, purpose: str) -> Chance:
        self.draws += 1
        return Chance(self.setup.seed, purpose, self.draws)

    def roll(self) -> int:
        return self.chance("dice").below(self.rules.die_sides) + 1

    def begin(self, stage: Stage) -> None:
        self.stage = stage
        self.turn += 1
        self.passed = frozenset()

    def change_seat(self, manager: str, **changes: Any) -> None:
        self.seats[manager] = msgspec.structs.replace(self.seats[manager], **changes)

    def change_duel(self, **changes: Any) -> None:
        assert self.duel is not None
        self.duel = msgspec.structs.replace(self.duel, **changes)

    def announce(self, type: NewsType, text: str, **facts: Any) -> None:
        self.news.append(News(self.seq, type, text, **facts))
