"""The parts of rounds, put together."""

from rtff_lobby.rounds import api, starting, store, teams
from rtff_lobby.rounds.live_totals import TotalsListener
from rtff_shared.worker import Timer

ROUTES = api.blp
TIMERS = [Timer(store.TIMER, 2, starting.attend_to_next_round), Timer(teams.TIMER, 600, teams.add_rounds)]
TASKS = TotalsListener().tasks
