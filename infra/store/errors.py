"""How a store fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from eventsourcing.persistence import IntegrityError, PersistenceError


class Conflict(Exception):
    """The record's number, or its idempotency key, has been used."""


class StoreDown(Exception):
    """The database failed. A write that was under way may or may not have been made."""


class Busy(StoreDown):
    """Another process is writing the same record. Nothing was written."""


class UnusableDatabase(Exception):
    """The database cannot be opened. The message is for the operator."""


@contextmanager
def as_store_errors(driver_error: type[Exception]) -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict(str(error)) from error
    except (PersistenceError, driver_error) as error:
        # Only the first line, since the rest can quote a row.
        raise StoreDown(str(error).partition("\n")[0]) from error
