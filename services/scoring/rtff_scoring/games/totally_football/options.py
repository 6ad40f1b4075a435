"""What a host chooses for each of a room's matches."""

import msgspec

from rtff_scoring.engine.totally_football.match import FirstAttack


class MatchOptions(msgspec.Struct, frozen=True):
    traits: bool = True
    window_seconds: float = 5.0
    move_seconds: float = 30.0
    bot_seconds: float = 1.5
    """How long a bot seems to think. With 0 it moves at once."""
    first_attack: FirstAttack = "coin"
    """`coin`: the home side if there is one, or else a coin. `alternate`: the side that has been given the
    first attack less often in this room. `host`, `guest`: the host, or the host's rival. Where the last three
    name nobody, it is as `coin`."""
    always_shoot_out: bool = False
    """Penalties after any draw, even where no winner is needed."""
