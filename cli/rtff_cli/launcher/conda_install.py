"""Installs one conda-forge package. Prints progress indented, and a failure's cause not."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path) -> None:
    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"  {len(records)} packages, {megabytes:.0f} MB", flush=True)
    bars = sys.stderr.isatty()
    work = asyncio.ensure_future(rattler.install(records, prefix, downloads / "packages", show_progress=bars))
    while not (await asyncio.wait([work], timeout=3))[0]:
        if not bars:
            print(f"  {len(list(prefix.glob('conda-meta/*.json')))} of {len(records)} installed", flush=True)
    await work


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = 0
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:  # Rattler's errors have no common base.
        print(" ".join(str(error).split())[:300], flush=True)
        status = 1
    # Rattler's threads can crash an interpreter that is shutting down.
    os._exit(status)
