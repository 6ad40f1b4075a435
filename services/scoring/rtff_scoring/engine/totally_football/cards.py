"""The three sorts of card: footballers, action cards and chaos cards."""

from typing import Literal, get_args

import msgspec

from rtff_scoring.engine.chance import seed_hash

Position = Literal["GK", "DF", "MF", "FW"]
Stat = Literal["pass", "dribble", "shoot", "intercept", "tackle", "save"]
Trait = Literal["playmaker", "marksman", "interceptor", "acrobat", "distributor"]

STATS: tuple[Stat, ...] = get_args(Stat)
KEEPER_STATS: tuple[Stat, ...] = ("save",)
OUTFIELD_STATS: tuple[Stat, ...] = ("pass", "dribble", "shoot", "intercept", "tackle")
KEEPER_TRAITS: tuple[Trait, ...] = ("acrobat", "distributor")


class Footballer(msgspec.Struct, frozen=True):
    id: str
    name: str
    position: Position
    stats: dict[Stat, int]
    trait: Trait | None = None
    star: bool = False

    @property
    def is_keeper(self) -> bool:
        return self.position == "GK"


class ActionCard(msgspec.Struct, frozen=True):
    id: str
    name: str
    stat: Stat
    value: int


class ChaosCard(msgspec.Struct, frozen=True):
    """The id cannot be guessed and is known only to the holder, so it also salts the seal."""

    id: str
    kind: str

    @property
    def seal(self) -> str:
        """Proves later that this card was held, and says nothing about it until then."""
        return seed_hash(f"{self.id}/{self.kind}")


class Decks(msgspec.Struct, frozen=True):
    """One copy of the game."""

    squad: tuple[Footballer, ...]
    keepers: tuple[Footballer, ...]
    stars: tuple[Footballer, ...]
    actions: tuple[ActionCard, ...]
    chaos: tuple[str, ...]
