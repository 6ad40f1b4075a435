"""The rules as clients show them, drawn from the data that the engine runs on."""

from typing import TypedDict

from .actions import ACTIONS, CAP, ActionRule
from .cards import CARDS, SABOTAGE_WAIT, SUB_COST, Card, Family, Target
from .clock import HOUR_INTO_SECOND_HALF, MINUTE
from .deals import BOOSTS_A_DEAL, MAX_MANAGERS, OTHERS_A_DEAL, SQUAD_SIZE
from .effects import EFFECTS
from .record import RULES_VERSION
from .refusals import CODES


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


class EffectRule(TypedDict):
    id: str
    name: str
    cause: str
    text: str
    factor: float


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


class Rules(TypedDict):
    version: int
    actions: list[ActionRule]
    cards: list[CardRule]
    effects: list[EffectRule]
    subs: SubRules
    deals: DealRules
    limits: RuleLimits
    refusals: list[RefusalRule]


def _duration(card: Card) -> str:
    if not card.seconds:
        return "Instant"
    return f"{'Up to ' if card.once or card.becomes else ''}{card.seconds // MINUTE} min"


def rules_catalogue() -> Rules:
    return {
        "version": RULES_VERSION,
        "actions": list(ACTIONS),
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
            }
            for card in CARDS.values()
        ],
        "effects": [
            {"id": each.id, "name": each.name, "cause": each.cause, "text": each.text, "factor": each.times}
            for each in EFFECTS
        ],
        "subs": {
            "cost": SUB_COST,
            "text": f"While the match is live, pay {-SUB_COST} to swap one of yours for anybody on the pitch "
            "whom nobody holds. Points already won stay; a card on the one who leaves is gone.",
            "real_text": "If your footballer is taken off, his replacement is yours for free, card and all.",
        },
        "deals": {
            "boosts": BOOSTS_A_DEAL,
            "others": OTHERS_A_DEAL,
            "second_deal_seconds_into_second_half": HOUR_INTO_SECOND_HALF,
            "text": "You get a boost and two other cards after the draft, and the same again on the hour. "
            "Nobody sees them until you play them.",
        },
        "limits": {
            "max_multiplier": CAP,
            "sabotage_wait_seconds": SABOTAGE_WAIT,
            "max_managers": MAX_MANAGERS,
            "squad_size": SQUAD_SIZE,
            "text": f"No action is multiplied by more than {CAP}. A footballer has room for one timed card, "
            f"and is safe from sabotage for {SABOTAGE_WAIT // MINUTE} minutes after each one.",
        },
        "refusals": [{"code": code, "text": text} for code, text in CODES.items()],
    }
