"""Writes offered.json.xz. From the repository's top, with the Python of a checkout of release 0.1.0:

CHECKOUT/.venv/bin/python -m tests.releases.format_1.write_offered
"""

from importlib import import_module

from tests.releases import kept, offered

if __name__ == "__main__":
    names = {
        module: {name: offered.shape(getattr(import_module(module), name)) for name in names}
        for module, names in offered.offered_names().items()
    }
    kept.write(kept.FORMAT_1 / "offered.json.xz", {"names": names, "commands": offered.commands()})
