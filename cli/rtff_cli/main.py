"""The `rtff` command. Each subcommand is imported only when it is asked for, so that all start quickly."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from rtff_shared.settings import SettingError

# Each name is a module of `rtff_cli.commands` that has a click `command`.
COMMANDS = (
    "up",
    "demo",
    "audit",
    "forecast",
    "form",
    "feed",
    "status",
    "scale",
    "dead-letters",
    "resend",
    "operators",
    "rotate-key",
    "backup",
    "restore",
    "migrate",
    "serve",
    "openapi",
)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"rtff_cli.commands.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SettingError as error:
            raise click.ClickException(f"{error}.") from None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rtff")
def main() -> None:
    """RTFF, the match-day game server. Begin with `rtff up` or `rtff demo`."""
    # Names come in any script. The C locale says ASCII, but its terminals and pipes take UTF-8.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if sys.stdout.encoding == "ascii" else None, errors="replace")
