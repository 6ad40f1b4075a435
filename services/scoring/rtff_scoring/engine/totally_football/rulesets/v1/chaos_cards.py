"""Every kind of chaos card: its words, when it can be played, and what it does."""

from rtff_scoring.engine.totally_football import effects
from rtff_scoring.engine.totally_football.ruleset import ChaosKind, Moment

BEFORE_MATCH: tuple[Moment, ...] = ("before_match",)
BEFORE_CARDS: tuple[Moment, ...] = ("before_duel",)
BEFORE_CARDS_OR_DICE: tuple[Moment, ...] = ("before_duel", "added_time")
AFTER_CARDS: tuple[Moment, ...] = ("after_reveal",)
AFTER_CARDS_OR_DICE: tuple[Moment, ...] = ("after_reveal", "after_dice")
REACTION: tuple[Moment, ...] = ("reaction",)
ADDED_TIME: tuple[Moment, ...] = ("added_time",)
AFTER_DICE: tuple[Moment, ...] = ("after_dice",)


KINDS: dict[str, ChaosKind] = {
    "red_card": ChaosKind(
        "Red Card", "Win this duel, whatever the totals.", AFTER_CARDS_OR_DICE, effects.WinDuel()
    ),
    "varcical": ChaosKind("VARcical", "Cancel the chaos card just played.", REACTION, effects.Cancel()),
    "home_advantage": ChaosKind(
        "Home Advantage",
        "Win every tie from now on, until another Home Advantage is played.",
        BEFORE_MATCH + BEFORE_CARDS_OR_DICE + AFTER_CARDS_OR_DICE,
        effects.WinTies(),
    ),
    "two_headed_coin": ChaosKind("Two-Headed Coin", "Attack first.", BEFORE_MATCH, effects.AttackFirst()),
    "lucky_laces": ChaosKind(
        "Lucky Laces", "+1 dribble all match.", BEFORE_MATCH, effects.AllMatch("own", "dribble", 1)
    ),
    "leaked_team_sheet": ChaosKind(
        "Leaked Team Sheet", "+1 intercept all match.", BEFORE_MATCH, effects.AllMatch("own", "intercept", 1)
    ),
    "uncut_grass": ChaosKind(
        "Uncut Grass", "The rival has -1 pass all match.", BEFORE_MATCH, effects.AllMatch("their", "pass", -1)
    ),
    "overslept": ChaosKind(
        "Overslept",
        "The rival's best outfield footballer starts among the discards.",
        BEFORE_MATCH,
        effects.DiscardTheirBest(),
    ),
    "back_to_the_whiteboard": ChaosKind(
        "Back to the Whiteboard",
        "Swap your three smallest action cards for new ones.",
        BEFORE_MATCH + BEFORE_CARDS,
        effects.Exchange("own", 3),
    ),
    "crossed_wires": ChaosKind(
        "Crossed Wires",
        "The rival swaps two action cards, at random, for new ones.",
        BEFORE_CARDS,
        effects.Exchange("their", 2),
    ),
    "terrace_anthem": ChaosKind(
        "Terrace Anthem", "+2 in this duel.", BEFORE_CARDS_OR_DICE, effects.Boost("own", 2)
    ),
    "tailwind": ChaosKind(
        "Tailwind",
        "+3 to your long pass or long shot.",
        BEFORE_CARDS_OR_DICE,
        effects.Boost("own", 3, "attack", from_distance=True),
    ),
    "drawbridge_up": ChaosKind(
        "Drawbridge Up",
        "+3 against this pass or dribble.",
        BEFORE_CARDS,
        effects.Boost("own", 3, "defence", ("pass", "long_pass", "dribble")),
    ),
    "low_sun": ChaosKind(
        "Low Sun",
        "The rival's keeper has -2 against this shot.",
        BEFORE_CARDS_OR_DICE,
        effects.Boost("their", -2, "attack", ("shot",)),
    ),
    "molehill": ChaosKind(
        "Molehill",
        "Roll a die, take away 2, and add the result to your total.",
        BEFORE_CARDS_OR_DICE,
        effects.DiceBoost(minus=2),
    ),
    "orange_slices": ChaosKind(
        "Orange Slices", "Take back your best discarded footballer.", BEFORE_CARDS, effects.TakeBackBest()
    ),
    "by_a_bootlace": ChaosKind(
        "By a Bootlace", "+1 in this duel.", AFTER_CARDS_OR_DICE, effects.Boost("own", 1)
    ),
    "drowned_out": ChaosKind(
        "Drowned Out",
        "The rival's action card counts for nothing.",
        AFTER_CARDS,
        effects.ScaleCard("their", 0),
    ),
    "encore": ChaosKind(
        "Encore", "Your action card counts double.", AFTER_CARDS, effects.ScaleCard("own", 2)
    ),
    "off_the_shin": ChaosKind(
        "Off the Shin",
        "The rival's action card is reversed: plus becomes minus, and minus plus.",
        AFTER_CARDS,
        effects.ScaleCard("their", -1),
    ),
    "wrong_dugout": ChaosKind(
        "Wrong Dugout", "The chaos card just played helps you instead, if it can.", REACTION, effects.Steal()
    ),
    "sense_of_injustice": ChaosKind(
        "Sense of Injustice", "Answer a chaos card with +2 in this duel.", REACTION, effects.Boost("own", 2)
    ),
    "into_the_mixer": ChaosKind(
        "Into the Mixer",
        "Take your last shot from the final third.",
        ADDED_TIME,
        effects.MoveBall("final_third", "attack"),
    ),
    "slow_ball_boy": ChaosKind(
        "Slow Ball Boy",
        "The rival takes the last shot from their own half.",
        ADDED_TIME,
        effects.MoveBall("build_up", "defence"),
    ),
    "wasnt_ready": ChaosKind("Wasn't Ready", "Roll your die again.", AFTER_DICE, effects.Reroll("own")),
    "jelly_legs": ChaosKind("Jelly Legs", "The rival rolls again.", AFTER_DICE, effects.Reroll("their")),
}
