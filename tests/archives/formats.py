"""The invented match in every format that can be converted."""

from tests.archives import invented
from tests.following.captures import ApiFootball, Sportmonks

FORMATS = {
    "wyscout": invented.wyscout,
    "statsbomb": invented.statsbomb,
    "opta": invented.opta,
    "stats-perform": invented.stats_perform,
    "api-football": lambda: {"fixture.json": ApiFootball.invented().reply()},
    "sportmonks": lambda: {"fixture.json": Sportmonks.invented().reply()},
}
