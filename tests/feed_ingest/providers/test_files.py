"""Files as people save them give the same match, and bad files a message that names the cause."""

import gzip
import json
import re
import zipfile

import pytest

from rtff_feed_ingest.providers import UnreadableMatch, convert
from rtff_feed_ingest.providers.files import MOST_BYTES
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.formats import FORMATS

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: f"\n{text}\n".replace("\n", "\r\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}
LAUGHS = b'<!DOCTYPE a [<!ENTITY b "ha"><!ENTITY c "&b;&b;">]><Games><Game id="&c;"/></Games>'
OUTSIDE = b'<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]><Games><Game>&b;</Game></Games>'


@pytest.mark.parametrize("provider", FORMATS)
def test_encoding_packing_and_names_change_nothing(tmp_path, provider):
    plain = invented.write(tmp_path / "plain", FORMATS[provider]())
    expected = convert([plain])
    for how, save in SAVINGS.items():
        folder = tmp_path / how
        folder.mkdir()
        (folder / "notes.txt").write_text("Saved on Saturday.")
        for number, file in enumerate(plain.iterdir()):
            (folder / f"Download ({number}).TXT").write_bytes(save(file.read_text(encoding="utf-8")))
        assert convert([folder]) == expected, how
    with zipfile.ZipFile(tmp_path / "match.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in plain.iterdir():
            archive.write(file, f"match/{file.name}")
    assert convert([tmp_path / "match.zip"]) == expected
    assert convert(sorted(plain.iterdir(), reverse=True)) == expected


@pytest.mark.parametrize("provider", FORMATS)
def test_a_truncated_file_is_called_that(tmp_path, provider):
    file = max(invented.write(tmp_path, FORMATS[provider]()).iterdir(), key=lambda each: each.stat().st_size)
    whole = file.read_bytes()
    for data in (*(whole[:length] for length in range(500, 700, 7)), gzip.compress(whole)[:200]):
        file.write_bytes(data)
        with pytest.raises(UnreadableMatch, match=f"{file.name}: .*truncated"):
            convert([tmp_path])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"minute,player\n1,2", "neither JSON nor XML"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        (b'{"hello": 1}', "unknown format"),
        (b'{"a": NaN}', "NaN"),
        (b'{"a": 1e400}', "infinite"),
        (b"[" * 100_000, "nested too deeply; the limit is 32"),
        (b"<a>" * 100_000, "nested too deeply; the limit is 32"),
        (LAUGHS, "declares entities"),
        (OUTSIDE, "declares entities"),
        (LAUGHS.decode().encode("utf-16"), "declares entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, message):
    (tmp_path / "match").write_bytes(data)
    with pytest.raises(UnreadableMatch, match=message):
        convert([tmp_path / "match"])


def test_the_size_limit_holds_packed_or_not(tmp_path):
    with (tmp_path / "plain").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    (tmp_path / "packed").write_bytes(gzip.compress(b"[" + b" " * MOST_BYTES, 1))
    for name in ("plain", "packed"):
        with pytest.raises(UnreadableMatch, match="too large; the limit is 50 MB"):
            convert([tmp_path / name])


def test_a_missing_path_and_mixed_providers_are_named(tmp_path):
    with pytest.raises(UnreadableMatch, match="nowhere: cannot be read"):
        convert([tmp_path / "nowhere"])
    with pytest.raises(UnreadableMatch, match="more than one provider"):
        convert([invented.write(tmp_path, invented.opta() | invented.wyscout())])


def test_text_that_cannot_be_stored_or_shown_is_taken_out_of_names(tmp_path):
    files = FORMATS["sportmonks"]()
    files["fixture.json"]["data"]["lineups"][0]["player_name"] = "A\x00\x1b[2J\ud800\nB"
    (tmp_path / "reply").write_text(json.dumps(files["fixture.json"]))
    assert convert([tmp_path]).match.home.footballers[0].name == "A[2J B"


def test_a_message_quotes_nothing_that_a_terminal_would_obey(read):
    files = invented.wyscout() | {"more.json": json.dumps(invented.wyscout("\x1b[2J\ud800")["events.json"])}
    with pytest.raises(UnreadableMatch, match=re.escape("?[2J?")):
        read(files)


@pytest.mark.parametrize("provider", [each for each in FORMATS if each != "opta"])
def test_whole_numbers_may_have_a_point(read, provider):
    files = FORMATS[provider]()
    pointed = {name: json.loads(json.dumps(each), parse_int=float) for name, each in files.items()}
    assert read(pointed) == read(files)


def test_wyscout_reads_a_label_and_a_role_that_an_editor_has_changed(read):
    files = invented.wyscout()
    files["match.json"]["label"] = "Harbour\u00a0– Moor, 2 – 1"
    files["players.json"][0]["role"]["code2"] = " gk "
    assert read(files) == read(invented.wyscout())
