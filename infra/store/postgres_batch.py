"""A transaction that saves up its statements, so that most commits are one round trip."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from infra.store.transaction import for_rows


class Batch:
    """The values go into the text, since the protocol takes parameters for only one statement."""

    def __init__(self, connection: psycopg.Connection[Any], opening: str) -> None:
        self._cursor = psycopg.ClientCursor(connection, row_factory=tuple_row)
        self._unsent = [opening]

    def run(self, query: str, *values: object) -> list[Any]:
        self._add(query, values)
        statements, self._unsent = self._unsent, []
        self._cursor.execute(";".join(statements))
        self._cursor.set_result(-1)
        return self._cursor.fetchall() if self._cursor.description else []

    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._add(for_rows(query, len(rows)), [*chain.from_iterable(rows)])

    def _add(self, query: str, values: Sequence[object]) -> None:
        self._unsent.append(
            self._cursor.mogrify(query.replace("?", "%s"), values) if values else query
        )
