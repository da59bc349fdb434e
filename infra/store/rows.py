"""What goes into a store, and how a store fails."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

from eventsourcing.persistence import IntegrityError, PersistenceError
from msgspec import UNSET, Struct, UnsetType

from domain.campaign.draws import Secret
from domain.campaign.records import Sealed
from infra.credentials import Holder
from projections.entries import Folio

DUMP_ROWS: Final = 500


class Conflict(Exception):
    """The record's number, or its idempotency key, has been used."""


class StoreDown(Exception):
    """The database failed. A write that was under way may or may not have been made."""


class Busy(StoreDown):
    """Another process is writing the same record. Nothing was written."""


class Unusable(Exception):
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


class Vault(Struct, frozen=True):
    """What a campaign keeps outside its log, because the whole log is opened in the end."""

    dice: Secret
    """The latest link of the chain that this host holds."""
    token_secret: str
    signed_by_first_host: bytes | None = None
    """For a campaign imported closed: the last line of its export, which no new key may replace."""


class Key(Struct, frozen=True):
    """An idempotency key and the request that it stands for, both hashed."""

    holder: Holder
    key: str
    request: str


class Checkpoint(Struct, frozen=True):
    """A snapshot after record `seq`, with the ledger entries of those after `since`."""

    seq: int
    version: str
    state: bytes
    folios: Sequence[Folio] = ()
    since: int = 0


class Notice(Struct, frozen=True):
    """For the outbox, if this seat of the campaign, or of a battle's parent, has a webhook."""

    seat: int
    kind: str
    due: float


class Append(Struct, frozen=True):
    """A record, and all that must be committed with it or not at all."""

    campaign: str
    seq: int
    sealed: Sealed
    key: Key | None = None
    tokens: Mapping[str, Holder] = {}
    checkpoint: Checkpoint | None = None
    alarm: float | UnsetType | None = UNSET
    """When the host next has a chore to do here, as a Unix time."""
    vault: Vault | None = None
    revoked: Holder | None = None
    """Whose earlier tokens and webhook end."""
    notices: Sequence[Notice] = ()
    parent_head: int | None = None
    """For a linked battle: the record of its parent's that it was judged at."""
