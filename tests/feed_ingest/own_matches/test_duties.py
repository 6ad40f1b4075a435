import random
from dataclasses import replace

from rtff_feed_ingest.own_matches.duties import Scorer, share_out

ANN, BO, CY = Scorer("ann", "Ann", "host"), Scorer("bo", "Bo", "manager"), Scorer("cy", "Cy", "manager")
DI = Scorer("di", "Di", "spectator")


def holders(*managers):
    return {f"{manager}'s": [manager] for manager in managers}


def test_each_scores_for_a_rival_and_the_host_is_referee():
    duties = share_out([ANN, BO, CY], holders("ann", "bo", "cy"))
    assert (duties.scorer_of, duties.referee) == ({"ann's": "bo", "bo's": "cy", "cy's": "ann"}, "ann")


def test_an_absence_moves_only_the_absentees_duties():
    duties = share_out([replace(ANN, away=True), BO, CY], holders("ann", "bo", "cy"))
    assert (duties.scorer_of, duties.referee) == ({"ann's": "bo", "bo's": "cy", "cy's": "bo"}, "bo")


def test_a_spectator_has_duties_once_admitted():
    held = holders("ann", "bo")
    assert share_out([ANN, BO, replace(DI, admitted=False)], held).footballers_of("di") == []
    assert share_out([ANN, BO, DI], held).footballers_of("di") == ["ann's"]


def test_one_person_can_take_it_all_until_they_are_away():
    held = holders("ann", "bo", "cy")
    duties = share_out([ANN, BO, CY], held, sole_scorer="cy")
    assert (duties.footballers_of("cy"), duties.referee) == (list(held), "cy")
    assert share_out([ANN, BO, replace(CY, away=True)], held, sole_scorer="cy").footballers_of("cy") == []


def test_everybody_held_has_a_scorer_who_is_here_and_is_a_rival_if_there_is_one():
    chance = random.Random(1)
    for _ in range(500):
        people = [
            Scorer(f"p{n}", "", "manager", on_duty=chance.random() < 0.9, away=chance.random() < 0.3)
            for n in range(chance.randint(1, 8))
        ]
        held = holders(*(each.id for each in people), *(f"bot{n}" for n in range(chance.randint(0, 3))))
        here = {each.id for each in people if each.on_duty and not each.away}
        if here:
            duties = share_out(people, held)
            assert duties.scorer_of.keys() == held.keys()
            assert duties.referee in here
            for footballer, scorer in duties.scorer_of.items():
                assert scorer in here
                assert scorer not in held[footballer] or here == {scorer}
