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


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(installed[-1]) if installed else program(name)


class Postgres:
    def __init__(self, *settings):
        initdb = postgres_program("initdb")
        self.port, self._settings, self._names = free_port(), settings, count()
        self.folder = Path(tempfile.mkdtemp(prefix="starledger-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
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
            command, cwd=self.folder, user=self.user, check=check, stdout=subprocess.DEVNULL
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

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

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
        shutil.rmtree(self.folder)


class PgBouncer:
    """In transaction mode, with so few connections that each is sure to be shared."""

    def __init__(self, postgres):
        self.port, self._postgres = free_port(), postgres
        folder = postgres.folder
        (folder / "users").write_text(f'"starledger" "{PASSWORD}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\n"
        )
        command = [program("pgbouncer"), "--quiet", "pgbouncer.ini"]
        self._process = subprocess.Popen(command, cwd=folder, user=postgres.user)
        eventually(lambda: is_listening(self.port))

    def url(self, direct):
        return direct.replace(f":{self._postgres.port}/", f":{self.port}/")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()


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
        eventually(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.stop()
