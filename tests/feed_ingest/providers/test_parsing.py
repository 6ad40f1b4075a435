"""Bytes become the text that was saved, however little of it there is to go by."""

import json

import pytest

from rtff_feed_ingest.providers import UnreadableMatch
from rtff_feed_ingest.providers.parsing import parse, why_not_data

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
WESTERN = ["", "é", "Ã", "Müller", "N’Golo Kanté", "Šeško – €", "ÉÈ°±²"]
OTHERS = ["Đorđević", "손흥민", "Иван", "محمد صلاح", "😀"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_one_name_or_thousands_read_as_they_were_written(encoding):
    names = WESTERN + OTHERS * (encoding in UNICODE)
    contents = [[], {}, *([name] * 500 for name in names), *([[[1, 2]] * 3000, name] for name in names)]
    for content in contents:
        for ending in ("", "\n"):
            data = (json.dumps(content, ensure_ascii=False) + ending).encode(encoding)
            assert why_not_data(data[:4095]) is None
            assert parse("file", data) == content


def test_windows_1252_is_read_even_where_it_would_be_as_good_utf_16():
    assert parse("file", '["©aG¢"]'.encode("cp1252")) == ["©aG¢"]


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-1", "latin-1", "Müller"),
        ("ISO-8859-1", "utf-8", "Müller"),
        ("UTF-8", "cp1252", "Müller"),
        ("UTF-8", "utf-16", "Müller"),
        ("ISO-8859-2", "iso-8859-2", "Đorđević"),
        ("windows-1251", "cp1251", "Иван"),
    ],
)
def test_xml_is_read_in_the_code_page_that_it_declares_unless_it_was_saved_again(declared, saved, name):
    text = f'<?xml version="1.0" encoding="{declared}"?><Player name="{name}"/>'
    assert parse("file", text.encode(saved)).get("name") == name


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_file_cut_inside_a_character_is_called_truncated(encoding):
    with pytest.raises(UnreadableMatch, match="truncated"):
        parse("file", '{"name": "Kanté'.encode(encoding)[:-1])
