"""The rules as clients show them, drawn from the data that the engine runs on."""

from typing import TypedDict

from rtff_shared.incidents import COMPANIONS

from .actions import ActionRule
from .cards import Card, Family, Target
from .clock import MINUTE
from .effects import Effect
from .house_rules import RANGES, HouseRules
from .presets import PRESETS, Preset
from .refusals import meanings
from .ruleset import Ruleset
from .version_1 import VERSION_1
from .wording import listed, minutes, number


class DrawnCard(TypedDict):
    id: str
    name: str
    text: str


class CardRule(TypedDict):
    id: str
    name: str
    family: Family
    text: str
    target: Target
    seconds: int
    duration: str
    takes_slot: bool
    calls: list[str]
    draws: list[DrawnCard]
    """What it may turn into, even if a house rule keeps that card out of the deal."""


class EffectRule(TypedDict):
    id: str
    name: str
    cause: str
    text: str
    factor: float
    """By how much it multiplies: 0 for one that makes an action worthless."""


class Incident(TypedDict):
    """Feeds send some actions together, and each scores: a goal comes with its shot on target."""

    action: str
    comes_with: list[str]
    worth: int
    """Of them all."""


class SubRules(TypedDict):
    cost: int
    text: str
    real_text: str


class DealRules(TypedDict):
    boosts: int
    others: int
    second_deal_seconds_into_second_half: int
    text: str


class RuleLimits(TypedDict):
    max_multiplier: int
    sabotage_wait_seconds: int
    max_managers: int
    squad_size: int
    text: str


class RefusalRule(TypedDict):
    code: str
    text: str


class Range(TypedDict):
    min: int
    max: int


class Rules(TypedDict):
    version: int
    rules_version: int
    house_rules: HouseRules
    squad_size: int
    sub_cost: int
    actions: list[ActionRule]
    incidents: list[Incident]
    cards: list[CardRule]
    effects: list[EffectRule]
    subs: SubRules
    deals: DealRules
    limits: RuleLimits
    refusals: list[RefusalRule]
    presets: list[Preset]
    house_rule_ranges: dict[str, Range]


def _duration(card: Card) -> str:
    if not card.seconds:
        return "Instant"
    return f"{'Up to ' if card.once or card.becomes else ''}{card.seconds // MINUTE} min"


def _effect(effect: Effect) -> EffectRule:
    only_cancels = not effect.spent_on and effect.reprice and effect.reprice.worth == 0
    factor = 0 if only_cancels else effect.times
    return {
        "id": effect.id,
        "name": effect.name,
        "cause": effect.cause,
        "text": effect.text,
        "factor": factor,
    }


def _incident(action: str, ruleset: Ruleset) -> Incident:
    others = COMPANIONS[action]
    return {
        "action": action,
        "comes_with": others,
        "worth": sum(ruleset.worth[each] for each in (action, *others)),
    }


def _deal(ruleset: Ruleset) -> DealRules:
    dealt_boosts = sum(card.family == "boost" for card in ruleset.dealt_deck)
    boosts = min(ruleset.boosts_a_deal, dealt_boosts)
    others = min(ruleset.others_a_deal, len(ruleset.dealt_deck) - dealt_boosts)
    parts = []
    if boosts:
        parts.append("a boost" if boosts == 1 else f"{number(boosts)} boosts")
    if others:
        parts.append(f"{number(others)} {'other ' if boosts else ''}{'card' if others == 1 else 'cards'}")
    text = "No cards are dealt."
    if parts:
        text = (
            f"You get {listed(parts, 'and')} after the draft, and the same again on the hour. "
            "Nobody sees them until you play them."
        )
    return {
        "boosts": boosts,
        "others": others,
        "second_deal_seconds_into_second_half": ruleset.hour_into_second_half,
        "text": text,
    }


def rules_catalogue(ruleset: Ruleset = VERSION_1) -> Rules:
    pay = f"pay {ruleset.sub_cost or 'nothing'}"
    return {
        "version": ruleset.version,
        "rules_version": ruleset.version,
        "house_rules": ruleset.house_rules,
        "squad_size": ruleset.squad_size,
        "sub_cost": ruleset.sub_cost,
        "actions": list(ruleset.actions),
        "incidents": [_incident(action, ruleset) for action in COMPANIONS],
        "cards": [
            {
                "id": card.id,
                "name": card.name,
                "family": card.family,
                "text": card.text,
                "target": card.target,
                "seconds": card.seconds,
                "duration": _duration(card),
                "takes_slot": bool(card.seconds) and card.target != "none",
                "calls": list(card.calls),
                "draws": [
                    {"id": each, "name": ruleset.cards[each].name, "text": ruleset.cards[each].text}
                    for each in card.becomes
                ],
            }
            for card in ruleset.dealt_deck
        ],
        "effects": [_effect(each) for each in ruleset.effects],
        "subs": {
            "cost": -ruleset.sub_cost,
            "text": f"While the match is live, {pay} to swap one of yours for anybody on the pitch "
            "whom nobody holds. Points already won stay; a card on the one who leaves is gone.",
            "real_text": "If your footballer is taken off, his replacement is yours for free, card and all.",
        },
        "deals": _deal(ruleset),
        "limits": {
            "max_multiplier": ruleset.max_multiplier,
            "sabotage_wait_seconds": ruleset.sabotage_wait,
            "max_managers": ruleset.seats,
            "squad_size": ruleset.squad_size,
            "text": f"No action is multiplied by more than {ruleset.max_multiplier}. "
            "A footballer has room for one timed card, "
            f"and is safe from sabotage for {minutes(ruleset.sabotage_wait)} after each one.",
        },
        "refusals": [{"code": code, "text": text} for code, text in meanings(ruleset).items()],
        "presets": list(PRESETS),
        "house_rule_ranges": {key: {"min": low, "max": high} for key, (low, high) in RANGES.items()},
    }
