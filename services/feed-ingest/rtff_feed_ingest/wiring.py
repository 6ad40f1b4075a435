"""The one place where this service's parts are put together."""

from pathlib import Path

from rtff_feed_ingest import api, heartbeats, monitoring, pulse, replays, retention
from rtff_feed_ingest.console import api as console
from rtff_feed_ingest.following import poller
from rtff_feed_ingest.handlers import HANDLERS
from rtff_feed_ingest.own_matches import api as own_matches
from rtff_feed_ingest.own_matches.clock import CLOCK_TIMER, run_clocks
from rtff_feed_ingest.own_matches.handlers import HANDLERS as OWN_MATCH_HANDLERS
from rtff_feed_ingest.own_matches.personal_data import OWN_MATCHES
from rtff_shared.outages import WhileInReach
from rtff_shared.service import Service
from rtff_shared.worker import Timer

service = Service(
    name="feed",
    migrations=Path(__file__).parent / "migrations",
    routes=[api.blp, own_matches.blp, console.blp],
    handlers={**HANDLERS, **OWN_MATCH_HANDLERS},
    timers=[
        Timer(replays.SIMULATED_TIMER, 5, replays.keep_simulated_match),
        Timer(replays.REPLAY_TIMER, 1, WhileInReach(replays.Player())),
        Timer(heartbeats.HEARTBEAT_TIMER, heartbeats.HEARTBEAT_SECONDS, heartbeats.beat),
        Timer("pulse", pulse.PULSE_SECONDS, pulse.send),
        Timer(CLOCK_TIMER, 1, run_clocks),
        Timer("retention", 3600, retention.sweep),
        *poller.timers(),
    ],
    personal_data=[OWN_MATCHES],
    give_back=replays.give_back,
    figures=monitoring.figures,
)
