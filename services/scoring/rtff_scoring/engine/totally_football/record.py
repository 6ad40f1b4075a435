"""A finished match's record: enough to replay it with no deck file, and no chaos card that is still held."""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec

from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.totally_football.cards import ActionCard, ChaosCard, Footballer
from rtff_scoring.engine.totally_football.match import FirstAttack, Manager, MatchState, Setup
from rtff_scoring.engine.totally_football.moves import Entry
from rtff_scoring.engine.totally_football.result import Result, result


class Sealed(msgspec.Struct, frozen=True, omit_defaults=True):
    seal: str
    card: ChaosCard | None = None
    """Only once it has been played."""


class Record(msgspec.Struct, frozen=True):
    game: Literal["totally-football"]
    format: Literal[1]
    seed: str
    seed_hash: str
    hands_hash: str
    sides: tuple[Manager, Manager]
    onlookers: tuple[Manager, ...]
    home: str | None
    shoot_out: bool
    traits: bool
    squads: dict[str, tuple[Footballer, ...]]
    action_deck: tuple[ActionCard, ...]
    chaos_hands: dict[str, tuple[Sealed, ...]]
    log: tuple[Entry, ...]
    result: Result | None = None
    code: str | None = None
    rules_version: int = 1
    first_attack: FirstAttack = "coin"
    first_attacker: str | None = None
    always_shoot_out: bool = False


def hash_of_seals(seals: dict[str, Iterable[str]]) -> str:
    return seed_hash(";".join(f"{manager}:{','.join(seals[manager])}" for manager in sorted(seals)))


def hands_hash(setup: Setup) -> str:
    """Published before play, so that no chaos card can be slipped into a hand later."""
    return hash_of_seals(
        {manager: [card.seal for card in hand] for manager, hand in setup.chaos_hands.items()}
    )


def write_record(match: MatchState, log: Sequence[Entry], code: str | None = None) -> Record:
    setup = match.setup
    hands = {
        manager: tuple(
            Sealed(card.seal, None if card in match.seats[manager].hand else card) for card in hand
        )
        for manager, hand in setup.chaos_hands.items()
    }
    return Record(
        game="totally-football",
        format=1,
        seed=setup.seed,
        seed_hash=seed_hash(setup.seed),
        hands_hash=hands_hash(setup),
        sides=setup.sides,
        onlookers=setup.onlookers,
        home=setup.home,
        shoot_out=setup.shoot_out,
        traits=setup.traits,
        squads=setup.squads,
        action_deck=setup.action_deck,
        chaos_hands=hands,
        log=tuple(log),
        result=result(match),
        code=code,
        rules_version=setup.rules_version,
        first_attack=setup.first_attack,
        first_attacker=setup.first_attacker,
        always_shoot_out=setup.always_shoot_out,
    )
