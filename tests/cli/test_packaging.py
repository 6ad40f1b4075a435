"""The wheel, the lock, Compose and the page of settings agree with the source."""

import json
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import jsonschema_rs
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rtff_cli.processes import PROCESSES, service_of
from tests.support.servers import POSTGRES_IMAGE, RABBITMQ_IMAGE

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = [ROOT / each for each in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
CONTAINERS = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
# Set by the launcher or by `rtff serve` for their children, never by a person.
INTERNAL = {"RTFF_LAUNCHED_FROM", "RTFF_WORKER_ADDRESS"}


def settings_in(*folders):
    sources = (file.read_text() for folder in folders for file in folder.rglob("*.py"))
    return {
        name for source in sources for name in re.findall(r"""["'](RTFF_\w*[A-Z])["']""", source)
    } - INTERNAL


def test_the_wheel_has_every_file_of_every_package(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert shipped == {
        file.relative_to(package.parent).as_posix()
        for package in PACKAGES
        for file in package.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def test_the_lock_satisfies_every_dependency_and_names_no_host():
    lock = (ROOT / "requirements.lock").read_text()
    locked = dict(re.findall(r"^([\w-]+)==(\S+)", lock, re.MULTILINE))
    extras = PROJECT["project"]["optional-dependencies"]
    for line in PROJECT["project"]["dependencies"] + extras["dev"] + extras["tracing"]:
        wanted = Requirement(line)
        if wanted.name == "rtff":
            continue
        version = locked.get(canonicalize_name(wanted.name))
        assert version, f"{line} is not locked: run `make lock`"
        assert version in wanted.specifier
    assert "://" not in lock


def test_every_setting_is_documented():
    documented = set(re.findall(r"`(RTFF_\w+)`", (ROOT / "docs/settings.md").read_text()))
    assert settings_in(*PACKAGES) - documented == set()


def test_compose_runs_the_same_processes_and_publishes_only_nginx():
    assert CONTAINERS.keys() == {*PROCESSES, "nginx", "migrate", "postgres", "rabbitmq"}
    assert [name for name, container in CONTAINERS.items() if "ports" in container] == ["nginx"]
    assert [name for name, container in CONTAINERS.items() if "healthcheck" not in container] == ["migrate"]
    assert (CONTAINERS["postgres"]["image"], CONTAINERS["rabbitmq"]["image"]) == (
        POSTGRES_IMAGE,
        RABBITMQ_IMAGE,
    )


def test_compose_gives_each_service_its_settings_and_only_its_own_role():
    folders = {service_of(folder.name): folder for folder in (ROOT / "services").iterdir()}
    for process in PROCESSES:
        service, environment = service_of(process), CONTAINERS[process]["environment"]
        assert settings_in(ROOT / "shared", folders[service]) - environment.keys() == set()
        assert environment["RTFF_DATABASE_URL"].startswith(f"postgresql://rtff_{service}:")


def test_compose_has_no_default_secret():
    for container in CONTAINERS.values():
        for name, value in container["environment"].items():
            if value and re.search("_(PASS|PASSWORD|KEY|TOKEN|AMQP_URL|DATABASE_URL)$", name):
                assert re.search(r"\$\{\w+:\?", value), f"{name} must come from .env"


def test_the_chart_runs_the_same_processes_on_the_same_servers():
    chart = ROOT / "deploy/helm/rtff"
    values = yaml.safe_load((chart / "values.yaml").read_text())
    jsonschema_rs.validate(json.loads((chart / "values.schema.json").read_text()), values)
    images = [values[server]["trial"]["image"] for server in ("postgres", "rabbitmq")]
    assert images == [POSTGRES_IMAGE, RABBITMQ_IMAGE]
    services = re.search(r'"rtff.services" }}([\w ]+)', (chart / "templates/_helpers.tpl").read_text())[1]
    assert {f"{each}-{kind}" for each in services.split() for kind in ("api", "streams", "worker")} == {
        *PROCESSES
    }


def test_migrations_only_add_so_that_older_processes_can_run_on():
    taking_away = re.compile(
        r"\bDROP (?!CONSTRAINT|INDEX|NOT NULL)|\bRENAME\b|\bSET NOT NULL|\bALTER COLUMN \w+ TYPE"
        r"|\bADD (COLUMN )?(?!CONSTRAINT|CHECK)(?![^,;]*DEFAULT)[^,;]*NOT NULL"
    )
    assert taking_away.search("ALTER TABLE rooms ADD COLUMN size integer NOT NULL;")
    files = [file for package in PACKAGES for file in package.rglob("*.sql")]
    assert [file.name for file in files if taking_away.search(file.read_text())] == []
