"""`rtff feed`: convert, simulate, fetch, import and replay matches, and check a live provider's key."""

import logging
import math
import os
import secrets
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from rtff_cli.client import Client
from rtff_cli.operator import operator_client
from rtff_cli.replay import Replay
from rtff_feed_ingest import simulator
from rtff_feed_ingest.following import key_check
from rtff_feed_ingest.following.subscriptions import prefix_of, subscriptions
from rtff_feed_ingest.providers import UnreadableMatch, convert_with_credit
from rtff_feed_ingest.providers.downloads import DownloadFailed, Downloads
from rtff_feed_ingest.providers.interface import SeveralMatches, caveats
from rtff_feed_ingest.providers.public_collections import COLLECTIONS, Collection
from rtff_feed_ingest.providers.registry import live_providers
from rtff_feed_ingest.providers.snapshots import ProviderError
from rtff_shared.match_log import Abandoned, FullTime, Recording
from rtff_shared.settings import SettingError

# A replay outlasts a restart of the server.
REPLAY_PATIENCE = 120

paths_argument = click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
match_option = click.option("--match", metavar="ID", help="Which match, if the files hold several.")


@click.group()
def command() -> None:
    """Convert, simulate, fetch, import and replay matches, and check a live key."""


@command.command()
@paths_argument
@match_option
def convert(paths: Sequence[Path], match: str | None) -> None:
    """Print a provider's match as a record that has only format, match and log.

    PATHS are one match's files, or a folder, gzip or zip of them. The provider is recognised by content.
    """
    with explained():
        click.echo(msgspec.json.encode(convert_with_credit(paths, match)[0]))


@command.command()
@click.option("--seed", type=int, help="The same seed gives the same match.  [default: random]")
def simulate(seed: int | None) -> None:
    """Print an invented match, in the same form as convert."""
    click.echo(msgspec.json.encode(simulator.simulate(secrets.randbelow(10**6) if seed is None else seed)))


@command.command()
def check() -> None:
    """Say whether each live provider's key works, and show its plan, its quota and today's matches.

    It reads the same settings as the server, and needs none running. With no leagues set it shows them all.
    """
    try:
        found = subscriptions(need_leagues=False)
    except SettingError as error:
        raise click.ClickException(str(error)) from None
    if not found:
        names = " or ".join(f"{prefix_of(each)}_KEY" for each in live_providers())
        raise click.ClickException(f"There is no key to check. Set {names}.")
    failures = []
    for subscription in found:
        try:
            click.echo("\n".join(key_check.report(subscription)))
        except ProviderError as error:
            failures.append(f"{subscription.provider.name} cannot be used: {error}")
    if failures:
        raise click.ClickException("\n".join(failures))


@command.command("import")
@paths_argument
@match_option
@click.option("--all", "every", is_flag=True, help="Import every match that the files hold.")
@click.option("--credit", help="Shown beside the match, instead of the provider's usual credit.")
@operator_client
def import_(
    client: Client, paths: Sequence[Path], match: str | None, every: bool, credit: str | None
) -> None:
    """Store a match on a running server, which offers it as a replay. Prints its id."""
    if every and match:
        raise click.UsageError("Give --match or --all, not both.")
    with explained():
        for recording, usual_credit in _matches(paths, match, every):
            body = msgspec.to_builtins(recording) | {"credit": credit or usual_credit or None}
            click.echo(client.post("/v1/recordings", body)["id"])
            _say(f"Imported {_title(recording)}.")


def _matches(paths: Sequence[Path], match: str | None, every: bool) -> Iterator[tuple[Recording, str]]:
    try:
        yield convert_with_credit(paths, match)
    except SeveralMatches as several:
        if not every:
            raise
        yield from (convert_with_credit(paths, each) for each in several.ids)


def _finite(_context: click.Context, _option: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("nan is not a number.")
    return value


@command.command()
@paths_argument
@match_option
@click.option(
    "--speed",
    type=click.FloatRange(0.1, 100_000),
    default=10,
    callback=_finite,
    show_default=True,
    help="Seconds of play for each real second.",
)
@click.option(
    "--wait",
    "--kickoff-in",
    type=click.FloatRange(0, 86_400),
    callback=_finite,
    help="Seconds until kick-off, for joining and drafting.  [default: 1200 / speed, at most 180]",
)
@operator_client
def replay(
    client: Client, paths: Sequence[Path], match: str | None, speed: float, wait: float | None
) -> None:
    """Create a public match on a running server, print its id, and push its events as they fall due."""
    with explained():
        recording, credit = convert_with_credit(paths, match)
    if not isinstance(recording.log[-1], FullTime | Abandoned):
        raise click.ClickException("The files stop before the final whistle, so no game on them could end.")
    wait = min(1200 / speed, 180) if wait is None else wait
    show = Replay(client, recording, wait)
    usual_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        client.patience = REPLAY_PATIENCE
        click.echo(show.match_id)
        _say(f"{_title(recording)} kicks off in {wait:.0f} s at {speed:g}x. Join at {client.url}")
        if credit:
            _say(credit)
        show.play(speed)
    except KeyboardInterrupt:
        client.patience = 0
        show.abandon()
        raise click.ClickException("The replay was stopped, and its match abandoned.") from None
    finally:
        signal.signal(signal.SIGTERM, usual_handler)
    _say("The replay is over.")


@command.command()
@click.argument("name", type=click.Choice(list(COLLECTIONS), case_sensitive=False), required=False)
@click.argument("ids", nargs=-1, type=int)
@click.option("--search", metavar="WORDS", default="", help="List only matches with all of these words.")
@click.option("--into", type=click.Path(file_okay=False, path_type=Path), help="[default: the cache]")
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="RTFF_CACHE",
    show_envvar=True,
    help="[default: ~/.cache/rtff]",
)
@click.option(
    "--base-url", help="A mirror of the collection.  [env var: RTFF_WYSCOUT_URL, RTFF_STATSBOMB_URL]"
)
@click.option("--refresh", is_flag=True, help="Download again what the cache already has.")
def fetch(
    name: str | None,
    ids: Sequence[int],
    search: str,
    into: Path | None,
    cache: Path | None,
    base_url: str | None,
    refresh: bool,
) -> None:
    """List a public collection's matches, or download those with these IDS and print their folders.

    \b
      rtff feed fetch wyscout --search "france croatia"
      rtff feed import "$(rtff feed fetch wyscout 2058017)"
    """
    if name is None:
        click.echo("\n\n".join(map(_terms, COLLECTIONS.values())))
        click.echo("\nList a collection's matches with `rtff feed fetch NAME`.")
        return
    collection = COLLECTIONS[name]
    _say(_terms(collection))
    cache = cache or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "rtff")
    base_url = base_url or os.environ.get(f"RTFF_{name.upper()}_URL") or collection.base_url
    with explained():
        downloads = Downloads(base_url, cache / "downloads", _progress, refresh)
        entries = {each.id: each for each in collection.entries(downloads, ids)}
        if unknown := [each for each in ids if each not in entries]:
            raise click.ClickException(
                f"There is no match {unknown[0]} in {name}. `rtff feed fetch {name} --refresh` lists them."
            )
        folders = [collection.save(downloads, entries[each], into or cache / "matches") for each in ids]
    lines = list(map(str, folders)) or [each.line for each in entries.values() if each.mentions(search)]
    if not lines:
        raise click.ClickException(f"None of the {len(entries)} matches in {name} mentions {search!r}.")
    click.echo("\n".join(lines))


def _terms(collection: Collection) -> str:
    return f"{collection.name}\n  Credit: {collection.credit}\n  Terms: {collection.terms}"


def _progress(name: str, size: int | None, chunks: Iterator[bytes]) -> Iterator[bytes]:
    with click.progressbar(length=size or 1, label=f"Downloading {name}", file=sys.stderr) as bar:
        for chunk in chunks:
            bar.update(len(chunk) if size else 0)
            yield chunk
        bar.update(0 if size else 1)


def _title(recording: Recording) -> str:
    return f"{recording.match.home.name} v {recording.match.away.name}"


def _say(text: str) -> None:
    click.echo(text, err=True)


@contextmanager
def explained() -> Iterator[None]:
    """Prints the readers' caveats, and turns their failures into the command's."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("Warning: %(message)s"))
    caveats.addHandler(handler)
    try:
        yield
    except (UnreadableMatch, DownloadFailed) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        if error.filename is None:
            raise
        raise click.ClickException(f"{error.filename}: {error.strerror}.") from error
    finally:
        caveats.removeHandler(handler)
