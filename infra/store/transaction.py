"""One database transaction, in the form that both stores share."""

from collections.abc import Sequence
from typing import Any, Protocol


class Transaction(Protocol):
    """Queries mark their parameters with `?`."""

    def run(self, query: str, *values: object) -> list[Any]: ...
    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None: ...
