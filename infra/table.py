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

from domain.campaign.battles import battle_id
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import COMMANDS, judge
from domain.campaign.linking import next_step
from domain.campaign.refusal import Refusal, Why, require
from domain.campaign.state import AnyCampaign
from domain.campaign.timeline import covers
from infra.checkpoints import Unsaved
from infra.chores import next_due
from infra.clock import Clock
from infra.credentials import INVITES, Holder, hashed
from infra.founding import battles_opened, notices, salted
from infra.history import History, Point
from infra.reasons import Trouble
from infra.store.rows import Append, Busy, Checkpoint, Conflict, Key, StoreDown
from infra.store.writer import Writer
from projections.game import AnyGame
from projections.moments import Moment

T = TypeVar("T")
Listener: TypeAlias = Callable[[Moment], None]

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
    on_use: Callable[["Table"], None]


class Accepted(NamedTuple):
    moment: Moment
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


def keyed(holder: Holder, key: str | None, request: Request) -> Key | None:
    if key is None:
        return None
    asked = msgspec.json.encode((request.action, request.faces, request.expected_seq))
    return Key(holder, hashed(key)[:32], hashed(asked.decode())[:32])


class Table:
    """Built off the event loop, since that reads the store, and used only on it."""

    def __init__(self, history: History, wiring: Wiring, parent: "Table | None") -> None:
        self.parent = parent
        self.history = history
        self.game = history.game
        self.id = history.id
        self.vault = history.vault()
        self._wiring = wiring
        self._lock = asyncio.Lock()
        self._listeners: set[Listener] = set()
        self._reading = asyncio.Lock()
        self._slow_until = 0
        self._in_doubt = False
        self._inquiry: asyncio.Task[None] | None = None

        self.unsaved: Unsaved | None
        self.campaign, self.head_hash, self.unsaved = history.resumed(history.store.head(self.id))
        self._recent = deque[Moment](maxlen=_RECENT)
        self.tokens = history.store.tokens(self.id)
        self._secret = self.vault.dice
        self._due = next_due(self.game, self.campaign)

    def holder_of(self, token_hash: str) -> Holder:
        holder = (self.parent or self).tokens.get(token_hash)
        if holder is None or holder in INVITES:
            raise Refusal(
                Trouble.BAD_TOKEN,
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
        self.unsaved = None

    def require_record(self, seq: int) -> None:
        head = self.campaign.seq
        require(seq <= head, Why.NO_SUCH_RECORD, f"There is no record {seq}: the newest is {head}.")

    async def read(self, slow: Callable[[], T]) -> T:
        """One at a time for a campaign, and apart from writing, so readers hold up only readers."""
        async with self._reading:
            return await asyncio.get_running_loop().run_in_executor(self._wiring.readers, slow)

    async def at(self, seq: int | None) -> AnyCampaign:
        if seq is None or seq == self.campaign.seq:
            return self.campaign
        return (await self.moments(seq - 1, 1, required=True))[0].after

    async def moments(self, after: int, limit: int, *, required: bool = False) -> list[Moment]:
        self.require_record(after + required)
        up_to = min(after + limit, self.campaign.seq)
        if after == up_to:
            return []
        if self._recent and (first := self._recent[0].seq) <= after + 1:
            return list(islice(self._recent, after + 1 - first, up_to + 1 - first))
        return await self.read(lambda: list(self.history.moments(after, up_to)))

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

    async def submit_at(self, basis: AnyCampaign, chore: Request) -> None:
        """Submit a chore, unless the campaign has moved on from the one that it was meant for."""

        def unmoved(campaign: AnyCampaign) -> None:
            require(campaign.seq == basis.seq, Why.STALE_VIEW, "The campaign has moved on.")

        parent = self.parent and self.parent.campaign
        try:
            await self.submit(chore, extras=Extras(check=unmoved))
        except Refusal:
            if self.campaign is basis and parent is (self.parent and self.parent.campaign):
                raise

    async def submit(
        self, request: Request, key: Key | None = None, extras: Extras = _PLAIN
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
                require(request.actor != "host", Why.STALE_VIEW, "The parent has moved on.")
        raise StoreDown("the battle's parent keeps changing")

    async def _submit(self, request: Request, key: Key | None, extras: Extras) -> Accepted:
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

    async def _append(self, request: Request, key: Key | None, extras: Extras) -> Moment:
        if extras.bearer:
            self.holder_of(extras.bearer)
        if extras.check:
            extras.check(self.campaign)
        # A rewind or a rested table reads the store, and a large table's turn is slow.
        if (
            type(request.action) in COMMANDS
            or self.unsaved is None
            or self.campaign.seq < self._slow_until
            or len(self.campaign.players) > _SMALL_TABLE
        ):
            moment, unsaved, checkpoint = await asyncio.to_thread(self._judge, request)
        else:
            moment, unsaved, checkpoint = self._judge(request)
        tokens = extras.tokens(moment.after) if extras.tokens else {}
        due = next_due(self.game, moment.after)
        alarm = UNSET if due is None and self._due is None else due
        committed = self._wiring.writer.commit(
            Append(
                self.id,
                moment.seq,
                moment.sealed,
                key,
                tokens,
                checkpoint,
                alarm,
                None,
                extras.revoked,
                notices(self.campaign, moment),
                extras.parent_head,
            ),
            *battles_opened(self._wiring.games, moment, self.vault),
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
                self._take(moment, due, unsaved)
                self._wiring.on_record(self.id, moment.seq)
            elif isinstance(failure, StoreDown) and not isinstance(failure, Busy):
                self._in_doubt = True
                if self._inquiry is None or self._inquiry.done():
                    self._inquiry = asyncio.create_task(self._resolve_doubt())
        return moment

    def _judge(self, request: Request) -> tuple[Moment, Unsaved, Checkpoint | None]:
        began = perf_counter()
        campaign, recall, secret = self.campaign, self.history.at, self._secret
        if secret.index != campaign.secret_index:
            self._secret = secret = self.vault.dice.back_to(campaign.secret_index)
        now = max(self._wiring.clock(), campaign.at)
        record = judge(Hearing(self.game.rules, campaign, request, now, secret, recall))
        moment = Moment(self.game, campaign, salted(record, self.head_hash), recall)
        if perf_counter() - began > _SLOW_SECONDS and type(request.action) not in COMMANDS:
            self._slow_until = moment.seq + _SLOW_RECORDS
        return moment, *(self.unsaved or self.history.unsaved(campaign.seq)).with_record(moment)

    def _take(self, moment: Moment, due: float | None, unsaved: Unsaved) -> None:
        for each in self.campaign.battles:
            self._wiring.on_chore(battle_id(self.id, each.opened.number))
        self.campaign, self.head_hash, self._due = moment.after, moment.sealed.hash, due
        self.unsaved = unsaved
        self._recent.append(moment)
        self._wiring.on_use(self)
        for listener in self._listeners:
            listener(moment)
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
        history, base = self.history, Point(self.campaign, self.head_hash)

        def read() -> tuple[list[tuple[Moment, Unsaved]], dict[str, Holder]]:
            found, unsaved = [], self.unsaved or history.unsaved(base.seq)
            for moment in history.replay(base, history.store.head(self.id)):
                unsaved, _ = unsaved.with_record(moment)
                found.append((moment, unsaved))
            return found, history.store.tokens(self.id)

        missed, self.tokens = await asyncio.to_thread(read)
        for moment, unsaved in missed:
            self._take(moment, next_due(self.game, moment.after), unsaved)
        self._in_doubt = False
        return bool(missed)

    async def _repeat(self, key: Key | None) -> Accepted | None:
        if key is None:
            return None
        first = await asyncio.to_thread(self.history.store.first_use, self.id, key)
        if first is None:
            return None
        seq, request = first
        require(
            request == key.request,
            Trouble.KEY_REUSED,
            f"That idempotency key made record {seq}, for a different request. Use a new key.",
        )
        if seq > self.campaign.seq:
            await self._catch_up()
        (moment,) = await asyncio.to_thread(lambda: list(self.history.moments(seq - 1, seq)))
        undone = moment.is_play and not covers(self.campaign.spans, seq)
        return Accepted(moment, repeated=True, undone=undone)
