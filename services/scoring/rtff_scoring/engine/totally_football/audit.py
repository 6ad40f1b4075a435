"""Replays a record from its seed, with no server and no deck file."""

from typing import Any

import msgspec

from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.totally_football import referee
from rtff_scoring.engine.totally_football.cards import ChaosCard
from rtff_scoring.engine.totally_football.decks import FEWEST_CARDS, MOST_CARDS, footballer_problem
from rtff_scoring.engine.totally_football.match import Setup
from rtff_scoring.engine.totally_football.moves import Refusal
from rtff_scoring.engine.totally_football.record import Record, hash_of_seals
from rtff_scoring.engine.totally_football.result import result
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.rulesets import UnknownRuleset, ruleset

MOST_ENTRIES = 20_000
_UNOPENED = ChaosCard("", "sealed")


class _Versioned(msgspec.Struct):
    rules_version: int = 1


def audit_record(record: dict[str, Any]) -> dict[str, Any]:
    """What the rules make of the log, and whether the record's own claims hold."""
    try:
        # The version first: a later ruleset's record may have moves that this one cannot read.
        rules = ruleset(msgspec.convert(record, _Versioned).rules_version)
        read = msgspec.convert(record, Record)
        if problem := _problem(read, rules):
            raise ValueError(problem)
        commitments_hold = {"seed_ok": seed_hash(read.seed) == read.seed_hash, "hands_ok": _hands_hold(read)}
    except UnknownRuleset:
        raise
    except ValueError as error:
        raise ValueError(f"not a Totally Football record of format 1: {error}") from None
    match, refused = referee.start(_setup(read), rules), []
    for index, entry in enumerate(read.log):
        after = referee.play(match, entry)
        if isinstance(after, Refusal):
            refused.append({"index": index, "code": after.code})
        else:
            match = after
    ended = result(match)
    return {
        "game": read.game,
        "rules_version": rules.version,
        "first_attack": read.first_attack,
        "first_attacker": read.first_attacker,
        "always_shoot_out": read.always_shoot_out,
        "names": {manager.id: manager.name for manager in read.sides},
        "finished": ended is not None,
        "goals": {side.manager.id: side.goals for side in match.sides},
        "shoot_out": ended.shoot_out if ended else None,
        "winner": ended.winner if ended else None,
        "refused": refused,
        **commitments_hold,
        "result_ok": ended == read.result,
    }


def _setup(record: Record) -> Setup:
    hands = {
        manager: tuple(sealed.card or _UNOPENED for sealed in hand)
        for manager, hand in record.chaos_hands.items()
    }
    return Setup(
        record.seed,
        record.sides,
        record.squads,
        record.action_deck,
        hands,
        record.onlookers,
        record.home,
        record.shoot_out,
        record.traits,
        record.rules_version,
        record.first_attacker,
    )


def _hands_hold(record: Record) -> bool:
    hands = record.chaos_hands
    opened = all(held.card is None or held.card.seal == held.seal for hand in hands.values() for held in hand)
    sealed = hash_of_seals({manager: [held.seal for held in hand] for manager, hand in hands.items()})
    return opened and sealed == record.hands_hash


def _problem(record: Record, rules: Ruleset) -> str | None:
    sides = {manager.id for manager in record.sides}
    everybody = [manager.id for manager in record.sides + record.onlookers]
    if len(set(everybody)) != len(everybody) or len(everybody) > rules.deal.most_managers:
        return f"sides and onlookers must be at most {rules.deal.most_managers} different managers"
    if record.home is not None and record.home not in sides:
        return "home must be one of the sides"
    if record.first_attacker is not None and record.first_attacker not in sides:
        return "first_attacker must be one of the sides"
    if record.first_attacker is not None and record.first_attack == "coin":
        return "first_attacker must be null when first_attack is coin"
    if record.always_shoot_out and not record.shoot_out:
        return "shoot_out must be true when always_shoot_out is"
    if set(record.squads) != sides or set(record.chaos_hands) != set(everybody):
        return "each side needs a squad, and each side and onlooker a chaos hand"
    if len(record.log) > MOST_ENTRIES:
        return f"the log has more than {MOST_ENTRIES} entries"
    if any(entry.move.card == _UNOPENED.id for entry in record.log):
        return "a move names a card with an empty id"
    return _squads_problem(record, rules) or _cards_problem(record, rules)


def _squads_problem(record: Record, rules: Ruleset) -> str | None:
    size, most_keepers = rules.deal.squad_size, 1 + rules.deal.stars_each
    for manager, squad in record.squads.items():
        keepers = sum(footballer.is_keeper for footballer in squad)
        different = len({footballer.id for footballer in squad})
        if not (len(squad) == different == size and 1 <= keepers <= most_keepers):
            needed = f"{size} different cards, 1 to {most_keepers} of them keepers"
            return f"the squad of {manager!r} must be {needed}"
        for footballer in squad:
            if problem := footballer_problem(footballer):
                return f"footballer {footballer.id!r}: {problem}"
    return None


def _cards_problem(record: Record, rules: Ruleset) -> str | None:
    deck, fewest = record.action_deck, FEWEST_CARDS["actions"]
    if not fewest <= len({card.id for card in deck}) == len(deck) <= MOST_CARDS:
        return f"action_deck must be {fewest} to {MOST_CARDS} cards with different ids"
    if any(abs(card.value) > 3 for card in deck):
        return "an action card's value must be -3 to 3"
    for manager, hand in record.chaos_hands.items():
        if len(hand) > rules.chaos.hand:
            return f"{manager!r} holds more than {rules.chaos.hand} chaos cards"
        for held in hand:
            if held.card and held.card.kind not in rules.chaos.kinds:
                return f"{held.card.kind!r} is not a kind of chaos card"
    return None
