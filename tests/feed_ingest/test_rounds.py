"""A replay that a club's round has chosen."""

import time
from contextlib import closing

from rtff_feed_ingest import replays
from rtff_shared.messages.games import DraftLocked, GameOpened, MatchesChosen
from tests.support.lone_service import LoneService


def test_it_waits_for_the_round_and_kicks_off_with_the_last_of_its_drafts(quiet_database):
    with closing(LoneService(quiet_database, "feed")) as feed:
        chosen, forsaken = (feed.do(lambda db: replays.create(db, None, speed=1)).id for _ in range(2))

        def state(match_id):
            feed.run_timer("retention")
            query = (
                "SELECT status, origin IS NOT NULL FROM matches JOIN replays ON match_id = id WHERE id = %s"
            )
            return tuple(feed.sql(query, match_id)[0])

        feed.deliver(MatchesChosen("round/1", (chosen,), time.time()))
        feed.sql("UPDATE matches SET updated_at = now() - interval '20 days'")
        assert (state(chosen), state(forsaken)) == (("scheduled", False), ("abandoned", False))

        first, second = (DraftLocked(code, chosen, {}, time.time(), tables=2) for code in ("A", "B"))
        feed.deliver(GameOpened("A", "A", chosen, (), (), "", 60), first, first)
        assert state(chosen) == ("scheduled", False)
        feed.deliver(second)
        assert state(chosen) == ("scheduled", True)
