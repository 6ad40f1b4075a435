"""The pitch that feed-ingest and the draft go by is the one that scoring plays on."""

from random import Random

import pytest

from rtff_scoring.engine.rtff import Match
from rtff_shared import match_log as log
from rtff_shared.pitch import Pitch, are_team_mates, place_holders

ACTIONS = ["goal", "own_goal", "goal_chalked_off", "yellow_card", "yellow_card", "red_card", "pass"]


def team(side):
    numbers = range(1, 10)
    return log.Team(side, tuple(log.Footballer(f"{side}{n}", f"No. {n}", "MF", n <= 4, 7) for n in numbers))


SHEET = log.Sheet("m", team("h"), team("a"))
EVERYBODY = [each.id for each in SHEET.footballers]


def random_event(dice, number):
    id, roll = f"e{number}", dice.random()
    if roll < 0.45:
        return log.Substitution(id, number, *dice.choices(EVERYBODY, k=2), line_up_change=roll < 0.15)
    if roll < 0.6:
        return log.SubstitutionUndone(id, number, f"e{number - dice.randrange(12)}")
    if roll < 0.75:
        return log.Retraction(id, number, f"e{number - dice.randrange(12)}")
    return log.Action(id, number, dice.choice(EVERYBODY), dice.choice(ACTIONS))


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_the_engine_after_every_event(seed):
    dice, undone = Random(seed), 0
    for _ in range(25):
        pitch, engine = Pitch.at_kick_off(SHEET), Match(SHEET)
        for number in range(120):
            event = random_event(dice, number)
            pitch.apply(event)
            engine.append(event)
            assert pitch.on_pitch == engine.pitch.on
            assert pitch.played == engine.played
            assert set(pitch.sent_off) == set(engine.sent_off)
            assert pitch.goals(SHEET) == (engine.goals["home"], engine.goals["away"])
            for starter, holder in place_holders(SHEET, pitch.substitutions).items():
                assert holder.id == engine.pitch.fills[starter]
        assert pitch.substitutions
        undone += sum(step.undoes is not None for step in engine.steps)
    assert undone > 10


def test_team_mates_are_on_one_side_of_the_sheet():
    assert are_team_mates(SHEET, "a1", "a9")
    assert not are_team_mates(SHEET, "h1", "a9")
    assert not are_team_mates(SHEET, "h1", "a coach")
