"""Bytes to JSON or XML, in whichever encoding they were saved."""

import io
import json
import math
import re
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import errors as xml_errors

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from rtff_feed_ingest.providers.interface import UnreadableMatch

DEEPEST_NESTING = 32
BLANK = "\ufeff \t\r\n"
# `[` alone would also match Markdown and INI files.
LOOKS_LIKE_DATA = re.compile(r'[{<]|\[\s*([\[\]{"\d]|$)')
BEGINNING = re.compile(rf"[{BLANK}]*([{{\[<](?!\0)|$)")
UNICODE = ("utf_16", "utf_16_le", "utf_16_be", "utf_8")
WEB_PAGE = re.compile(r"<!doctype html|<html", re.IGNORECASE)
DECLARED_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]*encoding=["'](iso-8859-\d+|windows-125\d)["']""", re.IGNORECASE
)
XML_ENDED_EARLY = {
    xml_errors.codes[message]
    for message in (
        xml_errors.XML_ERROR_NO_ELEMENTS,
        xml_errors.XML_ERROR_UNCLOSED_TOKEN,
        xml_errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def why_not_data(head: bytes) -> str | None:
    """Judges a file by its first bytes, so that a video in a match's folder is never read."""
    if not head.strip(b"\0"):
        return "the file is empty"
    # The signs looked for are ASCII, which is the same in every encoding but for UTF-16's zeros.
    text = head.replace(b"\0", b"").decode("ascii", "ignore").lstrip(BLANK)
    if WEB_PAGE.match(text):
        return "it is a web page; save the raw file instead"
    if text.startswith("version https://git-lfs"):
        return "it is a Git LFS pointer, not the data"
    return None if not text or LOOKS_LIKE_DATA.match(text) else "it is neither JSON nor XML"


def parse(name: str, data: bytes) -> Any:
    text = _decode(name, data).lstrip(BLANK).rstrip(BLANK + "\0\x1a")
    if not text:
        raise UnreadableMatch(f"{name}: the file is blank.")
    return _xml(name, text) if text.startswith("<") else _json(name, text)


def _decode(name: str, data: bytes) -> str:
    """The library ranks readings by their likeness to prose, which data lacks, so they go in our order."""
    declared = DECLARED_ENCODING.match(data)
    encodings = [*UNICODE, iana_name(declared[1].decode(), strict=False) if declared else "cp1252"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # It lists as one the readings whose hashes are equal, as Windows-1252's and UTF-16's can be.
    possible = {encoding for each in readings for encoding in each.could_be_from_charset}
    for encoding in encodings:
        if encoding in possible and BEGINNING.match(text := data.decode(encoding)):
            return text
    raise UnreadableMatch(f"{name}: truncated or damaged: it is not UTF-8, UTF-16 or Windows-1252.")


def _json(name: str, text: str) -> Any:
    try:
        content = _json_or_lines(text)
    except RecursionError:
        raise _too_deep(name) from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if (
            error.msg.startswith("Unterminated")
            or (len(text) - error.pos < 8 and text[-1] not in "]}")
            or error.pos >= len(text)
        ):
            raise UnreadableMatch(
                f"{name}: the file is truncated: its JSON breaks off at {place}."
            ) from error
        raise UnreadableMatch(f"{name}: not valid JSON at {place}: {error.msg}.") from error
    except ValueError as error:
        raise UnreadableMatch(
            f"{name}: not valid JSON: it holds a number that is infinite, NaN or too long."
        ) from error
    level = [content]
    for _ in range(DEEPEST_NESTING):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise _too_deep(name)
    return content


def _json_or_lines(text: str) -> Any:
    decoder = json.JSONDecoder(parse_float=_number, parse_constant=_refuse_constant)
    first, end = decoder.raw_decode(text)
    if end == len(text):
        return first
    if not isinstance(first, dict):
        raise json.JSONDecodeError("Extra data", text, end)
    # One object a line, as data tools write a list of events.
    objects = [first]
    while (start := text.find("{", end)) >= 0 and not text[end:start].strip():
        following, end = decoder.raw_decode(text, start)
        objects.append(following)
    if end < len(text):
        raise json.JSONDecodeError("Extra data", text, end)
    return objects


def _number(text: str) -> float:
    """Data tools write the id 7 as 7.0."""
    number = float(text)
    if math.isinf(number):
        raise ValueError(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _refuse_constant(constant: str) -> NoReturn:
    raise ValueError(constant)


def _xml(name: str, text: str) -> Element:
    depth, root = 0, Element("")
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > DEEPEST_NESTING:
                raise _too_deep(name)
            element.tag = element.tag.rpartition("}")[2]
            root = element
    except DefusedXmlException as error:
        raise UnreadableMatch(f"{name}: XML that declares entities is refused.") from error
    except ParseError as error:
        if error.code in XML_ENDED_EARLY:
            line = error.position[0]
            raise UnreadableMatch(
                f"{name}: the file is truncated: its XML breaks off at line {line}."
            ) from error
        raise UnreadableMatch(f"{name}: not valid XML: {error}.") from error
    return root


def _too_deep(name: str) -> UnreadableMatch:
    return UnreadableMatch(f"{name}: nested too deeply; the limit is {DEEPEST_NESTING} levels.")
