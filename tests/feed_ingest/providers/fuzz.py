"""Run as a module, it damages matches at random and reports what a reader does not survive."""

import json
import logging
import tempfile
import time
import traceback
from itertools import count
from pathlib import Path
from random import Random
from xml.etree.ElementTree import fromstring, tostring

import click
import msgspec

from rtff_feed_ingest import recordings, simulator
from rtff_feed_ingest.providers import UnreadableMatch, convert
from rtff_shared.match_log import Abandoned, FullTime
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.formats import FORMATS

ODD_VALUES = [
    *(None, True, [], {}, [None], [[]], [{}], {"id": None}),
    *(0, -1, 1, 2, 5, 46, 121, 0.5, 10**6, 10**30, 1e308, -1e308),
    *("", " ", "null", "0", "-1", "nan", "inf", "1e400", "²", "٣", "\0", "\ud800", "x" * 5000, "9" * 5000),
    *("nan:nan:nan", "0001-01-01T00:00:00+23:00", "9999-12-31 23:59:59", "2030-05-04T14:00:00"),
]


def samples():
    """Each is a file's name to its content: text for XML, anything else for JSON."""
    record = msgspec.to_builtins(simulator.simulate(1))
    short = record | {"log": [*record["log"][:40], *record["log"][-2:]]}
    return {name: files() for name, files in FORMATS.items()} | {"record": {"record.json": short}}


def damaged(files, dice):
    name = dice.choice(sorted(files))
    if isinstance(files[name], str):
        root = fromstring(files[name])
        for _ in range(dice.choice((1, 1, 2, 5))):
            _damage_xml(root, dice)
        return files | {name: tostring(root).decode()}
    content = json.loads(json.dumps(files[name]))
    for _ in range(dice.choice((1, 1, 2, 5))):
        _damage_json(content, dice)
    return files | {name: json.dumps(content)}


def _places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            here = (*path, key if isinstance(key, str) else "")
            yield here, value, key
            yield from _places(value[key], here)


def _damage_json(content, dice):
    """Each kind of member is as likely as any other, however many of it there are."""
    kinds = {}
    for path, parent, key in _places(content):
        kinds.setdefault(path, []).append((parent, key))
    if not kinds:
        return
    alike = dice.choice(list(kinds.values()))
    (parent, key), (other, other_key) = dice.choice(alike), dice.choice(alike)
    roll = dice.random()
    if roll < 0.2:
        del parent[key]
    else:
        parent[key] = json.loads(json.dumps(other[other_key] if roll < 0.45 else dice.choice(ODD_VALUES)))


def _damage_xml(root, dice):
    kinds = {}
    for parent in root.iter():
        for child in parent:
            for name in ("", *child.attrib):
                kinds.setdefault((child.tag, name), []).append((parent, child))
    if not kinds:
        return
    (_, name), alike = dice.choice(list(kinds.items()))
    (parent, child), (_, other) = dice.choice(alike), dice.choice(alike)
    roll, odd = dice.random(), str(dice.choice(ODD_VALUES)).replace("\0", "").replace("\ud800", "")
    if name and roll < 0.2:
        del child.attrib[name]
    elif name:
        child.set(name, other.get(name) if roll < 0.45 else odd)
    elif roll < 0.4:
        parent.remove(child)
    else:
        child.text = odd


def survive(files):
    """True if a match was read, False if the files were refused. Anything else raises."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            recording = convert([invented.write(Path(folder), files)])
        except UnreadableMatch as refusal:
            str(refusal).encode()
            return False
    printed = json.loads(msgspec.json.encode(recording))
    if isinstance(recording.log[-1], FullTime | Abandoned):
        recordings.checked(recording.match, printed["log"])
    return True


def _load(folder):
    texts = {each.name: each.read_text(encoding="utf-8") for each in folder.iterdir()}
    return {name: text if name.endswith(".xml") else json.loads(text) for name, text in texts.items()}


@click.command()
@click.option("--seconds", default=180)
@click.option("--seed", default=0)
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(seconds, seed, folders):
    """FOLDERS each hold a match to damage, instead of the invented ones."""
    logging.disable()
    matches = {str(each): _load(each) for each in folders} or samples()
    end, read, faults = time.monotonic() + seconds, 0, set()
    for number in count(seed):
        dice = Random(number)
        name = dice.choice(list(matches))
        try:
            read += survive(damaged(matches[name], dice))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (fault := f"{name}: {place.filename}:{place.lineno}") not in faults:
                faults.add(fault)
                click.echo(f"Seed {number}, {fault}: {error!a:.300}")
        if time.monotonic() > end:
            click.echo(f"{number - seed + 1} damaged matches, {read} of them read, {len(faults)} faults.")
            raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
