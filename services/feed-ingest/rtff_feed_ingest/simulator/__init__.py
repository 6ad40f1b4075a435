"""Invented matches, for trying the game when no real one is at hand."""

from random import Random

from rtff_feed_ingest.simulator.clubs import invent_clubs
from rtff_feed_ingest.simulator.simulation import Simulation
from rtff_shared.match_log import SIMULATED_LEAGUE, Recording, Sheet

__all__ = ["simulate"]


def simulate(seed: int) -> Recording:
    """A whole match. The same seed always gives the same one."""
    dice = Random(f"match {seed}")
    home, away = invent_clubs(dice)
    sheet = Sheet(f"simulated-{seed}", home.team, away.team, competition=SIMULATED_LEAGUE)
    return Simulation(dice, sheet, home, away).play()
