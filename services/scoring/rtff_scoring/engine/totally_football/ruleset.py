"""The shape of a ruleset: everything that decides a result. The released values are in `rulesets`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from rtff_scoring.engine.totally_football.cards import Decks, Footballer, Stat, Trait
from rtff_scoring.engine.totally_football.pitch import Action, Pitch, Zone

if TYPE_CHECKING:
    from rtff_scoring.engine.totally_football.effects import Effect

Moment = Literal["before_match", "before_duel", "after_reveal", "reaction", "added_time", "after_dice"]
TieBreak = Literal["difference", "scored", "head_to_head"]


class ChaosKind(NamedTuple):
    name: str
    text: str
    moments: tuple[Moment, ...]
    effect: "Effect"

    @property
    def is_for_added_time(self) -> bool:
        return set(self.moments) <= {"added_time", "after_dice"}


@dataclass(frozen=True, slots=True)
class Chaos:
    kinds: Mapping[str, ChaosKind]
    hand: int
    per_match: int
    per_duel: int


@dataclass(frozen=True, slots=True)
class Traits:
    lifts_penalty: Mapping[Action, Trait]
    """For an attempt from distance, the trait that takes its penalty away."""
    guards_distance: Mapping[Action, Trait]
    """For an attempt from distance, the trait that defends it better, by `guard_bonus`."""
    guard_bonus: int
    restarts_after_save: Mapping[Trait | None, Zone]


@dataclass(frozen=True, slots=True)
class ShootOutRules:
    zone: Zone
    kicks: int
    most_kicks: int
    """With some decks neither side can score at all (shoot 1 against save 6), so then a coin decides."""


@dataclass(frozen=True, slots=True)
class DealRules:
    fewest_managers: int
    most_managers: int
    managers_per_copy: int
    outfield_each: int
    stars_each: int
    most_managers_on_one_board: int
    """A bigger room drafts from two boards, the second in reverse order."""

    @property
    def squad_size(self) -> int:
        return 1 + self.outfield_each + self.stars_each


@dataclass(frozen=True, slots=True)
class Rating:
    """One number to rank footballers by, for automatic picks and for the cards that say "best"."""

    stats_counted: int
    keeper_bonus: float
    trait_bonus: float

    def of(self, footballer: Footballer) -> float:
        best = sorted(footballer.stats.values())[-self.stats_counted :]
        mean, has_trait = sum(best) / len(best), footballer.trait is not None
        return round(mean + self.keeper_bonus * footballer.is_keeper + self.trait_bonus * has_trait, 2)


@dataclass(frozen=True, slots=True)
class League:
    """Points in a round robin, and what separates those who are level on them."""

    win: int
    draw: int
    loss: int
    shoot_out_win: int
    shoot_out_loss: int
    tie_breaks: tuple[TieBreak, ...]


@dataclass(frozen=True, slots=True)
class BotStyle:
    """What bots and the clock assume. It is versioned, since their moves decide the matches they are in."""

    even_lead: float
    """The attack's lead, before the defence's card, at which a duel is an even chance."""
    odds_per_point: float
    usual_lead: Mapping[Action, float]
    """The attack's lead between ordinary sides, before distance."""
    last_shot_chance: float
    last_shot_chance_per_point: float
    kept_stat_worth: float
    """In goals, for each point of the best stat of a footballer who is kept for later."""
    plans_for_added_time: bool
    """Whether a bot that holds an added-time card keeps its last play for it, and asks if it helps."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Ruleset:
    version: int
    duels: int
    """Also the size of a hand of action cards, since each duel takes one."""
    die_sides: int
    pitch: Pitch
    contests: Mapping[Action, tuple[Stat, Stat]]
    """The attack's stat and the defence's."""
    traits: Traits
    chaos: Chaos
    shoot_out: ShootOutRules
    deal: DealRules
    rating: Rating
    league: League
    preference_changes: int
    """A manager's limit for a match: these are stored, and no other rule bounds them."""
    decks: Decks
    bots: BotStyle

    def __repr__(self) -> str:
        return f"Ruleset({self.version})"
