"""One incident on the pitch can be several actions in a match's log."""

COMPANIONS: dict[str, list[str]] = {
    "goal": ["shot_on_target"],
    "assist": ["key_pass", "pass"],
    "key_pass": ["pass"],
    "penalty_saved": ["save"],
    "penalty_conceded": ["foul"],
    "tackle": ["duel_won"],
    "dribble": ["duel_won"],
    "fouled": ["duel_won"],
    "dribbled_past": ["duel_lost"],
}
"""By action: those that a feed usually sends with it, for the same footballer."""
