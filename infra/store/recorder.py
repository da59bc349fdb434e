"""What both stores add to the eventsourcing library's recorder.

The subclasses in sqlite.py and postgres.py override its underscored hooks, as the library's own
recorders do, so pyproject.toml caps its version.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Final

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from domain.campaign.log.chain import SALT_BYTES, StoredRecord
from infra.store.rows import Append

_TOPIC: Final = "record"
_DIGEST_AT: Final = SALT_BYTES
_HASH_AT: Final = _DIGEST_AT + 32
_BODY_AT: Final = _HASH_AT + 32


class CampaignRecorder(AggregateRecorder):
    """A campaign is a stream, and a record one stored event in it.

    `insert_events` also takes the `appends` that the events came from, and writes their side
    tables in the same transaction.
    """

    @abstractmethod
    def insert_pages(self, pages: Iterable[Sequence[Append]]) -> None:
        """In one transaction, with only a page in memory at a time."""


HASH_COLUMN: Final = f"substr(state, {_HASH_AT + 1}, 32)"


def as_events(appends: Iterable[Append]) -> list[StoredEvent]:
    return [StoredEvent(each.campaign, each.seq, _TOPIC, _packed(each.stored)) for each in appends]


def _packed(stored: StoredRecord) -> bytes:
    return b"".join((stored.salt, stored.digest, stored.hash, stored.body))


def as_record(event: StoredEvent) -> StoredRecord:
    state = event.state
    return StoredRecord(
        state[_BODY_AT:], state[:_DIGEST_AT], state[_DIGEST_AT:_HASH_AT], state[_HASH_AT:_BODY_AT]
    )
