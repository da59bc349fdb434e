"""A campaign in memory, and how a request to it is handled."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from time import perf_counter
from typing import Final, TypeVar

from msgspec.structs import replace

from domain.campaign.battles.types import battle_id
from domain.campaign.commands import COMMANDS, Say
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.log.timeline import covers
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat, Viewer
from infra.auth.tokens import Tokens
from infra.clock import Clock
from infra.errors import HostError
from infra.history.log_view import LogView
from infra.history.reader import History, unknown_campaign
from infra.history.snapshots import PendingEntries
from infra.history.usage import size_of
from infra.runtime.appends import Prepared, prepare
from infra.runtime.caps import Caps
from infra.runtime.catching_up import WENT_BACK_MESSAGE, find_missed
from infra.runtime.coalescing import Coalescer
from infra.runtime.creation import new_battles
from infra.runtime.feed import RecordFeed
from infra.runtime.idempotency import host_key, record_made_with
from infra.runtime.submission import Accepted, Submission
from infra.runtime.threads import Threads
from infra.runtime.uncertain_commit import UncertainCommit
from infra.scheduler.jobs import next_due
from infra.store.base import Stored
from infra.store.errors import Busy, Conflict, StoreDown
from infra.store.rows import Basis, IdempotencyKey, PlanRow
from infra.store.writer import Writer
from projections.game import AnyGame
from projections.log.append import Head
from projections.log.applied import AppliedRecord

log = logging.getLogger(__name__)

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
    threads: Threads
    caps: Caps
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
        self._refreshes = Coalescer()
        self._uncertain = UncertainCommit()
        self._slow_until = 0
        self._was_locked = False
        self._lost_hash: bytes | None = None
        """The last record that the store has lost, until the table has been told."""
        self.is_gone = False

        head, pending = history.resumed(history.store.head(self.id))
        if head.campaign is None:
            raise unknown_campaign(self.id)
        self.campaign, self.head_hash = head.campaign, head.hash
        self.pending_entries: PendingEntries | None = pending
        self._usage = pending.usage
        self._bytes_in_battles = history.store.bytes_in_battles(self.id)
        self._tokens = history.store.tokens(self.id)
        self._has_job = next_due(self.game, self.campaign) is not None

    @property
    def root(self) -> "CampaignSession":
        """The campaign whose tokens work here: this one, or a linked battle's parent."""
        return self

    @property
    def tokens(self) -> Tokens:
        return self.root._tokens

    @property
    def stored_bytes(self) -> int:
        """Of the whole campaign, with its linked battles."""
        return self.root._usage.total + self.root._bytes_in_battles

    @property
    def is_full(self) -> bool:
        return self._services.caps.is_full(self.stored_bytes)

    def log_view(self) -> LogView:
        return LogView(self.history, self.campaign, self.pending_entries, tuple(self.feed.recent))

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

    async def submit_unrefreshed(self, submission: Submission) -> Accepted:
        """For a caller who has not had the session refreshed. The commit checks what that would.

        Only success can be trusted, so anything else is asked again of a refreshed session.
        """
        if not self.history.store.shared and self.root is self:
            return await self.submit(submission)
        if self.root is self and not (self._lost_hash or self._uncertain.is_open):
            async with self._lock:
                with suppress(Refusal, Conflict, Busy):
                    basis = Basis(self.head_hash, self._tokens.changes)
                    return Accepted(await self._handle(submission, basis))
        await self.refresh()
        if submission.credential:
            self.tokens.require(submission.credential)
        return await self.submit(submission)

    async def submit_job(
        self,
        request: Request,
        basis: AnyCampaign,
        not_before: datetime | None = None,
        plan: PlanRow | None = None,
    ) -> None:
        """Submit what the server worked out from `basis`, unless the campaign has moved on."""
        root = self.root.campaign
        try:
            await self.submit(
                Submission(request, only_after=basis.seq, not_before=not_before, plan=plan)
            )
        except Refusal:
            if self.campaign is basis and self.root.campaign is root:
                raise

    async def announce(self, text: str, key: str, to: tuple[Seat, ...] | None = None) -> None:
        """Write to the table as the host, once for each `key`. A closed log takes no message."""
        request = Request("host", Say(text, to))
        if not self.campaign.closed:
            await self.submit(Submission(request, host_key(key, request)))

    async def _handle(self, submission: Submission, basis: Basis | None = None) -> AppliedRecord:
        # 1. Check the caller.
        self._check(submission)
        # 2. Decide the request, and work out all that is stored with its record.
        if self._may_be_slow(submission.request):
            prepared = await self._on_thread(self._prepare, submission, self.feed.viewers)
        else:
            prepared = self._prepare(submission, set())
        # 3. Commit it.
        append, committed = prepared.append, self._commit(prepared, basis)
        try:
            await committed
        finally:
            # 4. Move on and tell the sockets, even if the caller has hung up meanwhile.
            failure = committed.exception()
            self._was_locked = isinstance(failure, Busy)
            if failure:
                self._uncertain.note(failure, self.reread)
            else:
                self._tokens = self._tokens.changed(
                    append.tokens, append.revoked, append.renumbered
                )
                self._advance(prepared.applied, prepared.pending, prepared.due)
                self._services.announce_record(self.id, prepared.applied.seq)
        return prepared.applied

    def _check(self, submission: Submission) -> None:
        if submission.credential:
            self.tokens.require(submission.credential)
        if submission.invite_hash:
            self.tokens.require_open_invite(submission.invite_hash, self.campaign)
        require(
            submission.only_after in (None, self.campaign.seq),
            CampaignError.STALE_VIEW,
            "The campaign has moved on.",
        )
        if submission.only_after is None:
            self._services.caps.require_room(
                submission.request, self._usage, self.stored_bytes, in_battle=self.root is not self
            )
        if submission.guard:
            submission.guard(self.campaign)

    async def _on_thread(self, work: Callable[..., T], *arguments: object) -> T:
        threads = self._services.threads
        return await threads.with_snapshots(lambda: threads.deciding.run(partial(work, *arguments)))

    def _may_be_slow(self, request: Request) -> bool:
        """A rewind or a trimmed session reads the store, and a turn of many seats takes long."""
        return (
            type(request.action) in COMMANDS
            or self.pending_entries is None
            or self.campaign.seq < self._slow_until
            or len(self.campaign.players) > _FEW_SEATS
        )

    def _prepare(self, submission: Submission, viewers: set[Viewer]) -> Prepared:
        head, dice = Head(self.campaign, self.head_hash), self.secrets.dice
        pending = self.pending_entries or self.history.pending_entries(head.seq)
        began, now = perf_counter(), self._services.clock()
        try:
            prepared = prepare(self.history, head, pending, submission, dice=dice, now=now)
            prepared.applied.encode_for(viewers)
        finally:
            # A refusal can be slow too.
            is_play = type(submission.request.action) not in COMMANDS
            if is_play and perf_counter() - began > _SLOW_SECONDS:
                self._slow_until = head.seq + _SLOW_RECORDS
        return prepared

    def _commit(self, prepared: Prepared, basis: Basis | None) -> asyncio.Future[None]:
        append, services = prepared.append, self._services
        if prepared.due is not None or self._has_job:
            append = replace(append, next_job_at=prepared.due)
        if basis:
            append = replace(append, basis=basis)
        battles = new_battles(services.games, prepared.applied, self.secrets)
        return services.writer.commit(append, *battles, alone=self._was_locked)

    def _advance(self, applied: AppliedRecord, pending: PendingEntries, due: float | None) -> None:
        for each in self.campaign.battles:
            self._services.wake_scheduler(battle_id(self.id, each.opened.number))
        self.campaign, self.head_hash = applied.after, applied.stored.hash
        self.pending_entries, self._has_job = pending, due is not None
        if self.root is not self:
            self.root._bytes_in_battles += size_of(applied.stored)
        self._usage = pending.usage
        self._on_use(self)
        self.feed.publish(applied)
        if due is not None and due <= self._services.clock().timestamp():
            self._services.wake_scheduler(self.id)
        if self.is_full:
            self._services.wake_scheduler(self.root.id)

    async def _repeat(self, key: IdempotencyKey) -> Accepted | None:
        applied = await self._on_thread(record_made_with, key, self.history)
        if applied is None:
            return None
        if applied.seq > self.campaign.seq:
            await self._catch_up()
        undone = applied.is_play and not covers(self.campaign.spans, applied.seq)
        return Accepted(applied, repeated=True, undone=undone)

    async def refresh(self, *, force: bool = False) -> None:
        """Take in what other processes have written. SQLite is asked only with `force`."""
        if force or self.history.store.shared:
            await self._refreshes.run(self._compare_with_store)
        if lost := self._lost_hash:
            await self.announce(WENT_BACK_MESSAGE, f"lost {lost.hex()}")
            self._lost_hash = None

    async def _compare_with_store(self) -> None:
        seq, known = self.campaign.seq, self.head_hash
        stored = await asyncio.to_thread(self.history.store.progress, self.id, seq)
        is_sound = stored.hash == known and not self.lacks_access_changes(stored)
        await (self.catch_up_to(stored.head) if is_sound else self.reread())

    def lacks_access_changes(self, stored: Stored) -> bool:
        return stored.access_changes != self._tokens.changes

    async def catch_up_to(self, seq: int) -> None:
        if seq > self.campaign.seq:
            async with self._lock:
                if seq > self.campaign.seq:
                    await self._catch_up()

    async def reread(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        """Come into step with the store, and say whether that changed the log."""
        known, viewers = Head(self.campaign, self.head_hash), self.feed.viewers
        try:
            missed = await self._on_thread(
                find_missed, self.history, known, self.pending_entries, viewers
            )
        except Refusal as refusal:
            if refusal.reason is HostError.UNKNOWN_CAMPAIGN:
                self.is_gone = True
                self._uncertain.resolve()
                self.feed.changed(refusal)
            raise
        self._tokens = missed.tokens
        if missed.records and self.root is not self:
            # A battle's sockets go by the parent's tokens, which may have ended before these.
            await self.root.refresh()
        if missed.went_back:
            self._note_loss()
        elif not missed.records:
            self.feed.changed()
        for applied, pending in missed.records:
            self._advance(applied, pending, next_due(self.game, applied.after))
        self._uncertain.resolve()
        return bool(missed.records)

    def _note_loss(self) -> None:
        log.error("The database has lost record %d of campaign %s", self.campaign.seq, self.id)
        self.root._lost_hash = self.head_hash
        self.feed.changed(
            Refusal(HostError.LOG_WENT_BACK, "The database lost records. Load the campaign afresh.")
        )
        self._services.wake_scheduler(self.root.id)

    def trim(self) -> None:
        """Drop what the log can give again, since a socket may keep an idle session for months."""
        self.feed.recent.clear()
        self.pending_entries = None
