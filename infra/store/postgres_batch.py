"""A transaction whose statements are sent without waiting, so most commits are one round trip."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Final

import psycopg
from psycopg.rows import tuple_row

from infra.store.transaction import for_rows

_ROWS_A_STATEMENT: Final = 1000


class Batch:
    """For a connection in pipeline mode.

    Values go as parameters, never in the text, which PostgreSQL logs when a statement fails.
    """

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._cursor = psycopg.RawCursor(connection, row_factory=tuple_row)

    def run(self, query: str, *values: object) -> list[Any]:
        self.send(query, values)
        return self._cursor.fetchall() if query.startswith("SELECT") or "RETURNING" in query else []

    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            self.send(for_rows(query, len(some)), [*chain.from_iterable(some)])

    def send(self, query: str, values: Sequence[object] = ()) -> None:
        self._cursor.execute(_numbered(query), values)


@lru_cache(512)
def _numbered(query: str) -> bytes:
    first, *rest = query.split("?")
    return (first + "".join(f"${n}{part}" for n, part in enumerate(rest, start=1))).encode()
