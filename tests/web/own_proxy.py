"""An operator's own nginx on loopback, which serves RTFF at /rtff and nothing anywhere else."""

import socket
import subprocess
from contextlib import contextmanager

from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.programs import find_nginx
from tests.support.waiting import eventually

_TEMP = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
_SERVER = """server {{
    listen {address};
    location / {{ return 404; }}
    location /rtff/ {{ proxy_pass {target}; proxy_http_version 1.1; proxy_buffering off; }}
}}"""


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"


@contextmanager
def own_proxy(folder, targets):
    """`targets` has a `proxy_pass` for each address to listen at."""
    servers = "\n".join(_SERVER.format(address=address, target=each) for address, each in targets.items())
    (folder / "proxy.conf").write_text(
        "daemon off; master_process off; pid proxy.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {_TEMP}\n{servers} }}"
    )
    with subprocess.Popen([find_nginx(print).path, "-p", f"{folder}/", "-c", "proxy.conf"]) as process:
        try:
            eventually(lambda: all(get(address, "/")[0] == 404 for address in targets))
            yield
        finally:
            process.terminate()
