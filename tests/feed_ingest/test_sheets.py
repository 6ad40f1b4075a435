"""A pushed sheet that is corrected."""

import copy

from tests.feed_ingest.feeds import await_game
from tests.web.games import Table


def test_a_corrected_name_and_position_and_swapped_sides_reach_the_game(api, operator, match):
    table = Table(api, match.id, "Ann").start().draft(["h9", "h10"])
    match.kick_off()
    match.does("h9", "goal")
    corrected = copy.deepcopy(match.sheet)
    corrected["home"]["footballers"][8] |= {"name": "Müller", "position": "DF"}
    corrected["home"], corrected["away"] = corrected["away"], corrected["home"]
    operator.post("/v1/matches", corrected)

    view = api.get(f"/v1/matches/{match.id}")
    assert (view["home"]["goals"], view["away"]["goals"], view["coverage"]) == (0, 1, None)
    assert [view["sheet"][side] for side in ("home", "away")] == [corrected["home"], corrected["away"]]
    await_game(table, lambda game: game["sheet"] == view["sheet"])
