"""A match played touch by touch: the ball is always with somebody, in some third of the pitch."""

from random import Random

from rtff_feed_ingest.providers.timeline import Deed, Timeline, When
from rtff_feed_ingest.simulator import odds
from rtff_feed_ingest.simulator.clubs import Club, Performer
from rtff_feed_ingest.simulator.odds import FINAL_THIRD, MIDDLE, OWN_THIRD
from rtff_shared.match_log import ActionName, Recording, Sheet

HALF = 45 * 60
FEWEST_ON_PITCH = 9


class Simulation:
    def __init__(self, dice: Random, sheet: Sheet, home: Club, away: Club) -> None:
        self.dice = dice
        self.timeline = Timeline(sheet)
        self.clubs = (home, away)
        self.attack, self.defence = home, away
        self.carrier = home.keeper
        self.third = MIDDLE
        self.period, self.second = 1, 0
        self.changes_due = {club: self._plan_changes() for club in self.clubs}

    def play(self) -> Recording:
        for period, kicks_off in enumerate(self.dice.sample(self.clubs, 2), start=1):
            self.period, self.second = period, 0
            whistle = HALF + self.dice.randint(60 * period, 200 * period)
            self._restart(kicks_off, MIDDLE, 0, 0)
            while self.second < whistle:
                self._move()
            self.timeline.play_until(self._now)
        return self.timeline.recording()

    def _move(self) -> None:
        passing, *others = odds.MOVE_ODDS[self.third]
        edge = (self.attack.strength / self.defence.strength) ** 0.8
        move = self.dice.choices(odds.MOVES, (passing * edge, *others))[0]
        self._wait(2, 5 if self.third == OWN_THIRD else 4)
        getattr(self, f"_{move}")()

    def _pass(self) -> None:
        self._act(self.carrier, "pass")
        roll = self.dice.random()
        self.third += (roll < odds.FORWARD[self.third]) - (roll > 1 - odds.BACKWARD[self.third])
        self.carrier = self.attack.somebody(self.dice, odds.RECEIVERS[self.third], but=self.carrier)

    def _stray_pass(self) -> None:
        if self._chance(odds.INTERCEPTED):
            winner = self._challenger()
            self._act(winner, "interception")
            self._turn_over(winner)
        elif self._chance(0.36):
            self._restart(self.defence, FINAL_THIRD - self.third, 8, 22)
        else:
            self._turn_over(self._challenger())

    def _tackle(self) -> None:
        tackler = self._challenger()
        self._act(tackler, "tackle", "duel_won")
        self._act(self.carrier, "duel_lost")
        self._turn_over(tackler)

    def _dribble(self) -> None:
        self._act(self.carrier, "dribble", "duel_won")
        self._act(self._challenger(), "dribbled_past", "duel_lost")
        self.third = min(self.third + 1, FINAL_THIRD)

    def _header(self) -> None:
        self.third = min(self.third + 1, FINAL_THIRD)
        ours = self.attack.somebody(self.dice, odds.RECEIVERS[self.third], but=self.carrier)
        theirs = self._challenger()
        winner, loser = (ours, theirs) if self._chance(0.42) else (theirs, ours)
        self._act(winner, "duel_won")
        self._act(loser, "duel_lost")
        self.carrier = ours
        if winner is theirs:
            self._turn_over(theirs)

    def _through_ball(self) -> None:
        self._act(self.attack.somebody(self.dice, odds.SHOOTERS, but=self.carrier), "offside")
        self._restart(self.defence, OWN_THIRD, 12, 28)

    def _foul(self) -> None:
        offender = self._challenger()
        penalty = self.third == FINAL_THIRD and self._chance(odds.IN_THE_BOX)
        deed = self._act(offender, "foul")
        if penalty:
            deed.actions.append("penalty_conceded")
        if not self._chance(odds.HANDBALL):
            deed.actions.append("duel_lost")
            self._act(self.carrier, "fouled", "duel_won")
        self._punish(offender, deed)
        if penalty:
            self._penalty()
        else:
            self._restart(self.attack, self.third, 14, 38)

    def _punish(self, offender: Performer, foul: Deed) -> None:
        may_go = len(self.defence.on_pitch) > FEWEST_ON_PITCH
        if may_go and self._chance(odds.SECOND_YELLOW if offender.booked else odds.RED):
            foul.actions.append("yellow_card" if offender.booked else "red_card")
            self.defence.on_pitch.remove(offender)
        elif not offender.booked and self._chance(odds.YELLOW):
            foul.actions.append("yellow_card")
            offender.booked = True

    def _penalty(self) -> None:
        self._wait(60, 110)
        taker = self.attack.somebody(self.dice, odds.SHOOTERS)
        outcome = self.dice.choices(odds.PENALTIES, odds.PENALTY_ODDS)[0]
        if outcome == "goal":
            self._act(taker, "goal", "shot_on_target")
            self._restart(self.defence, MIDDLE, 50, 75)
            return
        self._act(taker, "penalty_missed", "shot_on_target" if outcome == "saved" else "shot_off_target")
        if outcome == "saved":
            self._act(self.defence.keeper, "penalty_saved", "save")
        self._keepers_ball(10, 25)

    def _shot(self) -> None:
        outcome = self.dice.choices(odds.SHOTS, odds.SHOT_ODDS)[0]
        if outcome == "own_goal":
            self._act(self._challenger(), "own_goal")
            self._restart(self.defence, MIDDLE, 50, 75)
            return
        shooter, set_up = self.carrier, None
        if self._chance(odds.SET_UP):
            set_up = self._act(self.carrier, "key_pass", "pass")
            shooter = self.attack.somebody(self.dice, odds.SHOOTERS, but=self.carrier)
            self._wait(1, 3)
        if outcome == "goal":
            self._goal(shooter, set_up)
        elif outcome == "wide":
            self._act(shooter, "shot_off_target")
            self._keepers_ball(18, 35)
        elif outcome == "saved":
            self._act(shooter, "shot_on_target")
            self._wait(1, 1)
            self._act(self.defence.keeper, "save")
            self._corner_or_keepers_ball()
        else:
            self._act(self._challenger(), "block")
            self._corner_or_keepers_ball()

    def _goal(self, scorer: Performer, set_up: Deed | None) -> None:
        if set_up:
            set_up.actions.append("assist")
        goal = self._act(scorer, "goal", "shot_on_target")
        if self._chance(odds.CHALKED_OFF):
            self._wait(60, 130)
            self.timeline.chalk_off(self._now, goal, set_up)
            self._keepers_ball(10, 20)
        else:
            self._restart(self.defence, MIDDLE, 50, 75)

    def _corner_or_keepers_ball(self) -> None:
        if self._chance(0.45):
            self._restart(self.attack, FINAL_THIRD, 20, 35)
        else:
            self._keepers_ball(5, 14)

    def _keepers_ball(self, shortest: int, longest: int) -> None:
        self._restart(self.defence, OWN_THIRD, shortest, longest)
        self.carrier = self.attack.keeper

    def _turn_over(self, winner: Performer) -> None:
        self.attack, self.defence = self.defence, self.attack
        self.carrier, self.third = winner, FINAL_THIRD - self.third

    def _restart(self, club: Club, third: int, shortest: int, longest: int) -> None:
        """The ball is dead for a while, which is when substitutes come on."""
        self._wait(shortest, longest)
        for each, due in self.changes_due.items():
            while due and due[0] <= self._now:
                due.pop(0)
                self._change(each)
        if club is not self.attack:
            self.attack, self.defence = self.defence, self.attack
        self.third = third
        self.carrier = club.somebody(self.dice, odds.RECEIVERS[third])

    def _plan_changes(self) -> list[When]:
        windows = [When(2, self.dice.randint(10 * 60, 43 * 60)) for _ in range(3)]
        if self._chance(0.25):
            windows[0] = When(2, 0) if self._chance(0.7) else When(1, self.dice.randint(600, HALF))
        return sorted(windows + self.dice.sample(windows, self.dice.randint(0, 2)))

    def _change(self, club: Club) -> None:
        starters = [each for each in club.on_pitch if each.footballer.starter]
        off = self.dice.choices(starters, [odds.REPLACED[each.footballer.position] for each in starters])[0]
        self.timeline.substitute(self._now, off.id, club.substitute(self.dice, off).id)

    def _challenger(self) -> Performer:
        return self.defence.somebody(self.dice, odds.CHALLENGERS[self.third])

    def _act(self, who: Performer, *actions: ActionName) -> Deed:
        return self.timeline.act(self._now, who.id, *actions)

    def _wait(self, shortest: int, longest: int) -> None:
        self.second += self.dice.randint(shortest, longest)

    def _chance(self, probability: float) -> bool:
        return self.dice.random() < probability

    @property
    def _now(self) -> When:
        return When(self.period, self.second)
