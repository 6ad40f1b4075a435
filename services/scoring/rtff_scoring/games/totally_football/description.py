"""Totally Football, as the lobby and the draft need to know it."""

from typing import get_args

from rtff_scoring.engine.totally_football.match import FirstAttack
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.games.totally_football.options import MatchOptions
from rtff_shared.messages.descriptions import (
    AtTable,
    GameDescription,
    League,
    Number,
    OneOf,
    Preferences,
    Setting,
    Switch,
    TieBreak,
)

_USUAL = MatchOptions()
_OPTIONS: dict[str, Setting] = {
    "traits": Switch(default=_USUAL.traits, text="Whether traits count"),
    "first_attack": OneOf(get_args(FirstAttack), default=_USUAL.first_attack, text="Who attacks first"),
    "always_shoot_out": Switch(default=_USUAL.always_shoot_out, text="Penalties after any draw"),
    "window_seconds": Number(
        0, 30, default=_USUAL.window_seconds, text="How long a window for chaos cards stays open"
    ),
    "move_seconds": Number(5, 120, default=_USUAL.move_seconds, text="The clock on each decision"),
    "bot_seconds": Number(0, 10, default=_USUAL.bot_seconds, text="How long a bot seems to think"),
    "break_seconds": Number(0, 120, default=10.0, text="The break between fixtures"),
}


def describe(ruleset: Ruleset) -> GameDescription:
    league = ruleset.league
    return GameDescription(
        kind="totally-football",
        game_kind="duel",
        title="Totally Football",
        rules_version=ruleset.version,
        seats=ruleset.deal.most_managers,
        formats=("head_to_head", "round_robin", "knockout"),
        default_format="knockout",
        played=AtTable(break_option="break_seconds", no_draws_option="always_shoot_out"),
        options=_OPTIONS,
        # Only one keeper plays.
        preferences=Preferences(enough_for_the_clock={"GK": 1}, enough_for_a_bot={"GK": 1}),
        league=League(
            win=league.win,
            draw=league.draw,
            loss=league.loss,
            after_tie_break=(league.shoot_out_win, league.shoot_out_loss),
            then_by=league.tie_breaks,
        ),
        tie_break=TieBreak("shoot_out", "on penalties"),
    )
