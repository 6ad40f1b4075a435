"""Writes the API's document and its pages. It loads every service, so it runs as a process of its own."""

import sys
from pathlib import Path

from rtff_cli.openapi import write_site

if __name__ == "__main__":
    write_site(Path(sys.argv[1]))
