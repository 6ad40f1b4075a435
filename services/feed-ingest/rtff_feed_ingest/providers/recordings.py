"""Our own recordings, and the match inside a game record."""

from collections.abc import Sequence
from typing import Any

import msgspec

from rtff_feed_ingest import events, sheets
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.providers.interface import Document, Provider, UnreadableMatch, choose_match, has_keys
from rtff_shared.match_log import Recording

GAME_ENTRIES = ("draft_locked", "cards_dealt", "card_played", "manager_sub")
ENDINGS = ("full_time", "abandoned")


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    matches = {each.match.id: each for each in (_recording(document.content) for document in documents)}
    titles = {id: f"{each.match.home.name} v {each.match.away.name}" for id, each in matches.items()}
    recording = matches[choose_match(titles, wanted)]
    _check(recording)
    return recording


def _recording(record: dict[str, Any]) -> Recording:
    log = [each for each in record["log"] if not (has_keys(each, "type") and each["type"] in GAME_ENTRIES)]
    log = [each for _, each in events.without_repeats(log)]
    # The rules ignore whatever follows the end.
    ends = (index for index, each in enumerate(log, 1) if has_keys(each, "type") and each["type"] in ENDINGS)
    recording = msgspec.convert({**record, "log": log[: next(ends, None)]}, Recording)
    # Text that cannot be written out again, such as half a surrogate pair, is refused here.
    return msgspec.json.decode(msgspec.json.encode(recording), type=Recording)


def _check(recording: Recording) -> None:
    if not recording.log:
        raise UnreadableMatch("The record holds no events of play.")
    sheets.check(recording.match)
    events.advanced(Progress.at_kick_off(recording.match), recording.match, recording.log)


provider = Provider("RTFF record", lambda document: has_keys(document.content, "match", "log"), read)
