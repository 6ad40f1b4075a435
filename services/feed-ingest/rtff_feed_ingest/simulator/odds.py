"""The simulator's calibration. docs/providers.md gives the averages that these figures lead to."""

from rtff_feed_ingest.simulator.clubs import Roles

OWN_THIRD, MIDDLE, FINAL_THIRD = range(3)

# What the footballer on the ball does next, by third of the pitch. Passing is about 100 in each.
MOVES = ("pass", "stray_pass", "tackle", "dribble", "foul", "header", "through_ball", "shot")
MOVE_ODDS = (
    (100, 14, 1.6, 0.7, 2.0, 3.6, 0.0, 0.0),
    (100, 17, 3.8, 1.8, 3.9, 3.4, 0.3, 0.0),
    (100, 32, 8.0, 5.2, 3.6, 4.2, 1.8, 14.6),
)
# The chance that a completed pass gains a third, and that it loses one.
FORWARD = (0.36, 0.2, 0.0)
BACKWARD = (0.0, 0.13, 0.16)

RECEIVERS: tuple[Roles, ...] = (
    {"GK": 1.9, "DF": 2.0, "MF": 1.1, "FW": 0.2},
    {"GK": 0.0, "DF": 1.3, "MF": 1.5, "FW": 0.7},
    {"GK": 0.0, "DF": 0.5, "MF": 1.2, "FW": 1.7},
)
# Who challenges for the ball, by the third that the attackers are in.
CHALLENGERS: tuple[Roles, ...] = (
    {"GK": 0.0, "DF": 0.2, "MF": 1.0, "FW": 1.5},
    {"GK": 0.0, "DF": 0.9, "MF": 1.4, "FW": 0.5},
    {"GK": 0.0, "DF": 2.0, "MF": 0.8, "FW": 0.1},
)
SHOOTERS: Roles = {"GK": 0.0, "DF": 0.3, "MF": 1.0, "FW": 2.6}
REPLACED: Roles = {"GK": 0.01, "DF": 0.5, "MF": 1.2, "FW": 1.6}

SHOTS = ("goal", "saved", "wide", "blocked", "own_goal")
SHOT_ODDS = (2.35, 5.6, 10.3, 6.1, 0.1)
PENALTIES = ("goal", "saved", "wide")
PENALTY_ODDS = (0.73, 0.19, 0.08)

SET_UP = 0.75
"""The share of shots that follow a key pass."""
INTERCEPTED = 0.12
"""The share of stray passes that count as an interception."""
HANDBALL = 0.06
"""The share of fouls that have no victim."""
IN_THE_BOX = 0.056
"""The share of fouls in the final third that give a penalty."""
YELLOW = 0.145
RED = 0.0016
SECOND_YELLOW = 0.02
CHALKED_OFF = 0.04
