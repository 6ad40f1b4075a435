"""`python -m tests.support.scratch`: a throw-away stack on the tests' servers, for trying things by hand."""

import signal
from contextlib import suppress

import click

from rtff_cli.processes import SERVICES
from tests.support.servers import open_servers
from tests.support.stacks import running_stack


@click.command()
@click.option("--port", default=0)
@click.argument("services", nargs=-1, type=click.Choice(SERVICES))
def main(port, services):
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        open_servers() as servers,
        running_stack(servers, port=port, services=services) as stack,
    ):
        click.echo(f"export RTFF_URL={stack.url} RTFF_OPERATOR_TOKEN={stack.operator_token}")
        click.echo(f"export RTFF_DATA={stack.folder.path}")
        while True:
            signal.pause()


if __name__ == "__main__":
    main()
