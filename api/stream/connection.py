"""One socket. It keeps its own place in the log, so it misses no record."""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Final

import msgspec
from msgspec import Struct

from api import limits, parsing
from api.callers import Caller
from api.context import ApiContext
from api.http.pages import up_to_bytes
from api.http.routes.play import MOVERS
from api.live_view import LiveView
from api.problems import as_problem
from api.stream import frames
from api.stream.channel import FrameChannel, next_frame
from api.stream.screens import Screens
from api.stream.views import SentView
from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.types import SPECTATOR, Viewer
from infra.history.log_view import LogView
from infra.runtime.readers import Read
from infra.runtime.session import CampaignSession
from projections.log.applied import AppliedRecord

_BURST_RECORDS: Final = 1000
_BETWEEN_SCREENS: Final = 0.05
"""Seconds. A screen is many reads in one, and no rate limit counts it."""


class _BattleListener:
    """Notes any move in the linked battles that a view shows."""

    viewer: Viewer = SPECTATOR

    def __init__(self, on_news: Callable[[], None]) -> None:
        self._on_news, self._watched = on_news, set[CampaignSession]()

    def watch(self, battles: Iterable[CampaignSession]) -> None:
        for each in self._watched:
            each.feed.unsubscribe(self)
        self._watched = set(battles)
        for each in self._watched:
            each.feed.subscribe(self)

    def on_record(self, applied: AppliedRecord) -> None:
        self._on_news()

    def on_change(self, ending: Refusal | None) -> None:
        self._on_news()


class StreamConnection:
    def __init__(
        self, context: ApiContext, channel: FrameChannel, caller: Caller, hello: frames.HelloFrame
    ) -> None:
        self._context, self._caller, self._channel = context, caller, channel
        self._session, self.viewer, self._hello = caller.session, caller.viewer, hello
        self._cursor = -1
        self._follows_view = hello.views or hello.patches or hello.screen
        signer, secrets = context.runtime.signer, caller.session.secrets
        self._screens = Screens(self.viewer, signer, secrets) if hello.screen else None
        channel.compress_up_to = limits.DEFLATED_BYTES // caller.reader.share**2
        self._live: LiveView | None = None
        self._sent: SentView | None = None
        self._ending: Refusal | None = None
        self._is_reading = False
        self._news = asyncio.Event()
        self._battles = _BattleListener(self._news.set)

    async def run(self) -> None:
        watched = {self._session, self._session.root}
        for each in watched:
            each.feed.subscribe(self)
        try:
            welcome = await self._read_view()
            self._channel.push(welcome.frame(b"welcome"))
            if self._screens:
                self._channel.push(bytes(welcome.screen_frame))
            self._cursor = welcome.seq if self._hello.after is None else self._hello.after
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send_records(owes_view=self._cursor < welcome.seq))
                tasks.create_task(self._take_actions())
                if self._hello.heartbeat:
                    tasks.create_task(self._send_heartbeats())
        finally:
            self._battles.watch(())
            for each in watched:
                each.feed.unsubscribe(self)

    def on_record(self, applied: AppliedRecord) -> None:
        """A socket that is keeping up gets the record at once. Others wait for `_send_records`."""
        session = self._session
        if (
            applied.seq == self._cursor + 1
            and not self._is_reading
            and not self._ending
            and session.root is session
            and self._caller.credential in session.tokens.all
            and self._channel.sends_unaided
        ):
            # A failure is left for `_send_records`, where it ends this socket and not the write.
            with suppress(Exception):
                self._channel.push(self._record_frame(applied))
                self._cursor = applied.seq
                if not self._follows_view:
                    return
        self._news.set()

    def on_change(self, ending: Refusal | None) -> None:
        self._ending = self._ending or ending
        if ending or self._caller.credential not in self._session.tokens.all:
            self._news.set()

    def _record_frame(self, applied: AppliedRecord) -> bytes:
        return b'{"type":"record","record":%s}' % applied.json_for(self.viewer)

    def _require_open(self) -> None:
        if self._ending:
            raise Refusal(self._ending.reason, self._ending.detail)
        self._session.tokens.require(self._caller.credential)

    async def _read(self, read: Read, *question: Hashable) -> bytes:
        readers, self._is_reading = self._context.runtime.readers, True
        try:
            answer = await readers.read(
                self._caller.reader, self._session, read, (self.viewer, *question), may_refuse=False
            )
        finally:
            self._is_reading = False
        self._require_open()
        return answer

    async def _read_view(self) -> SentView:
        self._is_reading = True
        live = await LiveView.gather(self._context, self._caller)
        patches, screens = self._hello.patches, self._screens
        base = self._sent if patches or screens else None

        def read(log: LogView) -> Iterator[bytes]:
            campaign, view = live.campaign_in(log), live.seen_by(self.viewer, log)
            return SentView.packed(log, campaign, view, base, patches=patches, screens=screens)

        question = "view", base and base.digest, patches, bool(screens)
        sent = SentView.unpacked(await self._read(read, *question))
        if self._follows_view:
            self._live, self._sent = live, sent
            self._battles.watch(live.sessions)
        return sent

    async def _push_view(self, *, even_if_the_same: bool) -> None:
        """A view never comes before the records that lead to it."""
        before, now = self._sent, await self._read_view()
        while self._cursor < now.seq:
            await self._push_records(now.seq - self._cursor)
            await self._channel.drain()
        has_changed = not before or before.digest != now.digest
        if self._hello.patches and has_changed:
            self._channel.push(now.patch_frame)
        if self._hello.views and (has_changed or even_if_the_same):
            self._channel.push(now.frame(b"view"))
        if self._screens and has_changed:
            self._channel.push(bytes(now.screen_frame))
            await self._channel.drain()
            await asyncio.sleep(_BETWEEN_SCREENS)

    async def _push_records(self, most: int) -> None:
        after = self._cursor

        def read(log: LogView) -> Iterator[bytes]:
            # JSON has no raw line breaks, so they can separate the frames.
            lines = (self._record_frame(each) + b"\n" for each in log.records(after, most))
            return up_to_bytes(lines, limits.CHUNK_BYTES)

        for frame in (await self._read(read, after, most)).splitlines():
            self._channel.push(frame)
            self._cursor += 1

    @property
    def _has_old_view(self) -> bool:
        return self._live is not None and self._live.is_outdated

    async def _send_records(self, *, owes_view: bool) -> None:
        """A socket that resumes is owed a view once it has caught up with its welcome."""
        session, owes_view = self._session, owes_view and self._hello.views
        while True:
            self._news.clear()
            self._require_open()
            if session.root.campaign.closed and not session.campaign.closed:
                # A linked battle closes with its parent, and has no record of that.
                await session.refresh()
            if self._cursor < session.campaign.seq:
                await self._push_records(_BURST_RECORDS)
            if (owes_view or self._has_old_view) and self._cursor == session.campaign.seq:
                await self._push_view(even_if_the_same=owes_view)
                owes_view = False
            await self._channel.drain()
            if self._cursor == session.campaign.seq and not self._has_old_view:
                await self._news.wait()

    async def _send_heartbeats(self) -> None:
        while True:
            await asyncio.sleep(limits.HEARTBEAT_SECONDS)
            self._channel.push(msgspec.json.encode(frames.HeartbeatFrame(self._cursor)))
            await self._channel.drain()

    async def _take_actions(self) -> None:
        while True:
            answer = await self._answer(await next_frame(self._channel))
            self._channel.push(msgspec.json.encode(answer))
            if isinstance(answer, frames.RefusedFrame):
                # A refusal awaits nothing, so a flood of them would hold up every campaign.
                await asyncio.sleep(0)
            if not self._channel.sends_unaided:
                await self._channel.drain()

    async def _answer(self, message: bytes) -> Struct:
        caller, key = self._caller, None
        parse = partial(self._context.parse, caller.reader, len(message))
        try:
            try:
                raw = await parse(lambda: parsing.read_json(message))
                if isinstance(raw.get("key"), str):
                    key = raw["key"][: limits.KEY_LENGTH]
            finally:
                # After the key is read, so that the refusal can name it.
                await self._context.limit_rate(caller.allowances)
            frame, request = await parse(lambda: self._as_request(raw))
            accepted = await caller.play(request, frame.key)
        except Exception as error:
            return frames.RefusedFrame(key, as_problem(error))
        return frames.AcceptedFrame(frame.key, accepted.applied.seq, accepted.undone)

    def _as_request(self, raw: dict[str, Any]) -> tuple[frames.ActFrame, Request]:
        frame: frames.ActFrame = parsing.convert_tagged(raw, frames.ActFrame)
        self._caller.require(MOVERS, "act")
        return frame, frame.request(self._context, self._caller)
