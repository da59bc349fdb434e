"""A campaign in memory, and how a request to it is handled."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from time import perf_counter
from typing import Final, TypeVar

from msgspec.structs import replace

from domain.campaign.battles.types import battle_id
from domain.campaign.commands import COMMANDS
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.log.timeline import covers
from domain.campaign.state import AnyCampaign
from infra.auth.tokens import Tokens
from infra.clock import Clock
from infra.history.reader import History
from infra.history.snapshots import PendingEntries
from infra.runtime.appends import Prepared, prepare
from infra.runtime.creation import new_battles
from infra.runtime.feed import RecordFeed
from infra.runtime.idempotency import record_made_with
from infra.runtime.submission import Accepted, Submission
from infra.runtime.uncertain_commit import UncertainCommit
from infra.scheduler.jobs import next_due
from infra.store.errors import Busy, Conflict, StoreDown
from infra.store.rows import IdempotencyKey
from infra.store.writer import Writer
from projections.game import AnyGame
from projections.log.append import Head
from projections.log.applied import AppliedRecord

T = TypeVar("T")

ATTEMPTS: Final = 20
_BUSY_SECONDS: Final = 0.08
_FEW_SEATS: Final = 6
_SLOW_SECONDS: Final = 0.02
_SLOW_RECORDS: Final = 100


@dataclass(frozen=True)
class Services:
    """What all the sessions of a process share."""

    games: Mapping[str, AnyGame]
    clock: Clock
    writer: Writer
    readers: Executor
    wake_scheduler: Callable[[str], None]
    announce_record: Callable[[str, int], None]


class CampaignSession:
    """Built off the event loop, since that reads the store, and then used only on it."""

    def __init__(
        self, history: History, services: Services, on_use: Callable[["CampaignSession"], None]
    ) -> None:
        self.history, self.game, self.id = history, history.game, history.id
        self.secrets = history.secrets()
        self.feed = RecordFeed()
        self._services, self._on_use = services, on_use
        self._lock = asyncio.Lock()
        self._reading = asyncio.Lock()
        self._uncertain = UncertainCommit()
        self._slow_until = 0

        head, pending = history.resumed(history.store.head(self.id))
        assert head.campaign is not None
        self.campaign, self.head_hash = head.campaign, head.hash
        self.pending_entries: PendingEntries | None = pending
        self._tokens = Tokens(history.store.tokens(self.id))
        self._has_job = next_due(self.game, self.campaign) is not None

    @property
    def root(self) -> "CampaignSession":
        """The campaign whose tokens work here: this one, or a linked battle's parent."""
        return self

    @property
    def tokens(self) -> Tokens:
        return self.root._tokens

    async def submit(self, submission: Submission) -> Accepted:
        """Add the request's record to the log, or find the one that it has already made."""
        async with self._lock:
            for _ in range(ATTEMPTS):
                if self._uncertain.is_open:
                    await self._catch_up()
                try:
                    return Accepted(await self._handle(submission))
                except Busy:
                    await asyncio.sleep(_BUSY_SECONDS)
                except (Refusal, Conflict) as failure:
                    was_behind = isinstance(failure, Conflict) and await self._catch_up()
                    # A new key is the common case, so the store is asked about it only now.
                    if submission.key and (repeat := await self._repeat(submission.key)):
                        return repeat
                    if not was_behind:
                        raise
        raise StoreDown("another process keeps writing to this campaign")

    async def submit_job(self, request: Request, basis: AnyCampaign) -> None:
        """Submit what the server worked out from `basis`, unless the campaign has moved on."""
        root = self.root.campaign
        try:
            await self.submit(Submission(request, only_after=basis.seq))
        except Refusal:
            if self.campaign is basis and self.root.campaign is root:
                raise

    async def _handle(self, submission: Submission) -> AppliedRecord:
        # 1. Check the caller.
        self._check(submission)
        # 2. Decide the request, and work out all that is stored with its record.
        if self._may_be_slow(submission.request):
            prepared = await asyncio.to_thread(self._prepare, submission)
        else:
            prepared = self._prepare(submission)
        # 3. Commit it.
        committed = self._commit(prepared)
        try:
            await committed
        finally:
            # 4. Move on and tell the sockets, even if the caller has hung up meanwhile.
            if failure := committed.exception():
                self._uncertain.note(failure, self._reread)
            else:
                self._tokens = self._tokens.changed(prepared.append.tokens, prepared.append.revoked)
                self._advance(prepared.applied, prepared.pending, prepared.due)
                self._services.announce_record(self.id, prepared.applied.seq)
        return prepared.applied

    def _check(self, submission: Submission) -> None:
        if submission.token_hash:
            self.tokens.holder_of(submission.token_hash)
        if submission.invite_hash:
            self.tokens.require_open_invite(submission.invite_hash, self.campaign)
        require(
            submission.only_after in (None, self.campaign.seq),
            CampaignError.STALE_VIEW,
            "The campaign has moved on.",
        )

    def _may_be_slow(self, request: Request) -> bool:
        """A rewind or a trimmed session reads the store, and a turn of many seats takes long."""
        return (
            type(request.action) in COMMANDS
            or self.pending_entries is None
            or self.campaign.seq < self._slow_until
            or len(self.campaign.players) > _FEW_SEATS
        )

    def _prepare(self, submission: Submission) -> Prepared:
        head, dice = Head(self.campaign, self.head_hash), self.secrets.dice
        pending = self.pending_entries or self.history.pending_entries(head.seq)
        began, now = perf_counter(), self._services.clock()
        prepared = prepare(self.history, head, pending, submission, dice=dice, now=now)
        is_play = type(submission.request.action) not in COMMANDS
        if is_play and perf_counter() - began > _SLOW_SECONDS:
            self._slow_until = prepared.applied.seq + _SLOW_RECORDS
        return prepared

    def _commit(self, prepared: Prepared) -> asyncio.Future[None]:
        append, services = prepared.append, self._services
        if prepared.due is not None or self._has_job:
            append = replace(append, next_job_at=prepared.due)
        battles = new_battles(services.games, prepared.applied, self.secrets)
        return services.writer.commit(append, *battles)

    def _advance(self, applied: AppliedRecord, pending: PendingEntries, due: float | None) -> None:
        for each in self.campaign.battles:
            self._services.wake_scheduler(battle_id(self.id, each.opened.number))
        self.campaign, self.head_hash = applied.after, applied.stored.hash
        self.pending_entries, self._has_job = pending, due is not None
        self._on_use(self)
        self.feed.publish(applied)
        if due is not None and due <= self._services.clock().timestamp():
            self._services.wake_scheduler(self.id)

    async def _repeat(self, key: IdempotencyKey) -> Accepted | None:
        applied = await asyncio.to_thread(record_made_with, key, self.history)
        if applied is None:
            return None
        if applied.seq > self.campaign.seq:
            await self._catch_up()
        undone = applied.is_play and not covers(self.campaign.spans, applied.seq)
        return Accepted(applied, repeated=True, undone=undone)

    async def refresh(self, *, force: bool = False) -> None:
        """Take in what other processes have written. SQLite is asked only with `force`."""
        store = self.history.store
        if force or store.shared:
            await self.catch_up_to(await asyncio.to_thread(store.head, self.id))

    async def catch_up_to(self, seq: int) -> None:
        if seq > self.campaign.seq:
            async with self._lock:
                if seq > self.campaign.seq:
                    await self._catch_up()

    async def _reread(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        """Take in records that this process has not seen, and say whether there were any."""
        history, base = self.history, Head(self.campaign, self.head_hash)

        def read() -> tuple[list[tuple[AppliedRecord, PendingEntries]], Tokens]:
            found, pending = [], self.pending_entries or history.pending_entries(base.seq)
            for applied in history.replay(base, history.store.head(self.id)):
                pending, _ = pending.with_record(applied)
                found.append((applied, pending))
            return found, Tokens(history.store.tokens(self.id))

        missed, self._tokens = await asyncio.to_thread(read)
        for applied, pending in missed:
            self._advance(applied, pending, next_due(self.game, applied.after))
        self._uncertain.resolve()
        return bool(missed)

    def trim(self) -> None:
        """Drop what the log can give again, since a socket may keep an idle session for months."""
        self.feed.forget_recent()
        self.pending_entries = None

    def require_record(self, seq: int) -> None:
        head = self.campaign.seq
        require(
            seq <= head,
            CampaignError.NO_SUCH_RECORD,
            f"There is no record {seq}: the newest is {head}.",
        )

    async def read(self, slow: Callable[[], T]) -> T:
        """One at a time for a campaign, and apart from writing, so readers hold up only readers."""
        async with self._reading:
            return await asyncio.get_running_loop().run_in_executor(self._services.readers, slow)

    async def at(self, seq: int | None) -> AnyCampaign:
        if seq is None or seq == self.campaign.seq:
            return self.campaign
        self.require_record(seq)
        return (await self.records(seq - 1, 1))[0].after

    async def records(self, after: int, limit: int) -> list[AppliedRecord]:
        self.require_record(after)
        up_to = min(after + limit, self.campaign.seq)
        if after == up_to:
            return []
        return self.feed.recent(after, up_to) or await self.read(
            lambda: list(self.history.records(after, up_to))
        )
