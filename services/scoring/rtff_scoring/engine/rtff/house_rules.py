"""What a room may change in a ruleset, and the checking of it."""

import reprlib
from collections.abc import Collection, Mapping
from typing import Annotated

import msgspec

RANGES = {"worth": (-100, 100), "sub_cost": (0, 50), "squad_size": (1, 5)}

_Worth = Annotated[int, msgspec.Meta(ge=RANGES["worth"][0], le=RANGES["worth"][1])]
_SubCost = Annotated[int, msgspec.Meta(ge=RANGES["sub_cost"][0], le=RANGES["sub_cost"][1])]
_SquadSize = Annotated[int, msgspec.Meta(ge=RANGES["squad_size"][0], le=RANGES["squad_size"][1])]


class HouseRules(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whatever these leave out is as the ruleset has it."""

    worth: dict[str, _Worth] = msgspec.field(default_factory=dict)
    cards_out: tuple[str, ...] = ()
    effects_out: tuple[str, ...] = ()
    sub_cost: _SubCost | None = None
    squad_size: _SquadSize | None = None

    def __hash__(self) -> int:
        worth = frozenset(self.worth.items())
        return hash((worth, self.cards_out, self.effects_out, self.sub_cost, self.squad_size))

    def __bool__(self) -> bool:
        return self != HouseRules()


class BadHouseRules(ValueError):
    """`field` is the dotted path of the fault, from `house_rules` down."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}.")
        self.field = field
        self.reason = reason


def read_house_rules(
    given: object, actions: Collection[str], cards: Collection[str], effects: Collection[str]
) -> HouseRules:
    """Check `HouseRules`, or parsed JSON, against the names that a ruleset lets a room use.

    By hand, because msgspec's errors do not say which action's worth is wrong.
    """
    if isinstance(given, HouseRules):
        given = msgspec.structs.asdict(given)
    stated = _object(given, "house_rules", "a house rule", HouseRules.__struct_fields__)
    worth = _object(stated.get("worth"), "house_rules.worth", "an action whose worth can be set", actions)
    sub_cost, squad_size = (
        None if stated.get(key) is None else _whole_number(stated[key], f"house_rules.{key}", *RANGES[key])
        for key in ("sub_cost", "squad_size")
    )
    return HouseRules(
        worth={
            action: _whole_number(value, f"house_rules.worth.{action}", *RANGES["worth"])
            for action, value in worth.items()
        },
        cards_out=_names(stated.get("cards_out"), "house_rules.cards_out", "a card", cards),
        effects_out=_names(stated.get("effects_out"), "house_rules.effects_out", "a match effect", effects),
        sub_cost=sub_cost,
        squad_size=squad_size,
    )


def _object(value: object, field: str, what: str, keys: Collection[str]) -> Mapping[str, object]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise BadHouseRules(field, f"Expected an object, got {reprlib.repr(value)}")
    for key in value:
        if key not in keys:
            # The path repeats a stranger's text, so it gets the same shortening and escapes as the reason.
            shown = reprlib.repr(key).strip("'")
            raise _unknown(key, f"{field}.{shown}", what, keys)
    return value


def _names(value: object, field: str, what: str, known: Collection[str]) -> tuple[str, ...]:
    if value is None:
        return ()
    if not isinstance(value, list | tuple):
        raise BadHouseRules(field, f"Expected a list, got {reprlib.repr(value)}")
    for name in value:
        if not isinstance(name, str) or name not in known:
            raise _unknown(name, field, what, known)
    return tuple(dict.fromkeys(value))


def _whole_number(value: object, field: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise BadHouseRules(field, f"Expected a whole number from {low} to {high}, got {reprlib.repr(value)}")
    return value


def _unknown(name: object, field: str, what: str, known: Collection[str]) -> BadHouseRules:
    return BadHouseRules(field, f"{reprlib.repr(name)} is not {what} (those are {', '.join(known)})")
