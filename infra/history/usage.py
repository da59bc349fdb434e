"""How much a log has stored. It is kept in the snapshots, so counting costs no write."""

from typing import Final

from msgspec import Struct

from domain.campaign.commands import Say
from domain.campaign.log.chain import SALT_BYTES, StoredRecord
from projections.log.applied import AppliedRecord

_SALT_AND_HASHES: Final = SALT_BYTES + 64


def size_of(stored: StoredRecord) -> int:
    return len(stored.body) + _SALT_AND_HASHES


class Usage(Struct, frozen=True):
    total: int = 0
    """The bytes of its records, snapshots and ledger entries."""
    messages: dict[str, int] = {}
    """The bytes of the records that hold each sender's messages."""

    def plus(self, size: int) -> "Usage":
        return Usage(self.total + size, self.messages)

    def with_record(self, applied: AppliedRecord) -> "Usage":
        size, messages = size_of(applied.stored), self.messages
        if type(applied.record.action) is Say:
            sender = str(applied.record.actor)
            messages = messages | {sender: messages.get(sender, 0) + size}
        return Usage(self.total + size, messages)
