from collections.abc import Callable
from typing import NamedTuple


class Twin(NamedTuple):
    state: object
    """Differs from the original in one secret."""
    outsiders: tuple
    """The viewers who may not know it."""
    reveals: Callable
    """Whether an event is one by which a rule gives the secret away."""
