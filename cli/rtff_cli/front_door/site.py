"""Writes the API's document and its pages. It loads every service, so it runs as a process of its own."""

import os
import sys
from pathlib import Path

from rtff_cli.front_door.public_path import move_pages, public_path
from rtff_cli.openapi import write_site

if __name__ == "__main__":
    folder, path = Path(sys.argv[1]), public_path(os.environ)
    write_site(folder, path or "/")
    move_pages(folder, path)
