"""One database transaction, in the form that both stores share."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol


class Transaction(Protocol):
    """Queries mark their parameters with `?`."""

    def run(self, query: str, *values: object) -> list[Any]: ...
    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        """For a statement with one row of `VALUES`. It may be sent only with the next."""


@lru_cache(512)
def for_rows(query: str, rows: int) -> str:
    """The same statement, with its `VALUES` repeated."""
    return re.sub(r"(?<=VALUES )\([^()]+\)", lambda row: ", ".join([row[0]] * rows), query)
