"""The collections of real matches that anybody may download: what is in them, and on what terms."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from rtff_feed_ingest.providers import statsbomb, wyscout
from rtff_feed_ingest.providers.downloads import DownloadFailed, Downloads
from rtff_feed_ingest.providers.registry import MISSHAPEN
from rtff_feed_ingest.providers.sheets import tidy
from rtff_feed_ingest.providers.wyscout.catalogue import Catalogue
from rtff_feed_ingest.providers.wyscout.line_ups import COMPETITIONS
from rtff_feed_ingest.search import finds


@dataclass(frozen=True)
class Entry:
    id: int
    date: str
    competition: str
    title: str
    """Without the score, which would spoil a replay."""
    record: Any

    @property
    def line(self) -> str:
        return f"{self.id:>8}  {tidy(self.date)}  {tidy(self.title)}  ({tidy(self.competition)})"

    def mentions(self, words: str) -> bool:
        return finds(words, self.line)


@dataclass(frozen=True)
class Collection:
    name: str
    base_url: str
    terms: str
    credit: str
    _entries: Callable[[Downloads], Iterator[Entry]]
    _files: Callable[[Downloads, Entry], dict[str, Any]]

    def entries(self, downloads: Downloads, wanted: Iterable[int] = ()) -> list[Entry]:
        """All of them; or, since a list can be dozens of downloads, as many as hold the ids `wanted`."""
        found, missing = [], set(wanted)
        try:
            for entry in self._entries(downloads):
                found.append(entry)
                if missing == {entry.id}:
                    break
                missing.discard(entry.id)
            return sorted(found, key=lambda each: (each.competition, each.date, each.id))
        except MISSHAPEN as error:
            raise DownloadFailed(f"The {self.name} list of matches is not as expected: {error!r}.") from error

    def save(self, downloads: Downloads, entry: Entry, into: Path) -> Path:
        """Writes a folder that holds all of one match and nothing else."""
        try:
            files = {name: msgspec.json.encode(each) for name, each in self._files(downloads, entry).items()}
        except MISSHAPEN as error:
            raise DownloadFailed(f"The files of match {entry.id} are not as expected: {error!r}.") from error
        folder = into / f"{self.name}-{entry.id}"
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
        (folder / "TERMS.txt").write_text(f"{self.credit}\n{self.terms}\n", encoding="utf-8")
        return folder


def _wyscout_entries(downloads: Downloads) -> Iterator[Entry]:
    catalogue = Catalogue(downloads.contents("raw_data/matches.zip"))
    for id, match in catalogue.matches.items():
        competition = COMPETITIONS.get(match["competitionId"], "")
        yield Entry(int(id), match["dateutc"][:10], competition, catalogue.title(id), match)


def _wyscout_files(downloads: Downloads, entry: Entry) -> dict[str, Any]:
    return {
        "events.json": downloads.contents(f"processed-v2/files/{entry.id}.json")[0],
        "match.json": entry.record,
        "players.json": downloads.contents("raw_data/players.json")[0],
    }


def _statsbomb_entries(downloads: Downloads) -> Iterator[Entry]:
    for season in downloads.contents("data/competitions.json")[0]:
        competition = f"{season['competition_name']} {season['season_name']}"
        path = f"data/matches/{int(season['competition_id'])}/{int(season['season_id'])}.json"
        for match in downloads.contents(path)[0]:
            title = f"{match['home_team']['home_team_name']} v {match['away_team']['away_team_name']}"
            yield Entry(int(match["match_id"]), match["match_date"][:10], competition, title, match)


def _statsbomb_files(downloads: Downloads, entry: Entry) -> dict[str, Any]:
    return {
        "events.json": downloads.contents(f"data/events/{entry.id}.json")[0],
        "lineups.json": downloads.contents(f"data/lineups/{entry.id}.json")[0],
        "match.json": entry.record,
    }


COLLECTIONS = {
    "wyscout": Collection(
        "wyscout",
        "https://raw.githubusercontent.com/koenvo/wyscout-soccer-match-event-dataset/main",
        "CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/): any use, with credit. "
        "The data set is at https://doi.org/10.6084/m9.figshare.c.4415000.",
        wyscout.CREDIT,
        _wyscout_entries,
        _wyscout_files,
    ),
    "statsbomb": Collection(
        "statsbomb",
        "https://raw.githubusercontent.com/statsbomb/open-data/master",
        "StatsBomb's user agreement (LICENSE.pdf in https://github.com/statsbomb/open-data) applies: "
        "no commercial use, no passing the data on, and StatsBomb's name and logo on anything "
        "published. Read it before you offer a match to other people.",
        statsbomb.CREDIT,
        _statsbomb_entries,
        _statsbomb_files,
    ),
}
