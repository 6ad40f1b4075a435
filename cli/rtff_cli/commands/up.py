import os
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import click
import segno
from click.core import ParameterSource

from rtff_cli.commands.scale import describe, parse_counts
from rtff_cli.launcher.folder import DataFolder
from rtff_cli.launcher.plan import MAX_REPLICAS, Plan, Tls
from rtff_cli.launcher.scaling import ask_to_scale
from rtff_cli.launcher.signals import interrupt_once
from rtff_cli.launcher.stack import Stack
from rtff_cli.operator import data_option

COUNT = click.IntRange(1, MAX_REPLICAS)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("up")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 takes any free one."
)
@data_option
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets in phones on the same Wi-Fi."
)
@click.option("--scoring", type=COUNT, metavar="N", help="Scoring workers.")
@click.option("--scoring-api", type=COUNT, metavar="N", help="Scoring's API processes.")
@click.option("--scoring-streams", type=COUNT, metavar="N", help="Scoring's stream processes.")
@click.option(
    "--scale", multiple=True, metavar="NAME=N", help="Any process, such as lobby-api=2. Repeatable."
)
@click.option("--tls-cert", type=FILE, help="Serve HTTPS with this PEM certificate chain.")
@click.option("--tls-key", type=FILE, help="The certificate's key.")
@click.pass_context
def command(
    context: click.Context,
    port: int,
    data: Path,
    host: str,
    scoring: int | None,
    scoring_api: int | None,
    scoring_streams: int | None,
    scale: tuple[str, ...],
    tls_cert: Path | None,
    tls_key: Path | None,
) -> None:
    """Run the whole stack until Ctrl-C.

    PostgreSQL and RabbitMQ are private ones, kept in the data folder, unless RTFF_DATABASE_URL and
    RTFF_AMQP_URL name others. If a stack already runs in that folder, numbers of processes are applied to it.
    """
    if (tls_cert is None) != (tls_key is None):
        raise click.UsageError("--tls-cert and --tls-key go together.")
    named = {"scoring-worker": scoring, "scoring-api": scoring_api, "scoring-streams": scoring_streams}
    counts = parse_counts(scale) | {name: count for name, count in named.items() if count}

    folder = DataFolder(data)
    if counts and (running := folder.running()):
        any_port = context.get_parameter_source("port") is ParameterSource.DEFAULT or port == 0
        if any_port or urlsplit(running.url).port == port:
            click.echo(describe(ask_to_scale(folder, counts), counts))
            return

    plan = Plan(
        data=data,
        port=port,
        host=host,
        counts=counts,
        database_url=os.environ.get("RTFF_DATABASE_URL"),
        amqp_url=os.environ.get("RTFF_AMQP_URL"),
        tls=Tls(tls_cert, tls_key) if tls_cert and tls_key else None,
    )
    run_until_signalled(Stack(plan, say))


def run_until_signalled(stack: Stack) -> None:
    interrupt_once(say)
    with suppress(KeyboardInterrupt), stack:
        announce(stack)
        while True:
            time.sleep(0.5)


def say(line: str, err: bool = False) -> None:
    # The terminal may be gone, or this may have interrupted another line; the stack goes on.
    with suppress(OSError, RuntimeError):
        click.echo(line, err=err)


def announce(stack: Stack) -> None:
    from_setting = os.environ.get("RTFF_OPERATOR_TOKEN")
    say(f"\nRTFF is ready at {stack.url}\n")
    if stack.lan_url:
        public_url = os.environ.get("RTFF_PUBLIC_URL") or stack.lan_url
        say(f"  On a phone        {public_url}")
        with suppress(UnicodeEncodeError, OSError):
            segno.make_qr(public_url).terminal(compact=True, border=2)
    say(f"  API               {stack.url}/docs")
    say(f"  Operator console  {stack.url}/console")
    say(f"  Operator token    in {'RTFF_OPERATOR_TOKEN' if from_setting else stack.folder.token_file}")
    say(f"  Logs              {stack.folder.logs}")
    say("\nCtrl-C stops it. Games are kept for the next start.")
