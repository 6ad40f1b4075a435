import pytest

from rtff_scoring.engine.totally_football.match import MatchState


@pytest.fixture
def dice(monkeypatch):
    """A list of the rolls to come. In a duel the attacker's die is first."""
    rolls = []
    monkeypatch.setattr(MatchState, "roll", lambda _: rolls.pop(0))
    return rolls
