"""What cannot be started is explained in one line, and leaves nothing running."""

import socket
from urllib.parse import urlsplit

import pytest

from rtff_cli.launcher.folder import DataFolder
from tests.cli.commands import refusal
from tests.support.databases import empty_database


@pytest.fixture
def refused_up(tmp_path):
    def run(*arguments, **env):
        line = refusal("up", "--port", 0, "--data", tmp_path / "data", *arguments, env=env)
        assert not DataFolder(tmp_path / "data").children_file.exists()
        return line

    return run


def test_a_taken_port(refused_up):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refused_up("--port", port)


@pytest.mark.parametrize(
    ("setting", "value", "explanation"),
    [
        ("RTFF_DATABASE_URL", "host=here password=hunter2", "must look like postgresql://"),
        ("RTFF_DATABASE_URL", "postgresql://me:hunter2%@127.0.0.1/rtff", "not a valid URL"),
        ("RTFF_AMQP_URL", "amqp://me:hunter2@127.0.0.1:port/", "must look like amqp://"),
        ("RTFF_PROGRAMS", "brew", "any, machine or conda-forge"),
        ("RTFF_NGINX_WORKERS", "0", "must be a whole number from 1 to 64"),
        ("RTFF_TRUSTED_PROXIES", "everybody", "'everybody' does not appear to be"),
    ],
)
def test_a_malformed_setting(refused_up, setting, value, explanation):
    line = refused_up(**{setting: value})
    assert setting in line
    assert explanation in line
    assert "hunter2" not in line


def test_a_setting_that_only_a_service_reads(refused_up, servers):
    with empty_database(servers) as database:
        urls = {"RTFF_DATABASE_URL": database.admin_url, "RTFF_AMQP_URL": database.amqp_url}
        line = refused_up(RTFF_POOL_SIZE="many", RTFF_AMQP_PREFIX=database.amqp_prefix, **urls)
    assert "RTFF_POOL_SIZE must be a number" in line


def test_a_wrong_password_for_an_existing_server(refused_up, servers):
    def wrong(url):
        return url.replace(f":{urlsplit(url).password}@", ":hunter2@")

    assert "password authentication failed" in refused_up(RTFF_DATABASE_URL=wrong(servers.database_url))
    assert "refused the user name or password" in refused_up(RTFF_AMQP_URL=wrong(servers.amqp_url))


def test_a_process_that_does_not_exist(refused_up):
    assert "no process called 'scorer'" in refused_up("--scale", "scorer=2")


def test_a_certificate_that_is_none(refused_up):
    assert "not a PEM certificate" in refused_up("--tls-cert", __file__, "--tls-key", __file__)


@pytest.mark.parametrize(
    "command", [["status"], ["scale", "feed-api=2"], ["dead-letters", "list"], ["resend"]]
)
def test_commands_that_need_a_running_stack(tmp_path, command):
    assert "No stack is running" in refusal(*command, "--data", tmp_path)
