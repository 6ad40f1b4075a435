"""Our own recordings, and the match inside a game record."""

from collections.abc import Sequence
from typing import Any

import msgspec

from rtff_feed_ingest.providers.interface import Document, Provider, UnreadableMatch, choose_match, has_keys
from rtff_shared.match_log import Action, Recording, Substitution

GAME_ENTRIES = ("draft_locked", "cards_dealt", "card_played", "manager_sub")


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    matches = {each.match.id: each for each in (_recording(document.content) for document in documents)}
    titles = {id: f"{each.match.home.name} v {each.match.away.name}" for id, each in matches.items()}
    recording = matches[choose_match(titles, wanted)]
    _check(recording)
    return recording


def _recording(record: dict[str, Any]) -> Recording:
    log = [each for each in record["log"] if not (has_keys(each, "type") and each["type"] in GAME_ENTRIES)]
    recording = msgspec.convert({**record, "log": log}, Recording)
    # Text that cannot be written out again, such as half a surrogate pair, is refused here.
    return msgspec.json.decode(msgspec.json.encode(recording), type=Recording)


def _check(recording: Recording) -> None:
    known = {each.id for each in recording.match.footballers}
    at: float = 0
    for event in recording.log:
        if event.at < at:
            raise UnreadableMatch(f"Event {event.id} goes back in time, from {at} to {event.at}.")
        at = event.at
        named = {event.footballer} if isinstance(event, Action) else set()
        if isinstance(event, Substitution):
            named = {event.off, event.on}
        if named - known:
            raise UnreadableMatch(
                f"Event {event.id} names {min(named - known)}, who is not on the team sheet."
            )


provider = Provider("RTFF record", lambda document: has_keys(document.content, "match", "log"), read)
