import click


class LaunchError(click.ClickException):
    """The stack cannot do what was asked. The message says why, and what to do about it."""


class FolderInUse(LaunchError):
    pass


class Interrupted(LaunchError):
    """The stack was told to stop while something was waiting for it."""

    def __init__(self) -> None:
        super().__init__("Stopped before the stack was ready.")
