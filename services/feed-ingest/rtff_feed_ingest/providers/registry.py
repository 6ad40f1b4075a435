"""The providers that are known, and the choice between them by what the files hold."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import msgspec

from rtff_feed_ingest import sheets
from rtff_feed_ingest.providers.files import FoundDocuments
from rtff_feed_ingest.providers.interface import Document, Provider, UnreadableMatch, caveats
from rtff_feed_ingest.providers.snapshots import LiveProvider
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE
from rtff_shared.match_log import FullTime, PeriodStarted, Recording
from rtff_shared.problems import Problem

# Each has a `provider`, and a `live` if its matches can be followed.
# They are imported when needed, so that they may import this package.
PROVIDER_MODULES = (
    "rtff_feed_ingest.providers.recordings",
    "rtff_feed_ingest.providers.wyscout",
    "rtff_feed_ingest.providers.statsbomb",
    "rtff_feed_ingest.providers.opta",
    "rtff_feed_ingest.providers.stats_perform",
    "rtff_feed_ingest.providers.api_football",
    "rtff_feed_ingest.providers.sportmonks",
)
MOST_NAMED = 5
# What a reader raises on meeting a value of a kind that the format never has there.
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


def providers() -> list[Provider]:
    return [import_module(name).provider for name in PROVIDER_MODULES]


def live_providers() -> list[LiveProvider]:
    return [module.live for module in map(import_module, PROVIDER_MODULES) if hasattr(module, "live")]


def convert(paths: Iterable[str | Path], match: str | None = None) -> Recording:
    """Reads one match from files, folders or archives. Raises `UnreadableMatch`, naming the cause."""
    return convert_with_credit(paths, match)[0]


def convert_with_credit(paths: Iterable[str | Path], match: str | None = None) -> tuple[Recording, str]:
    files = FoundDocuments(map(Path, paths))
    provider, documents = _recognise(files)
    try:
        recording = provider.read(documents, match)
        sheets.check(recording.match)
    except UnreadableMatch as error:
        error.args = ("\n".join([str(error), *_passed_over(files)]),)
        raise
    except Problem as problem:
        raise UnreadableMatch(f"{_names(documents)}: {problem.detail}") from problem
    except (msgspec.ValidationError, *MISSHAPEN) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise UnreadableMatch(f"{_names(documents)}: not valid {provider.name} data: {cause:.200}") from error
    _mention_short_line_ups(recording)
    _mention_early_whistle(recording)
    return recording, provider.credit


def _recognise(files: FoundDocuments) -> tuple[Provider, list[Document]]:
    known = providers()
    found: dict[Provider, list[Document]] = {}
    for document in files.documents:
        provider = next((each for each in known if each.recognises(document)), None)
        if provider:
            found.setdefault(provider, []).append(document)
        else:
            files.passed_over.append(f"{document.name}: unknown format")
    if not found:
        formats = ", ".join(each.name for each in known)
        causes = _passed_over(files) or ["There are no files there."]
        raise UnreadableMatch("\n".join([f"No match was recognised. Known formats: {formats}.", *causes]))
    if len(found) > 1:
        mixture = "; ".join(f"{each.name} ({_names(documents)})" for each, documents in found.items())
        raise UnreadableMatch(
            f"The files are from more than one provider: {mixture}. Name one match's files."
        )
    return found.popitem()


def _passed_over(files: FoundDocuments) -> list[str]:
    return [f"Passed over {each}." for each in files.passed_over[:MOST_NAMED]]


def _names(documents: list[Document]) -> str:
    names = ", ".join(each.name for each in documents[:MOST_NAMED])
    return names + (" and others" if len(documents) > MOST_NAMED else "")


def _mention_short_line_ups(recording: Recording) -> None:
    for team in (recording.match.home, recording.match.away):
        if (starters := sum(each.starter for each in team.footballers)) < sheets.STARTERS:
            caveats.warning("The line-up of %r has only %d starters.", team.name, starters)


def _mention_early_whistle(recording: Recording) -> None:
    starts = [each for each in recording.log if isinstance(each, PeriodStarted)]
    if starts and isinstance(recording.log[-1], FullTime):
        minute = FIRST_MINUTE[starts[-1].period] + (recording.log[-1].at - starts[-1].at) // 60
        if minute < LAST_MINUTE[starts[-1].period] - 3 and starts[-1].period <= 2:
            caveats.warning(
                "The events stop after %d minutes: the files may hold only part of the match.", minute
            )
