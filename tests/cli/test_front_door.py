"""What nginx lets in, and TLS."""

import os
import socket
import ssl
import subprocess
from urllib.parse import urlsplit

import pytest
import urllib3

from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.plan import Tls
from rtff_cli.processes import PROCESSES
from tests.support.waiting import eventually

PROBES = ("/healthz", "/readyz", "/metrics")


@pytest.mark.parametrize("process", PROCESSES)
def test_every_process_has_probes(stack, process):
    assert [get(stack.address(process), path)[0] for path in PROBES] == [200, 200, 200]


@pytest.mark.parametrize(
    "path", [*PROBES, "/metrics/", "/v1/games/../../metrics", "/v1/games/%2e%2e/metrics"]
)
def test_probes_are_closed_to_the_public(stack, path):
    status, body = get(urlsplit(stack.url).netloc, path)
    assert status == 404
    assert b'"not_found"' in body


def certificate(folder, name):
    tls = Tls(folder / f"{name}.pem", folder / f"{name}.key")
    command = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-days",
        "1",
        "-subj",
        f"/CN={name}",
    ]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", tls.certificate, "-keyout", tls.key]
    subprocess.run(command, check=True, capture_output=True)
    return tls


def test_tls_and_a_renewed_certificate(make_stack, tmp_path):
    tls, renewed = certificate(tmp_path, "first"), certificate(tmp_path, "renewed")
    stack = make_stack(tls=tls, services=["lobby"])
    port = urlsplit(stack.url).port
    with urllib3.PoolManager(ca_certs=str(tls.certificate), retries=False) as phone:
        guest = phone.request("POST", f"https://127.0.0.1:{port}/v1/guests", json={"name": "Ada"})
        assert guest.json()["token"]
        page = phone.request("GET", f"{stack.url}/docs")
        assert page.headers["Strict-Transport-Security"].startswith("max-age=")
        plain = phone.request("GET", f"http://127.0.0.1:{port}/j/CODE")
        assert (plain.status, plain.headers["Location"]) == (308, f"{stack.url}/j/CODE")

    trusting_both = ssl.create_default_context(
        cadata=tls.certificate.read_text() + renewed.certificate.read_text()
    )

    def served():
        with (
            socket.create_connection(("127.0.0.1", port)) as connection,
            trusting_both.wrap_socket(connection, server_hostname="127.0.0.1") as secured,
        ):
            return secured.getpeercert()["subject"][0][0][1]

    assert served() == "first"
    os.replace(renewed.certificate, tls.certificate)
    os.replace(renewed.key, tls.key)
    eventually(lambda: served() == "renewed")
