"""nginx with no stack behind it."""

import socket
import subprocess
from contextlib import contextmanager

from rtff_cli.front_door.nginx import Doors, Nginx
from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.programs import find_nginx
from tests.support.waiting import eventually


@contextmanager
def front_door_alone(folder, upstreams, **settings):
    """Gives its HOST:PORT."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    nginx = Nginx(find_nginx(print), folder / "nginx", Doors([address]), folder / "nginx.log", settings)
    nginx.configure(upstreams)
    with subprocess.Popen(nginx.command) as process:
        try:
            eventually(lambda: get(address, "/")[0])
            yield address
        finally:
            process.terminate()
