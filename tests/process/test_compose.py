"""docker-compose.yml, read by Compose itself and then run natively, since no engine is at hand."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tests.support.databases import PASSWORD, Redis, free_port, postgres_program
from tests.support.party import ok, problem
from tests.support.programs import program
from tests.support.servers import ProcessServer

ROOT = Path(__file__).parents[2]
SECRETS = {"POSTGRES_PASSWORD": PASSWORD, "STARLEDGER_OPERATOR_KEY": "open-sesame"}


def compose_config(**variables):
    plugin = (
        shutil.which("docker")
        and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    command = ["docker", "compose"] if plugin else [program("docker-compose")]
    env = {"PATH": os.environ["PATH"], "HOME": os.environ.get("HOME", "/"), **variables}
    # An empty file stands in for any .env of the developer's.
    return subprocess.run(
        [*command, "--env-file", ROOT / "tests" / "__init__.py", "config"],
        cwd=ROOT,
        env=env,
        capture_output=True,
        text=True,
    )


def test_there_is_no_default_password_no_database_port_and_no_root():
    for missing in SECRETS:
        refused = compose_config(
            **{name: value for name, value in SECRETS.items() if name != missing}
        )
        assert refused.returncode
        assert missing in refused.stderr
    services = yaml.safe_load(compose_config(**SECRETS).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["app"]
    assert all("healthcheck" in service for service in services.values())
    assert "\nUSER starledger\n" in (ROOT / "Dockerfile").read_text()


def test_its_commands_settings_and_health_checks_work(postgres):
    services = yaml.safe_load(compose_config(**SECRETS).stdout)["services"]
    app, ports = services["app"], {"5432": postgres.port, "6379": free_port(), "8000": free_port()}

    def here(text):
        for theirs, ours in ports.items():
            if theirs in str(text):
                return (
                    text.replace("postgres:", "127.0.0.1:")
                    .replace("redis:6", "127.0.0.1:6")
                    .replace(theirs, str(ours))
                )
        return str(text)

    postgres.database(services["postgres"]["environment"]["POSTGRES_DB"])
    env = {name: here(value) for name, value in app["environment"].items()} | {
        "STARLEDGER_PORT": here("8000")
    }
    programs = {
        "python": sys.executable,
        "pg_isready": postgres_program("pg_isready"),
        "redis-cli": program("redis-cli"),
    }
    with (
        Redis(ports["6379"], list(map(here, services["redis"]["command"]))),
        ProcessServer(None, *app["command"][2:], env=env) as server,
    ):
        for service in services.values():
            _, name, *arguments = service["healthcheck"]["test"]
            subprocess.run([programs[name], *map(here, arguments)], check=True, env={})
        assert server.http.get("/readyz").json()["redis"] == "up"
        terms = {"name": "Composed", "ruleset": "jump"}
        problem(server.http.post("/v1/campaigns", json=terms), 401, "operator_key_needed")
        ok(
            server.http.post(
                "/v1/campaigns", json=terms, headers={"Authorization": "Bearer open-sesame"}
            )
        )
