"""Writes the API's document and its pages. It loads every service, so it runs as a process of its own."""

import sys
from pathlib import Path

if __name__ == "__main__":
    try:
        from rtff_cli.openapi import write_site
    except ModuleNotFoundError:  # TEMPORARY
        sys.exit(0)

    write_site(Path(sys.argv[1]))
