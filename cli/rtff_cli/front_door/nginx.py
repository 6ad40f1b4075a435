"""Writes nginx's configuration, and has it reloaded when its upstreams or its certificate change."""

import grp
import ipaddress
import os
import shutil
import signal
import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import jinja2

import rtff_web
from rtff_cli.front_door.public_path import move_pages, public_path
from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.limits import raise_file_limit
from rtff_cli.launcher.plan import Tls
from rtff_cli.launcher.programs import Program
from rtff_cli.processes import BEHIND_FRONT_DOOR
from rtff_shared import problems

Upstreams = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Doors:
    """Where nginx listens, each as HOST:PORT."""

    plain: Sequence[str]
    secure: str | None = None
    tls: Tls | None = None


class Nginx:
    def __init__(
        self, program: Program, folder: Path, doors: Doors, access_log: Path, settings: Mapping[str, str]
    ) -> None:
        self._program = program
        self._folder = folder
        self._doors = doors
        self._trusted_proxies = trusted_proxies(settings)
        self._workers = worker_count(settings)
        self._written = ""
        self._tls_stamp = ""
        source = files(__package__).joinpath("nginx.conf.j2").read_text()
        self._template: jinja2.Template = jinja2.Template(
            source, undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
        )
        self.site = folder / "site"  # For the API's document and its pages.
        (folder / "temp").mkdir(parents=True, exist_ok=True)
        # Links keep every outside path, with whatever characters it holds, out of the configuration.
        links = {"web": Path(rtff_web.STATIC_ROOT), "access.log": access_log}
        self._public_path = public_path(settings)
        if self._public_path:
            shutil.copytree(links.pop("web"), folder / "web", copy_function=shutil.copyfile)
            move_pages(folder / "web", self._public_path)
        if doors.tls:
            links |= {"certificate.pem": doors.tls.certificate, "key.pem": doors.tls.key}
        self._well_known = well_known_folder(settings)
        if self._well_known:
            links["well-known"] = self._well_known
        for name, target in links.items():
            (folder / name).unlink(missing_ok=True)
            (folder / name).symlink_to(target.absolute())

    @property
    def command(self) -> list[str]:
        early_log = ["-e", "stderr"] if self._program.version >= (1, 19, 5) else []
        return [str(self._program.path), "-p", f"{self._folder}/", "-c", "nginx.conf", *early_log]

    def configure(self, upstreams: Upstreams, pid: int | None = None) -> None:
        """Write the configuration and, if it changed, tell the nginx whose process id is given."""
        text = self._render(upstreams)
        if text == self._written:
            return
        draft = self._folder / "nginx.conf.new"
        draft.write_text(text)
        draft.replace(self._folder / "nginx.conf")
        self._written = text
        if pid is not None:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGHUP)

    def _render(self, upstreams: Upstreams) -> str:
        http2 = "directive" if self._program.version >= (1, 25, 1) else "parameter"
        return self._template.render(
            # Started as root, its workers would become an account that cannot read the pages.
            user=f"root {grp.getgrgid(0).gr_name}" if os.geteuid() == 0 else None,
            workers=self._workers,
            connections=raise_file_limit(),
            problems=problems,
            public_path=self._public_path,
            has_well_known=self._well_known is not None,
            trusted_proxies=self._trusted_proxies,
            upstreams={name: sorted(upstreams.get(name, ())) for name in BEHIND_FRONT_DOOR},
            plain_addresses=self._doors.plain,
            tls_address=self._doors.secure,
            tls_stamp=self._certificate_stamp(),
            http2=http2 if "http_v2_module" in self._program.build else None,
        )

    def _certificate_stamp(self) -> str:
        """A renewal counts only once both of its files are in place and belong together."""
        if tls := self._doors.tls:
            with suppress(OSError, LaunchError):
                stamp = " ".join(str(path.stat().st_ctime_ns) for path in (tls.certificate, tls.key))
                if stamp != self._tls_stamp:
                    check_tls(tls)
                    self._tls_stamp = stamp
        return self._tls_stamp


def check_tls(tls: Tls) -> None:
    for path in (tls.certificate, tls.key):
        if not os.access(path, os.R_OK):
            raise LaunchError(f"Cannot read {path}: it is missing, or closed to this user.")
    try:
        # An empty password, so that a locked key fails instead of prompting.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(tls.certificate, tls.key, password=lambda: "")
    except OSError:
        raise LaunchError(
            f"{tls.certificate} and {tls.key} are not a PEM certificate and its own unencrypted key."
        ) from None


def worker_count(settings: Mapping[str, str]) -> int:
    given = settings.get("RTFF_NGINX_WORKERS", "").strip() or str(min(os.cpu_count() or 1, 8))
    if given not in map(str, range(1, 65)):
        raise LaunchError(f"RTFF_NGINX_WORKERS must be a whole number from 1 to 64, not {given!r}.")
    return int(given)


def well_known_folder(settings: Mapping[str, str]) -> Path | None:
    given = settings.get("RTFF_WELL_KNOWN", "").strip()
    if given and not Path(given).is_dir():
        raise LaunchError(f"RTFF_WELL_KNOWN: {given} is not a folder.")
    return Path(given) if given else None


def trusted_proxies(settings: Mapping[str, str]) -> list[str]:
    listed = settings.get("RTFF_TRUSTED_PROXIES", "").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(entry, strict=False)) for entry in listed]
    except ValueError as error:
        raise LaunchError(f"RTFF_TRUSTED_PROXIES: {error}.") from None
