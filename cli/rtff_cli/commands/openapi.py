import json
from pathlib import Path

import click


@click.command("openapi")
@click.option(
    "--site",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write v1/openapi.json and the pages of /docs there instead.",
)
def command(site: Path | None) -> None:
    """Print the API's OpenAPI 3.1 document. No server is needed."""
    # It loads all four services, which `rtff --help` should not wait for.
    from rtff_cli.openapi import build_document, write_site

    if site is None:
        click.echo(json.dumps(build_document(), indent=2))
        return
    try:
        write_site(site)
    except OSError as error:
        raise click.ClickException(f"Cannot write in {site}: {error.strerror}.") from None
