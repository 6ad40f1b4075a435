"""Outlives a launcher that is killed outright, just long enough to end its children.

Its standard input is a pipe from the launcher, which closes however the launcher ends. It inherits the
data folder's lock, so the next launcher waits for it.
"""

import sys

if __name__ == "__main__" and not sys.stdin.read():
    from pathlib import Path

    from rtff_cli.launcher.folder import DataFolder
    from rtff_cli.launcher.leftovers import sweep

    sweep(DataFolder(Path(sys.argv[1])))
