"""Every kind of chaos card: its words, when it can be played, and what it does."""

from typing import Literal, NamedTuple

from rtff_scoring.engine.totally_football import effects as do

Moment = Literal["before_match", "before_duel", "after_reveal", "reaction", "added_time", "after_dice"]

BEFORE_MATCH: tuple[Moment, ...] = ("before_match",)
BEFORE_CARDS: tuple[Moment, ...] = ("before_duel",)
BEFORE_CARDS_OR_DICE: tuple[Moment, ...] = ("before_duel", "added_time")
AFTER_CARDS: tuple[Moment, ...] = ("after_reveal",)
AFTER_CARDS_OR_DICE: tuple[Moment, ...] = ("after_reveal", "after_dice")
REACTION: tuple[Moment, ...] = ("reaction",)
ADDED_TIME: tuple[Moment, ...] = ("added_time",)
AFTER_DICE: tuple[Moment, ...] = ("after_dice",)


class Kind(NamedTuple):
    name: str
    text: str
    moments: tuple[Moment, ...]
    effect: do.Effect


KINDS: dict[str, Kind] = {
    "red_card": Kind("Red Card", "Win this duel, whatever the totals.", AFTER_CARDS_OR_DICE, do.WinDuel()),
    "varcical": Kind("VARcical", "Cancel the chaos card just played.", REACTION, do.Cancel()),
    "home_advantage": Kind(
        "Home Advantage",
        "Win every tie from now on, until another Home Advantage is played.",
        BEFORE_MATCH + BEFORE_CARDS_OR_DICE + AFTER_CARDS_OR_DICE,
        do.WinTies(),
    ),
    "two_headed_coin": Kind("Two-Headed Coin", "Attack first.", BEFORE_MATCH, do.AttackFirst()),
    "lucky_laces": Kind(
        "Lucky Laces", "+1 dribble all match.", BEFORE_MATCH, do.AllMatch("own", "dribble", 1)
    ),
    "leaked_team_sheet": Kind(
        "Leaked Team Sheet", "+1 intercept all match.", BEFORE_MATCH, do.AllMatch("own", "intercept", 1)
    ),
    "uncut_grass": Kind(
        "Uncut Grass", "The rival has -1 pass all match.", BEFORE_MATCH, do.AllMatch("their", "pass", -1)
    ),
    "overslept": Kind(
        "Overslept",
        "The rival's best outfield footballer starts among the discards.",
        BEFORE_MATCH,
        do.DiscardTheirBest(),
    ),
    "back_to_the_whiteboard": Kind(
        "Back to the Whiteboard",
        "Swap your three smallest action cards for new ones.",
        BEFORE_MATCH + BEFORE_CARDS,
        do.Exchange("own", 3),
    ),
    "crossed_wires": Kind(
        "Crossed Wires",
        "The rival swaps two action cards, at random, for new ones.",
        BEFORE_CARDS,
        do.Exchange("their", 2),
    ),
    "terrace_anthem": Kind("Terrace Anthem", "+2 in this duel.", BEFORE_CARDS_OR_DICE, do.Boost("own", 2)),
    "tailwind": Kind(
        "Tailwind",
        "+3 to your long pass or long shot.",
        BEFORE_CARDS_OR_DICE,
        do.Boost("own", 3, "attack", from_distance=True),
    ),
    "drawbridge_up": Kind(
        "Drawbridge Up",
        "+3 against this pass or dribble.",
        BEFORE_CARDS,
        do.Boost("own", 3, "defence", ("pass", "long_pass", "dribble")),
    ),
    "low_sun": Kind(
        "Low Sun",
        "The rival's keeper has -2 against this shot.",
        BEFORE_CARDS_OR_DICE,
        do.Boost("their", -2, "attack", ("shot",)),
    ),
    "molehill": Kind(
        "Molehill",
        "Roll a die, take away 2, and add the result to your total.",
        BEFORE_CARDS_OR_DICE,
        do.DiceBoost(minus=2),
    ),
    "orange_slices": Kind(
        "Orange Slices", "Take back your best discarded footballer.", BEFORE_CARDS, do.TakeBackBest()
    ),
    "by_a_bootlace": Kind("By a Bootlace", "+1 in this duel.", AFTER_CARDS_OR_DICE, do.Boost("own", 1)),
    "drowned_out": Kind(
        "Drowned Out", "The rival's action card counts for nothing.", AFTER_CARDS, do.ScaleCard("their", 0)
    ),
    "encore": Kind("Encore", "Your action card counts double.", AFTER_CARDS, do.ScaleCard("own", 2)),
    "off_the_shin": Kind(
        "Off the Shin",
        "The rival's action card is reversed: plus becomes minus, and minus plus.",
        AFTER_CARDS,
        do.ScaleCard("their", -1),
    ),
    "wrong_dugout": Kind(
        "Wrong Dugout", "The chaos card just played helps you instead, if it can.", REACTION, do.Steal()
    ),
    "sense_of_injustice": Kind(
        "Sense of Injustice", "Answer a chaos card with +2 in this duel.", REACTION, do.Boost("own", 2)
    ),
    "into_the_mixer": Kind(
        "Into the Mixer",
        "Take your last shot from the final third.",
        ADDED_TIME,
        do.MoveBall("final_third", "attack"),
    ),
    "slow_ball_boy": Kind(
        "Slow Ball Boy",
        "The rival takes the last shot from their own half.",
        ADDED_TIME,
        do.MoveBall("build_up", "defence"),
    ),
    "wasnt_ready": Kind("Wasn't Ready", "Roll your die again.", AFTER_DICE, do.Reroll("own")),
    "jelly_legs": Kind("Jelly Legs", "The rival rolls again.", AFTER_DICE, do.Reroll("their")),
}
