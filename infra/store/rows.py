"""What goes into a store."""

from collections.abc import Mapping, Sequence
from secrets import token_hex
from typing import Final, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.dice.source import Secret
from domain.campaign.log.chain import StoredRecord
from infra.auth.credentials import Holder
from projections.ledger.entries import LedgerBatch

DUMP_ROWS: Final = 500


class CampaignSecrets(Struct, frozen=True):
    """What a campaign keeps outside its log, because the whole log is opened in the end."""

    dice: Secret
    """The latest link of the chain that this host holds."""
    token_secret: str
    signed_by_first_host: bytes | None = None
    """For a campaign imported closed: the last line of its export, which no new key may replace."""

    @classmethod
    def new(cls, dice: Secret, signed_by_first_host: bytes | None = None) -> "CampaignSecrets":
        return cls(dice, token_hex(32), signed_by_first_host)


class IdempotencyKey(Struct, frozen=True):
    """An idempotency key and the request that it stands for, both hashed."""

    holder: Holder
    key: str
    request: str


class Snapshot(Struct, frozen=True):
    """A snapshot after record `seq`, with the ledger entries of those after `since`."""

    seq: int
    version: str
    state: bytes
    ledger_batches: Sequence[LedgerBatch] = ()
    since: int = 0


class OutboxEntry(Struct, frozen=True):
    """For each webhook that this role has in the campaign, or in a battle's parent."""

    holder: Holder
    kind: str
    due: float


class PlanRow(Struct, frozen=True):
    """A seat's plan, to be written only over the one that has this `revision`."""

    seat: int
    revision: str
    body: bytes
    is_running: bool = True


class Basis(NamedTuple):
    """What a worker took for the store's state, without asking, when it decided a record."""

    previous_hash: bytes
    access_changes: int


class Append(Struct, frozen=True):
    """A record, and all that must be committed with it or not at all."""

    campaign: str
    seq: int
    stored: StoredRecord
    key: IdempotencyKey | None = None
    tokens: Mapping[str, Holder] = {}
    snapshot: Snapshot | None = None
    next_job_at: float | UnsetType | None = UNSET
    """When the scheduler next has a job here, as a Unix time."""
    secrets: CampaignSecrets | None = None
    revoked: Holder | None = None
    """Whose earlier tokens, keys, grants and webhooks end."""
    outbox: Sequence[OutboxEntry] = ()
    parent_head: int | None = None
    """For a linked battle: the record of its parent's that it was judged at."""
    plan: PlanRow | None = None
    """The plan that sent this record's action, as it then stands."""
    departed: int | None = None
    """A seat whose player has gone, so that their plan and notes go too."""
    renumbered: Sequence[int] = ()
    """The seats that each move up by one, in order."""
    basis: Basis | None = None
    """On a shared store: the record is a conflict unless this still holds."""

    @property
    def waits_for_answers(self) -> bool:
        """Whether its commit takes several round trips, for which no other should hold its lock."""
        return bool(self.parent_head or self.plan or self.revoked)
