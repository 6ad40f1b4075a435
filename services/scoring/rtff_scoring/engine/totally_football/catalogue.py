"""The rules in words, for `GET /v1/rules/totally-football`. The numbers come from a ruleset."""

from typing import Literal, TypedDict

from rtff_scoring.engine.totally_football.cards import Stat, Trait
from rtff_scoring.engine.totally_football.moves import REFUSALS
from rtff_scoring.engine.totally_football.pitch import Action, Zone
from rtff_scoring.engine.totally_football.ruleset import Moment, Ruleset
from rtff_scoring.engine.totally_football.rulesets import NEWEST

_HOW_TO_PLAY = {
    "The match": "{rules.duels} duels, then one last shot in added time. More goals wins.",
    "Your squad": "You are dealt a keeper and six others, and draft four stars. Stats run from 1 to 6.",
    "A duel": "The attacker picks a footballer and an action, and the defender answers with a footballer. "
    "Each adds an action card, face down. The higher total wins. A tie goes to the defence, "
    "unless somebody has played Home Advantage.",
    "Action cards": "A card changes the stat that it names, whoever plays it: +2 pass helps the passer and "
    "-2 pass hinders them. You must play one in every duel, so throw away those that do nothing.",
    "Footballers tire": "Passing, shooting or losing a duel discards a footballer. One who dribbles through "
    "or wins the ball keeps it, and must act next. Your keeper faces every shot.",
    "Chaos cards": "Hold {rules.chaos.hand}, and play up to {rules.chaos.per_match} a match. At most "
    "{rules.chaos.per_duel} fit on one duel. Managers who are not playing can join in, for either side.",
    "Added time": "Whoever has the ball shoots from where it is, with dice in place of action cards.",
    "Penalties": "If a winner is needed: five kicks each, shoot and a die against save and a die, then "
    "sudden death.",
}
_ZONES: dict[Zone, tuple[str, str]] = {
    "build_up": ("Build-up", "Your own half."),
    "progression": ("Progression", "Outside their box."),
    "final_third": ("Final third", "In front of goal, where you can only shoot."),
}
_ACTIONS: dict[Action, tuple[str, str]] = {
    "pass": ("Pass", "Move up one zone. The passer is discarded, and you choose who plays next."),
    "long_pass": ("Long pass", "Go from build-up straight to the final third, at {build_up}."),
    "dribble": ("Dribble", "Move up one zone. The dribbler keeps the ball and plays next."),
    "shot": ("Shoot", "Go for goal: {progression} from progression, {build_up} from build-up."),
}
_TRAITS: dict[Trait, str] = {
    "playmaker": "No penalty for a long pass.",
    "marksman": "No penalty for a long shot.",
    "interceptor": "+{bonus} intercept against a long pass.",
    "acrobat": "+{bonus} save against a long shot.",
    "distributor": "After this keeper saves, your side starts in progression.",
}
_MOMENTS: dict[Moment, str] = {
    "before_match": "Before the match",
    "before_duel": "Before a duel",
    "after_reveal": "After the reveal",
    "reaction": "In reaction",
    "added_time": "In added time, before the dice",
    "after_dice": "In added time, after the dice",
}
HINTS = {
    "kick_off": "Send out your keeper to start. Some chaos cards must be played before you do.",
    "attack": "Pick a footballer and an action. Look at their best defender, and at your action cards.",
    "carry": "This footballer has the ball, so pick what they do with it.",
    "last_shot": "Added time: one last shot, from where the ball is.",
    "defend": "Pick who stops them. The winner keeps the ball.",
    "cards": "Play an action card face down: a plus on your stat, or a minus on theirs. If none fits, "
    "throw one away. Play any chaos card first.",
    "roll": "Roll the die. It is added to shoot, or to save. Play any chaos card first.",
    "window": "Play a chaos card now, or pass.",
    "reveal": "Both totals are shown. Change the outcome with a chaos card, or carry on.",
    "reaction": "A chaos card is about to take effect. Answer it, or let it stand.",
    "order": "Put your penalty takers in order. The first five matter most.",
    "penalty": "Take the kick: shoot and a die against save and a die.",
    "waiting": "Nothing to do just yet.",
    "onlooker": "Join in to play your chaos cards on this match, for either side.",
    "watching": "The higher total wins each duel.",
    "finished": "The match is over.",
}


class Lesson(TypedDict):
    title: str
    text: str


class Described(TypedDict):
    name: str
    text: str


class RouteRule(TypedDict):
    to: Zone | None
    penalty: int


class ZoneRule(Described):
    actions: dict[Action, RouteRule]


class ActionRule(Described):
    stat: Stat
    against: Stat


class ChaosRule(Described):
    moments: list[Moment]


class Limits(TypedDict):
    duels: int
    chaos_hand: int
    chaos_per_match: int
    chaos_per_duel: int


class Rules(TypedDict):
    game: Literal["totally-football"]
    rules_version: int
    how_to_play: list[Lesson]
    limits: Limits
    zones: dict[Zone, ZoneRule]
    actions: dict[Action, ActionRule]
    traits: dict[Trait, Described]
    moments: dict[Moment, str]
    chaos_cards: dict[str, ChaosRule]
    hints: dict[str, str]
    refusals: dict[str, str]


def _penalties(rules: Ruleset, action: Action) -> dict[str, int]:
    return {zone: routes[action].penalty for zone, routes in rules.pitch.routes.items() if action in routes}


def catalogue(rules: Ruleset = NEWEST) -> Rules:
    return {
        "game": "totally-football",
        "rules_version": rules.version,
        "how_to_play": [
            {"title": title, "text": text.format(rules=rules)} for title, text in _HOW_TO_PLAY.items()
        ],
        "limits": {
            "duels": rules.duels,
            "chaos_hand": rules.chaos.hand,
            "chaos_per_match": rules.chaos.per_match,
            "chaos_per_duel": rules.chaos.per_duel,
        },
        "zones": {
            zone: {
                "name": name,
                "text": text,
                "actions": {
                    a: {"to": r.to, "penalty": r.penalty} for a, r in rules.pitch.routes[zone].items()
                },
            }
            for zone, (name, text) in _ZONES.items()
        },
        "actions": {
            action: {
                "name": name,
                "text": text.format(**_penalties(rules, action)),
                "stat": rules.contests[action][0],
                "against": rules.contests[action][1],
            }
            for action, (name, text) in _ACTIONS.items()
        },
        "traits": {
            trait: {"name": trait.capitalize(), "text": text.format(bonus=rules.traits.guard_bonus)}
            for trait, text in _TRAITS.items()
        },
        "moments": dict(_MOMENTS),
        "chaos_cards": {
            key: {"name": kind.name, "text": kind.text, "moments": list(kind.moments)}
            for key, kind in rules.chaos.kinds.items()
        },
        "hints": dict(HINTS),
        "refusals": dict(REFUSALS),
    }
