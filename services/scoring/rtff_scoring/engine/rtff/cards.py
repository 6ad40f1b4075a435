"""The cards, as data. `plays.py` plays them and `payments.py` applies them to actions."""

from typing import Literal

import msgspec

from .clock import MINUTE

SABOTAGE_WAIT = 15 * MINUTE
SUB_COST = -6

Family = Literal["boost", "sabotage", "wildcard"]
Target = Literal["own", "opponent", "unheld", "drawn", "none"]


class Card(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    name: str
    family: Family
    text: str
    target: Target
    seconds: int = 0
    """A timed card takes its target's slot. With no target it multiplies all that pays its player."""

    # Which of the target's actions it covers: all of them, unless one of these says otherwise.
    actions: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    positive_only: bool = False
    once: bool = False

    # What it does to them.
    times: int = 1
    bonus: int = 0
    holder_share: float = 1
    player_share: float = 0
    wrong_call: int = 0
    """What its player gets if somebody else makes the called action first."""

    # What it does when played.
    holder_gets: int = 0
    warps_back: int = 0
    """Multiplies, by `times`, the target's last action if it is at most this many seconds old."""
    becomes: tuple[str, ...] = ()


_DECK = (
    Card(
        id="double_down",
        name="DOUBLE DOWN",
        family="boost",
        text="Everything that your footballer does is doubled, costs too.",
        target="own",
        seconds=10 * MINUTE,
        times=2,
    ),
    Card(
        id="hot_streak",
        name="HOT STREAK",
        family="boost",
        text="Your footballer's next goal brings 5 more.",
        target="own",
        seconds=45 * MINUTE,
        actions=("goal",),
        once=True,
        bonus=5,
    ),
    Card(
        id="sharp_shooter",
        name="SHARP SHOOTER",
        family="boost",
        text="Your footballer's goals and shots on target are tripled.",
        target="own",
        seconds=20 * MINUTE,
        actions=("goal", "shot_on_target"),
        times=3,
    ),
    Card(
        id="turbo_pass",
        name="TURBO PASS",
        family="boost",
        text="Your footballer's completed passes are tripled.",
        target="own",
        seconds=10 * MINUTE,
        actions=("pass",),
        times=3,
    ),
    Card(
        id="tackle_boost",
        name="TACKLE BOOST",
        family="boost",
        text="Your footballer's tackles, and fouls on him, are tripled.",
        target="own",
        seconds=15 * MINUTE,
        actions=("tackle", "fouled"),
        times=3,
    ),
    Card(
        id="ice_block",
        name="ICE BLOCK",
        family="sabotage",
        text="Freeze a rival's footballer: he neither gains nor loses a point.",
        target="opponent",
        seconds=5 * MINUTE,
        holder_share=0,
    ),
    Card(
        id="mirror",
        name="MIRROR",
        family="sabotage",
        text="Whatever a rival's footballer gains or loses, you do too.",
        target="opponent",
        seconds=3 * MINUTE,
        player_share=1,
    ),
    Card(
        id="penalty_curse",
        name="PENALTY CURSE",
        family="sabotage",
        text="Choose a rival's footballer: his manager loses 5 at once.",
        target="opponent",
        holder_gets=-5,
    ),
    Card(
        id="jinx",
        name="JINX",
        family="sabotage",
        text="The next points that a rival's footballer earns are cut in half.",
        target="opponent",
        seconds=4 * MINUTE,
        positive_only=True,
        once=True,
        holder_share=0.5,
    ),
    Card(
        id="gamble",
        name="GAMBLE",
        family="wildcard",
        text="Bet that the match's next goal, assist, save or pass is your footballer's. "
        "If so it is 4×; if not you lose 5.",
        target="own",
        seconds=20 * MINUTE,
        calls=("goal", "assist", "save", "pass"),
        once=True,
        times=4,
        wrong_call=-5,
    ),
    Card(
        id="chaos_card",
        name="CHAOS CARD",
        family="wildcard",
        text="Chance picks somebody's footballer, maybe yours, and one of DOUBLE DOWN, HOT STREAK, "
        "ICE BLOCK and JINX to put on him.",
        target="drawn",
        seconds=15 * MINUTE,
        becomes=("double_down", "hot_streak", "ice_block", "jinx"),
    ),
    Card(
        id="time_warp",
        name="TIME WARP",
        family="wildcard",
        text="Go back up to two minutes and double the last thing that your footballer did, good or bad.",
        target="own",
        warps_back=2 * MINUTE,
        times=2,
    ),
    Card(
        id="player_swap",
        name="PLAYER SWAP",
        family="wildcard",
        text="Split a rival's footballer with his manager, half each.",
        target="opponent",
        seconds=5 * MINUTE,
        holder_share=0.5,
        player_share=0.5,
    ),
    Card(
        id="multiplier",
        name="MULTIPLIER",
        family="wildcard",
        text="Every action that pays you is doubled, costs too.",
        target="none",
        seconds=5 * MINUTE,
        times=2,
    ),
    Card(
        id="extra_pick",
        name="EXTRA PICK",
        family="wildcard",
        text="Borrow a footballer whom nobody holds.",
        target="unheld",
        seconds=5 * MINUTE,
        player_share=1,
    ),
)
CARDS = {card.id: card for card in _DECK}
