"""The invented match in every format that can be converted."""

from tests.feed_ingest.following.captures import ApiFootball, Sportmonks
from tests.feed_ingest.providers import invented

FORMATS = {
    "wyscout": invented.wyscout,
    "statsbomb": invented.statsbomb,
    "opta": invented.opta,
    "stats-perform": invented.stats_perform,
    "api-football": lambda: {"fixture.json": ApiFootball.invented().reply()},
    "sportmonks": lambda: {"fixture.json": Sportmonks.invented().reply()},
}
