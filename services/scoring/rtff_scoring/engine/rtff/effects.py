"""The match effects, as data. `form.py` runs them."""

import msgspec

from .actions import WORTH


class After(msgspec.Struct, frozen=True):
    """Armed by any of these actions."""

    actions: tuple[str, ...]


class Nth(msgspec.Struct, frozen=True):
    """Armed once a match, when his count of the action reaches `count`."""

    action: str
    count: int


class Tally(msgspec.Struct, frozen=True):
    """Each group is counted apart. When one reaches `count` the effect is armed and all restart."""

    groups: tuple[tuple[str, ...], ...]
    count: int


class QuietHour(msgspec.Struct, frozen=True):
    """Armed at the 60th minute for a starter on the pitch who is under every one of these counts."""

    under: dict[str, int]


class Reprice(msgspec.Struct, frozen=True):
    """The action has another worth while he already has `count` of it, and no `unless`."""

    action: str
    count: int
    worth: int
    unless: str | None = None


class Effect(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    name: str
    cause: str
    text: str
    armed_by: After | Nth | Tally | QuietHour | None = None
    spent_on: tuple[str, ...] = ()
    positive_only: bool = False
    times: float = 1
    reprice: Reprice | None = None


_DEFENDING = ("tackle", "block", "interception")

EFFECTS = (
    Effect(
        id="knife_edge",
        name="Knife Edge",
        cause="He is booked.",
        text="His next tackle or foul is doubled.",
        armed_by=After(("yellow_card",)),
        spent_on=("tackle", "foul"),
        times=2,
    ),
    Effect(
        id="wasteful",
        name="Wasteful",
        cause="He has put three shots on target without scoring.",
        text="Further shots on target are worth 0 until he has a goal.",
        reprice=Reprice("shot_on_target", count=3, worth=0, unless="goal"),
    ),
    Effect(
        id="offside_trap",
        name="Offside Trap",
        cause="He is flagged offside for the third time.",
        text="Each further offside is worth −10, but his next goal is 1.5×.",
        armed_by=Nth("offside", 3),
        spent_on=("goal",),
        times=1.5,
        reprice=Reprice("offside", count=3, worth=-10),
    ),
    Effect(
        id="shift",
        name="Shift",
        cause="His tackles, blocks and interceptions add up to five, or his saves do.",
        text="His next tackle, block, interception, save or foul is 4×.",
        armed_by=Tally((_DEFENDING, ("save",)), 5),
        spent_on=(*_DEFENDING, "save", "foul"),
        times=4,
    ),
    Effect(
        id="anonymous",
        name="Anonymous",
        cause="A starter reaches the hour with 14 passes at most, and no goal, shot, tackle or duel won.",
        text="The next thing that earns him points is 3×.",
        armed_by=QuietHour(
            {"pass": 15, "goal": 1, "shot_on_target": 1, "shot_off_target": 1, "tackle": 1, "duel_won": 1}
        ),
        spent_on=tuple(WORTH),
        positive_only=True,
        times=3,
    ),
    Effect(
        id="redemption",
        name="Redemption",
        cause="He misses a penalty, or has a goal chalked off.",
        text="His next goal is doubled.",
        armed_by=After(("goal_chalked_off", "penalty_missed")),
        spent_on=("goal",),
        times=2,
    ),
)
