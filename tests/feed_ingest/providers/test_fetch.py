"""`rtff feed fetch`, against a mirror of both collections on loopback."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from rtff_cli.commands.feed import command
from rtff_feed_ingest.providers import convert
from rtff_feed_ingest.providers.files import MOST_BYTES
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.checks import big_moments

EVENTS = "/wyscout/processed-v2/files/7.json"


def collections():
    wyscout, statsbomb = invented.wyscout(), invented.statsbomb()
    other = wyscout["match.json"] | {"wyId": 8, "label": r"M\u00e1laga - Moor, 0 - 5", "competitionId": 795}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("matches_England.json", json.dumps([wyscout["match.json"]]))
        archive.writestr("matches_Spain.json", json.dumps([other]))
    cup = {"competition_id": 1, "competition_name": "Cup"}
    documents = {
        "/wyscout/raw_data/players.json": wyscout["players.json"],
        EVENTS: wyscout["events.json"],
        "/statsbomb/data/competitions.json": [
            cup | {"season_id": each, "season_name": f"203{each}"} for each in (0, 1)
        ],
        "/statsbomb/data/matches/1/0.json": [statsbomb["match.json"]],
        "/statsbomb/data/matches/1/1.json": [statsbomb["match.json"] | {"match_id": 8}],
        "/statsbomb/data/events/7.json": statsbomb["events.json"],
        "/statsbomb/data/lineups/7.json": statsbomb["lineups.json"],
    }
    files = {path: json.dumps(each).encode() for path, each in documents.items()}
    return files | {"/wyscout/raw_data/matches.zip": packed.getvalue()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        data = self.server.files.get(self.path)
        self.send_response(404 if data is None else 200)
        self.send_header("Content-Length", self.server.lengths.get(self.path, len(data or b"")))
        self.end_headers()
        self.wfile.write(data or b"")

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.lengths, server.asked = collections(), {}, []
        for name in ("wyscout", "statsbomb"):
            monkeypatch.setenv(f"RTFF_{name.upper()}_URL", f"http://127.0.0.1:{server.server_port}/{name}")
        monkeypatch.setenv("RTFF_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def fetch(*arguments, expect=0):
    done = CliRunner().invoke(command, ["fetch", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == expect, done.output
    return done


def test_by_itself_it_gives_both_collections_terms_and_downloads_nothing(mirror):
    said = fetch().stdout
    for words in ("Pappalardo and Massucco", "CC BY 4.0", "Data source: StatsBomb", "no commercial use"):
        assert words in said
    assert mirror.asked == []


def test_a_list_gives_no_score_and_can_be_searched_without_accents():
    assert fetch("wyscout").stdout.splitlines() == [
        "       8  2030-05-04  Málaga v Moor  (La Liga)",
        "       7  2030-05-04  Harbour v Moor  (Premier League)",
    ]
    assert fetch("wyscout", "--search", "moor malaga").stdout.split()[0] == "8"
    assert (
        fetch("statsbomb", "--search", "2031").stdout == "       8  2030-05-04  Harbour v Moor  (Cup 2031)\n"
    )
    assert "None of the 2 matches" in fetch("wyscout", "--search", "Leeds", expect=1).stderr


@pytest.mark.parametrize(("name", "terms"), [("wyscout", "CC BY 4.0"), ("statsbomb", "no commercial use")])
def test_a_match_comes_once_with_its_terms_as_a_folder_that_converts(mirror, tmp_path, name, terms):
    done = fetch(name, 7)
    folder = Path(done.stdout.strip())
    recording = convert([folder])
    assert (recording.match.id, sorted(big_moments(recording))) == (f"{name}-7", sorted(invented.BIG_MOMENTS))
    assert terms in done.stderr
    assert terms in (folder / "TERMS.txt").read_text()
    asked = list(mirror.asked)
    assert done.stderr.count("Downloading") == len(asked)
    assert "/statsbomb/data/matches/1/1.json" not in asked

    assert fetch(name, 7, "--into", tmp_path).stdout.strip() == str(tmp_path / f"{name}-7")
    assert mirror.asked == asked
    fetch(name, 7, "--refresh")
    assert mirror.asked == asked * 2


@pytest.mark.parametrize(
    ("data", "length", "message"),
    [
        (None, 0, "answered 404"),
        (b'{"events": [', 900, "broke off after 12 of 900 bytes"),
        (b'{"events": [', 12, "truncated"),
        (b"<!DOCTYPE html>", 15, "web page"),
        (b"{}", MOST_BYTES + 1, "too large; the limit is 50 MB"),
    ],
)
def test_a_bad_download_is_explained_and_not_kept(mirror, data, length, message):
    mirror.files[EVENTS], mirror.lengths[EVENTS] = data, length
    last_line = fetch("wyscout", 7, expect=1).stderr.splitlines()[-1]
    assert EVENTS in last_line
    assert message in last_line

    mirror.files, mirror.lengths = collections(), {}
    assert convert([fetch("wyscout", 7).stdout.strip()]).match.id == "wyscout-7"


def test_a_damaged_cache_is_downloaded_again(mirror, tmp_path):
    fetch("wyscout", 7)
    next(tmp_path.rglob("7.json")).write_text("{")
    fetch("wyscout", 7)
    assert mirror.asked.count(EVENTS) == 2


def test_an_unknown_match_and_a_strange_list_are_explained(mirror):
    assert "no match 9 in wyscout" in fetch("wyscout", 7, 9, expect=1).stderr
    mirror.files["/statsbomb/data/competitions.json"] = b'[{"competition_id": 1}]'
    assert "not as expected" in fetch("statsbomb", expect=1).stderr
