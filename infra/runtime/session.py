"""A campaign in memory, and the one path by which records are added to it."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from time import perf_counter
from typing import Final, NamedTuple, TypeAlias, TypeVar

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.battles.linking import next_step
from domain.campaign.battles.types import battle_id
from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import COMMANDS, decide
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.log.timeline import covers
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import INVITES, Holder, hashed
from infra.clock import Clock
from infra.errors import HostError
from infra.history.reader import Head, History
from infra.history.snapshots import PendingEntries
from infra.runtime.appends import battles_opened, notices, salted
from infra.scheduler.jobs import next_due
from infra.store.errors import Busy, Conflict, StoreDown
from infra.store.rows import Append, IdempotencyKey, Snapshot
from infra.store.writer import Writer
from projections.game import AnyGame
from projections.log.applied import AppliedRecord

T = TypeVar("T")
Listener: TypeAlias = Callable[[AppliedRecord], None]

_RECHECK_SECONDS: Final = 0.25
_BUSY_SECONDS: Final = 0.08
_SMALL_TABLE: Final = 6
_SLOW_SECONDS: Final = 0.02
_SLOW_RECORDS: Final = 100
_RECENT: Final = 8
_ATTEMPTS: Final = 20


@dataclass(frozen=True)
class Wiring:
    writer: Writer
    readers: Executor
    clock: Clock
    games: Mapping[str, AnyGame]
    on_chore: Callable[[str], None]
    on_record: Callable[[str, int], None]
    on_use: Callable[["CampaignSession"], None]


class Accepted(NamedTuple):
    applied: AppliedRecord
    repeated: bool = False
    undone: bool = False


class Extras(NamedTuple):
    """What goes with a request, and is looked at under the campaign's lock."""

    bearer: str | None = None
    """The hash of a token that must still be good."""
    check: Callable[[AnyCampaign], None] | None = None
    tokens: Callable[[AnyCampaign], Mapping[str, Holder]] | None = None
    revoked: Holder | None = None
    parent_head: int | None = None


_PLAIN: Final = Extras()


def idempotency_key(holder: Holder, key: str | None, request: Request) -> IdempotencyKey | None:
    if key is None:
        return None
    asked = msgspec.json.encode((request.action, request.faces, request.expected_seq))
    return IdempotencyKey(holder, hashed(key)[:32], hashed(asked.decode())[:32])


class CampaignSession:
    """Built off the event loop, since that reads the store, and used only on it."""

    def __init__(self, history: History, wiring: Wiring, parent: "CampaignSession | None") -> None:
        self.parent = parent
        self.history = history
        self.game = history.game
        self.id = history.id
        self.campaign_secrets = history.campaign_secrets()
        self._wiring = wiring
        self._lock = asyncio.Lock()
        self._listeners: set[Listener] = set()
        self._reading = asyncio.Lock()
        self._slow_until = 0
        self._in_doubt = False
        self._inquiry: asyncio.Task[None] | None = None

        self.pending_entries: PendingEntries | None
        self.campaign, self.head_hash, self.pending_entries = history.resumed(
            history.store.head(self.id)
        )
        self._recent = deque[AppliedRecord](maxlen=_RECENT)
        self.tokens = history.store.tokens(self.id)
        self._secret = self.campaign_secrets.dice
        self._due = next_due(self.game, self.campaign)

    def holder_of(self, token_hash: str) -> Holder:
        holder = (self.parent or self).tokens.get(token_hash)
        if holder is None or holder in INVITES:
            raise Refusal(
                HostError.BAD_TOKEN,
                "That is not a token of this campaign, or it has been replaced.",
            )
        return holder

    @property
    def is_watched(self) -> bool:
        return bool(self._listeners)

    def listen(self, listener: Listener) -> None:
        self._listeners.add(listener)

    def stop_listening(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def rest(self) -> None:
        """Drop what the log can give again, since a socket may keep an idle table for months."""
        self._recent.clear()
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
            return await asyncio.get_running_loop().run_in_executor(self._wiring.readers, slow)

    async def at(self, seq: int | None) -> AnyCampaign:
        if seq is None or seq == self.campaign.seq:
            return self.campaign
        return (await self.applied_records(seq - 1, 1, required=True))[0].after

    async def applied_records(
        self, after: int, limit: int, *, required: bool = False
    ) -> list[AppliedRecord]:
        self.require_record(after + required)
        up_to = min(after + limit, self.campaign.seq)
        if after == up_to:
            return []
        if self._recent and (first := self._recent[0].seq) <= after + 1:
            return list(islice(self._recent, after + 1 - first, up_to + 1 - first))
        return await self.read(lambda: list(self.history.applied_records(after, up_to)))

    async def refresh(self, *, surely: bool = False) -> None:
        """Take in what others have written. On an unshared store, only the operator can."""
        if self.parent:
            await self.parent.refresh(surely=surely)
        store = self.history.store
        head = await asyncio.to_thread(store.head, self.id) if surely or store.shared else 0
        if head > self.campaign.seq:
            await self.reach(head)
        await self.follow_parent()

    async def reach(self, head: int) -> None:
        async with self._lock:
            if head > self.campaign.seq:
                await self._catch_up()

    async def follow_parent(self) -> None:
        """Bring a linked battle into step with its parent: its dice, its players and its pauses."""
        if self.parent is None:
            return
        if self.parent.campaign.closed and not self.campaign.closed:
            self.campaign = replace(self.campaign, closed=True, proposals=())
        while step := next_step(self.parent.campaign, self.campaign):
            await self.submit_at(self.campaign, step)

    async def submit_at(self, basis: AnyCampaign, job: Request) -> None:
        """Submit a chore, unless the campaign has moved on from the one that it was meant for."""

        def unmoved(campaign: AnyCampaign) -> None:
            require(
                campaign.seq == basis.seq, CampaignError.STALE_VIEW, "The campaign has moved on."
            )

        parent = self.parent and self.parent.campaign
        try:
            await self.submit(job, extras=Extras(check=unmoved))
        except Refusal:
            if self.campaign is basis and parent is (self.parent and self.parent.campaign):
                raise

    async def submit(
        self, request: Request, key: IdempotencyKey | None = None, extras: Extras = _PLAIN
    ) -> Accepted:
        if self.parent is None:
            return await self._submit(request, key, extras)
        for _ in range(_ATTEMPTS):
            if request.actor != "host":
                await self.follow_parent()
            head = self.parent.campaign.seq
            try:
                return await self._submit(request, key, extras._replace(parent_head=head))
            except Conflict:
                await self.parent.refresh(surely=True)
                require(
                    request.actor != "host", CampaignError.STALE_VIEW, "The parent has moved on."
                )
        raise StoreDown("the battle's parent keeps changing")

    async def _submit(
        self, request: Request, key: IdempotencyKey | None, extras: Extras
    ) -> Accepted:
        async with self._lock:
            for _ in range(_ATTEMPTS):
                if self._in_doubt:
                    await self._catch_up()
                # A new key is the common case, so the store is asked about it only on failure.
                try:
                    return Accepted(await self._append(request, key, extras))
                except Busy:
                    await asyncio.sleep(_BUSY_SECONDS)
                except (Refusal, Conflict) as failure:
                    moved = await self._catch_up() if isinstance(failure, Conflict) else False
                    if repeat := await self._repeat(key):
                        return repeat
                    if not moved:
                        raise
        raise StoreDown("another process keeps writing to this campaign")

    async def _append(
        self, request: Request, key: IdempotencyKey | None, extras: Extras
    ) -> AppliedRecord:
        if extras.bearer:
            self.holder_of(extras.bearer)
        if extras.check:
            extras.check(self.campaign)
        # A rewind or a rested table reads the store, and a large table's turn is slow.
        if (
            type(request.action) in COMMANDS
            or self.pending_entries is None
            or self.campaign.seq < self._slow_until
            or len(self.campaign.players) > _SMALL_TABLE
        ):
            applied, pending_entries, snapshot = await asyncio.to_thread(self._judge, request)
        else:
            applied, pending_entries, snapshot = self._judge(request)
        tokens = extras.tokens(applied.after) if extras.tokens else {}
        due = next_due(self.game, applied.after)
        next_job_at = UNSET if due is None and self._due is None else due
        committed = self._wiring.writer.commit(
            Append(
                self.id,
                applied.seq,
                applied.stored,
                key,
                tokens,
                snapshot,
                next_job_at,
                None,
                extras.revoked,
                notices(self.campaign, applied),
                extras.parent_head,
            ),
            *battles_opened(self._wiring.games, applied, self.campaign_secrets),
        )
        try:
            await committed
        finally:
            # Even if the caller has hung up, a stored record must be announced.
            failure = committed.exception()
            if failure is None:
                if tokens or extras.revoked:
                    kept = {
                        token: holder
                        for token, holder in self.tokens.items()
                        if holder != extras.revoked
                    }
                    self.tokens = kept | dict(tokens)
                self._take(applied, due, pending_entries)
                self._wiring.on_record(self.id, applied.seq)
            elif isinstance(failure, StoreDown) and not isinstance(failure, Busy):
                self._in_doubt = True
                if self._inquiry is None or self._inquiry.done():
                    self._inquiry = asyncio.create_task(self._resolve_doubt())
        return applied

    def _judge(self, request: Request) -> tuple[AppliedRecord, PendingEntries, Snapshot | None]:
        began = perf_counter()
        campaign, state_at, secret = self.campaign, self.history.at, self._secret
        if secret.index != campaign.secret_index:
            self._secret = secret = self.campaign_secrets.dice.back_to(campaign.secret_index)
        now = max(self._wiring.clock(), campaign.at)
        record = decide(DecisionContext(self.game.rules, campaign, request, now, secret, state_at))
        applied = AppliedRecord(self.game, campaign, salted(record, self.head_hash), state_at)
        if perf_counter() - began > _SLOW_SECONDS and type(request.action) not in COMMANDS:
            self._slow_until = applied.seq + _SLOW_RECORDS
        return applied, *(
            self.pending_entries or self.history.pending_entries(campaign.seq)
        ).with_record(applied)

    def _take(
        self, applied: AppliedRecord, due: float | None, pending_entries: PendingEntries
    ) -> None:
        for each in self.campaign.battles:
            self._wiring.on_chore(battle_id(self.id, each.opened.number))
        self.campaign, self.head_hash, self._due = applied.after, applied.stored.hash, due
        self.pending_entries = pending_entries
        self._recent.append(applied)
        self._wiring.on_use(self)
        for listener in self._listeners:
            listener(applied)
        if due is not None and due <= self._wiring.clock().timestamp():
            self._wiring.on_chore(self.id)

    async def _resolve_doubt(self) -> None:
        """A failed commit may have landed, and then the table must hear of it unprompted."""
        while self._in_doubt:
            await asyncio.sleep(_RECHECK_SECONDS)
            async with self._lock:
                with suppress(StoreDown):
                    await self._catch_up()

    async def _catch_up(self) -> bool:
        """Take in records that this process has not seen, and say whether there were any."""
        history, base = self.history, Head(self.campaign, self.head_hash)

        def read() -> tuple[list[tuple[AppliedRecord, PendingEntries]], dict[str, Holder]]:
            found, pending_entries = [], self.pending_entries or history.pending_entries(base.seq)
            for applied in history.replay(base, history.store.head(self.id)):
                pending_entries, _ = pending_entries.with_record(applied)
                found.append((applied, pending_entries))
            return found, history.store.tokens(self.id)

        missed, self.tokens = await asyncio.to_thread(read)
        for applied, pending_entries in missed:
            self._take(applied, next_due(self.game, applied.after), pending_entries)
        self._in_doubt = False
        return bool(missed)

    async def _repeat(self, key: IdempotencyKey | None) -> Accepted | None:
        if key is None:
            return None
        first = await asyncio.to_thread(self.history.store.first_use, self.id, key)
        if first is None:
            return None
        seq, request = first
        require(
            request == key.request,
            HostError.KEY_REUSED,
            f"That idempotency key made record {seq}, for a different request. Use a new key.",
        )
        if seq > self.campaign.seq:
            await self._catch_up()
        (applied,) = await asyncio.to_thread(
            lambda: list(self.history.applied_records(seq - 1, seq))
        )
        undone = applied.is_play and not covers(self.campaign.spans, seq)
        return Accepted(applied, repeated=True, undone=undone)
