"""A real PostgreSQL and a real Redis, each on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import redis

from tests.support.programs import program
from tests.support.servers import eventually

PASSWORD = "correct-horse"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(installed[-1]) if installed else program(name)


class Postgres:
    def __init__(self, *settings):
        initdb = postgres_program("initdb")
        self.port, self._settings, self._names = free_port(), settings, count()
        self._folder = Path(tempfile.mkdtemp(prefix="starledger-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            initdb,
            "data",
            "-U",
            "starledger",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "--no-sync",
            "-E",
            "UTF8",
        )
        self.start()

    def _run(self, *command, check=True):
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=check, stdout=subprocess.DEVNULL
        )

    def start(self):
        settings = (
            f"port={self.port}",
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            *self._settings,
        )
        options = " ".join(f"-c {each}" for each in settings)
        self._run(postgres_program("pg_ctl"), "start", "-D", "data", "-l", "log", "-o", options)

    def crash(self, check=True):
        """No shutdown checkpoint, so it recovers from its journal."""
        self._run(postgres_program("pg_ctl"), "stop", "-D", "data", "-m", "immediate", check=check)

    def url(self, name):
        return f"postgresql://starledger:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def database(self, name=None):
        name = name or f"test{next(self._names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash(check=False)
        shutil.rmtree(self._folder)


class Redis:
    def __init__(self, port=None, command=None):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._command = command or ["redis-server", "--port", str(self.port), "--save", ""]
        self.client = redis.Redis("127.0.0.1", self.port)
        self.start()

    def start(self):
        command = [program(self._command[0]), *self._command[1:], "--bind", "127.0.0.1"]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir()
        )
        eventually(self._answers)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.stop()
