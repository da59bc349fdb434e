"""Connecting to PostgreSQL, and noticing when it stops answering.

Only this module relies on psycopg's internals, so pyproject.toml caps psycopg's version.
"""

import re
from contextlib import suppress
from typing import Any, Final

import psycopg
from psycopg.conninfo import conninfo_to_dict

from infra.store.errors import UnusableDatabase

ANSWER_SECONDS: Final = 5
# So that a database that has vanished from the network is noticed in seconds.
NETWORK_OPTIONS: Final[dict[str, Any]] = {
    "connect_timeout": 2,
    "tcp_user_timeout": 4000,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
}


class TimedConnection(psycopg.Connection[Any]):
    """A frozen server's kernel still answers TCP's probes, so only a clock can tell."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the database did not answer in time") from None


def parameters_of(url: str) -> dict[str, Any]:
    """No error quotes the URL, since a password that is badly escaped can land in any part."""
    with suppress(psycopg.Error):
        given = conninfo_to_dict(url)
        misread = "@" in f"{given.get('host')}{given.get('dbname')}"
        if re.fullmatch("[0-9,]*", str(given.get("port", ""))) and not misread:
            return given
    raise UnusableDatabase(
        "Cannot use the database: its URL is not one that PostgreSQL reads. "
        "Percent-encode any / or @ in the password, or put it in PGPASSWORD."
    )
