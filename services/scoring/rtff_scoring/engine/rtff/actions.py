"""What each thing that a footballer does is worth."""

from typing import Literal

import msgspec

CAP = 4
"""No action is ever multiplied by more than this."""


class ActionRule(msgspec.Struct, frozen=True):
    id: str
    name: str
    worth: int
    group: Literal["big_moment", "touch", "cost", "clean_sheet"]
    text: str = ""


HALF_TIME_CLEAN_SHEET = "clean_sheet_half"
FULL_TIME_CLEAN_SHEET = "clean_sheet_full"

ACTIONS = (
    ActionRule("penalty_saved", "Penalty saved", 75, "big_moment"),
    ActionRule("goal", "Goal", 40, "big_moment"),
    ActionRule("assist", "Assist", 20, "big_moment"),
    ActionRule(
        "goal_chalked_off", "Goal chalked off", -40, "big_moment", "Takes back whatever the goal had paid."
    ),
    ActionRule("penalty_missed", "Penalty missed", -40, "big_moment", "Saved, wide or off the woodwork."),
    ActionRule("red_card", "Red card", -15, "big_moment", "Also what a second booking costs."),
    ActionRule("yellow_card", "Yellow card", -8, "big_moment"),
    ActionRule("own_goal", "Own goal", 0, "big_moment", "Changes the match's score, and nobody's points."),
    ActionRule("shot_on_target", "Shot on target", 5, "touch"),
    ActionRule("key_pass", "Key pass", 4, "touch", "A pass that sets up a shot."),
    ActionRule("shot_off_target", "Shot off target", 3, "touch"),
    ActionRule("tackle", "Tackle", 3, "touch"),
    ActionRule("block", "Block", 3, "touch"),
    ActionRule("save", "Save", 3, "touch"),
    ActionRule("dribble", "Dribble", 3, "touch", "One that beats his man."),
    ActionRule("duel_won", "Duel won", 2, "touch"),
    ActionRule("fouled", "Fouled", 2, "touch"),
    ActionRule("pass", "Pass", 1, "touch", "One that reaches a team-mate."),
    ActionRule("interception", "Interception", 1, "touch"),
    ActionRule("penalty_conceded", "Penalty conceded", -5, "cost"),
    ActionRule("foul", "Foul", -3, "cost"),
    ActionRule("duel_lost", "Duel lost", -2, "cost"),
    ActionRule("dribbled_past", "Dribbled past", -2, "cost"),
    ActionRule("offside", "Offside", -1, "cost"),
    ActionRule(
        HALF_TIME_CLEAN_SHEET,
        "Clean sheet at half time",
        3,
        "clean_sheet",
        "For a goalkeeper on the pitch whose team has let nothing in.",
    ),
    ActionRule(
        FULL_TIME_CLEAN_SHEET,
        "Clean sheet at full time",
        5,
        "clean_sheet",
        "For a goalkeeper on the pitch whose team let nothing in all match.",
    ),
)
WORTH = {action.id: action.worth for action in ACTIONS}
