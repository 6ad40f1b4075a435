"""Wyscout: events in format v2 or v3, with the match record and the players' and teams' names."""

from collections.abc import Sequence

from rtff_feed_ingest.providers.interface import (
    Document,
    Provider,
    UnreadableMatch,
    caveats,
    choose_match,
    without_repeats,
)
from rtff_feed_ingest.providers.timeline import Timeline
from rtff_feed_ingest.providers.wyscout.actions import add_actions
from rtff_feed_ingest.providers.wyscout.catalogue import Catalogue, is_wyscout
from rtff_feed_ingest.providers.wyscout.events import read_events
from rtff_feed_ingest.providers.wyscout.line_ups import guess_match, team_sheet
from rtff_feed_ingest.providers.wyscout.minutes import add_missing_cards, add_missing_goals, add_substitutions
from rtff_shared.match_log import Recording

CREDIT = (
    "Data collected by Wyscout. The public collection is Pappalardo and Massucco (2019), "
    "Soccer match event dataset, CC BY 4.0; converted to RTFF's actions."
)


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    catalogue = Catalogue(document.content for document in documents)
    if not catalogue.events:
        raise UnreadableMatch("These are Wyscout's match or player records. The events file is missing.")
    match_id = choose_match({each: catalogue.title(each) for each in catalogue.events}, wanted)
    if not catalogue.players:
        raise UnreadableMatch("These Wyscout events name nobody. The players file is missing.")
    events = read_events(without_repeats(catalogue.events[match_id], lambda each: each.get("id")))
    match = recorded = catalogue.match(match_id)
    if match is None:
        match = guess_match(events, catalogue)
        caveats.warning(
            "Wyscout's record of match %s is missing, so the starters, the substitutions and the home side "
            "are guessed from the events. Add the match record to have them exactly.",
            match_id,
        )
    timeline = Timeline(team_sheet(match_id, match, catalogue))
    for event in events:
        timeline.play_until(event.when)
    add_missing_cards(timeline, match, events)
    add_actions(timeline, events)
    add_missing_goals(timeline, match, events)
    add_substitutions(timeline, match, events)
    if recorded:
        sides = sorted(recorded.teams_data.values(), key=lambda each: each.side != "home")
        timeline.check_score("Wyscout", *(each.goals for each in sides))
    return timeline.recording()


provider = Provider("Wyscout", lambda document: is_wyscout(document.content), read, CREDIT)
