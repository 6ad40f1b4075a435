"""What feed-ingest forgets, and when."""

import time
from types import SimpleNamespace

import pytest

from rtff_feed_ingest import matches, recordings, replays, retention, store
from rtff_feed_ingest.own_matches import making
from rtff_feed_ingest.simulator import simulate
from rtff_shared.database import Database
from rtff_shared.match_log import PeriodStarted, Suspended


@pytest.fixture
def feed(database):
    pool = Database(database.url("feed"), "feed", 3)
    with pool.connection() as db:
        yield SimpleNamespace(db=db, database=pool, settings=SimpleNamespace(retention_days=90))
    pool.close()


def age(feed, days):
    feed.db.execute("UPDATE matches SET updated_at = updated_at - interval '1 day' * %s", (days,))
    retention.sweep(feed)
    return {row.source: row.status for row in feed.db.execute("SELECT source, status FROM matches")}


def count(feed, table):
    return feed.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_forsaken_matches_are_abandoned_and_old_ones_forgotten(feed):
    recording = simulate(1)
    recordings.offer(feed.db, recording, None)
    replays.keep_simulated_match(feed)
    replays.create(feed.db, None, speed=1)
    match, _ = matches.save(feed.db, recording.match, source=store.PUSHED)
    matches.append(feed.db, match, recording.log, complete_until=time.time())

    assert age(feed, 6) == {"simulated": "scheduled", "replay": "scheduled", "pushed": "finished"}
    assert age(feed, 2)["replay"] == "abandoned"
    assert count(feed, "recordings") == 3
    assert age(feed, 83) == {"simulated": "scheduled", "pushed": "finished"}
    assert count(feed, "recordings") == 2

    feed.settings.retention_days = 0
    assert "pushed" in age(feed, 2)
    feed.settings.retention_days = 90
    assert age(feed, 0) == {"simulated": "scheduled"}
    assert count(feed, "match_events") == 0


@pytest.mark.parametrize(("log", "days"), [([], 30), ([PeriodStarted("1", 0, 1), Suspended("2", 9)], 7)])
def test_a_forsaken_own_match_is_abandoned_then_forgotten_and_its_teams_outlive_it(feed, log, days):
    sheet = simulate(1).match
    making.create(feed.db, sheet, "maker")
    matches.append(feed.db, store.find(feed.db, sheet.id), log)

    assert age(feed, days - 1)["own"] != "abandoned"
    assert age(feed, 2) == {"own": "abandoned"}
    assert age(feed, 93) == {}
    assert (count(feed, "own_matches"), count(feed, "own_teams")) == (0, 2)
    feed.db.execute("UPDATE own_teams SET used_at = used_at - interval '401 days'")
    retention.sweep(feed)
    assert count(feed, "own_teams") == 0
