"""One socket. It keeps its own place in the log, so it misses no record."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Final

import msgspec
from msgspec import Struct

from api import limits, parsing
from api.context import ApiContext, Caller
from api.http.operation import require_role
from api.http.pages import up_to_bytes
from api.http.routes.play import MOVERS
from api.problems import as_problem
from api.stream import frames
from api.stream.channel import FrameChannel, next_frame
from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from infra.history.log_view import LogView
from infra.runtime.readers import Read
from projections.log.applied import AppliedRecord
from projections.views import view

_BURST_RECORDS: Final = 1000


class StreamConnection:
    def __init__(
        self, context: ApiContext, channel: FrameChannel, caller: Caller, hello: frames.HelloFrame
    ) -> None:
        self._context, self._caller, self._channel = context, caller, channel
        self._session, self.viewer, self._hello = caller.session, caller.viewer, hello
        self._cursor = self._viewed_at = -1
        self._ending: Refusal | None = None
        self._is_reading = False
        self._news = asyncio.Event()

    async def run(self) -> None:
        watched = {self._session, self._session.root}
        for each in watched:
            each.feed.subscribe(self)
        try:
            welcomed_at = await self._push_view(frames.WelcomeFrame)
            self._cursor = self._viewed_at = (
                welcomed_at if self._hello.after is None else self._hello.after
            )
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send_records())
                tasks.create_task(self._take_actions())
        finally:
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
            and self._caller.token_hash in session.tokens
            and self._channel.sends_unaided
        ):
            # A failure is left for `_send_records`, where it ends this socket and not the write.
            with suppress(Exception):
                self._channel.push(self._record_frame(applied))
                self._cursor = applied.seq
                if not self._hello.views:
                    return
        self._news.set()

    def on_change(self, ending: Refusal | None) -> None:
        self._ending = self._ending or ending
        self._news.set()

    def _record_frame(self, applied: AppliedRecord) -> bytes:
        return b'{"type":"record","record":%s}' % applied.json_for(self.viewer)

    def _require_open(self) -> None:
        if self._ending:
            raise Refusal(self._ending.reason, self._ending.detail)
        self._session.tokens.holder_of(self._caller.token_hash)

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

    async def _push_view(self, frame: type[frames.WelcomeFrame | frames.ViewFrame]) -> int:
        """Returns the view's record. A view never comes before the records that lead to it."""

        def read(log: LogView) -> Iterator[bytes]:
            yield log.campaign.seq.to_bytes(4)
            yield msgspec.json.encode(frame(view(log.game, log.campaign, self.viewer)))

        answer = await self._read(read, frame)
        seq = int.from_bytes(answer[:4])
        while frame is frames.ViewFrame and self._cursor < seq:
            await self._push_records(seq - self._cursor)
            await self._channel.drain()
        self._channel.push(answer[4:])
        return seq

    async def _push_records(self, most: int) -> None:
        after = self._cursor

        def read(log: LogView) -> Iterator[bytes]:
            # JSON has no raw line breaks, so they can separate the frames.
            lines = (self._record_frame(each) + b"\n" for each in log.records(after, most))
            return up_to_bytes(lines, limits.CHUNK_BYTES)

        for frame in (await self._read(read, after, most)).splitlines():
            self._channel.push(frame)
            self._cursor += 1

    async def _send_records(self) -> None:
        session = self._session
        while True:
            self._news.clear()
            self._require_open()
            if self._cursor < session.campaign.seq:
                await self._push_records(_BURST_RECORDS)
            if self._hello.views and self._viewed_at < self._cursor == session.campaign.seq:
                self._viewed_at = await self._push_view(frames.ViewFrame)
            await self._channel.drain()
            if self._cursor == session.campaign.seq:
                await self._news.wait()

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
                await self._context.limit_rate(caller.reader)
            frame, request = await parse(lambda: self._as_request(raw))
            await caller.session.refresh()
            accepted = await caller.submit(request, frame.key)
        except Exception as error:
            return frames.RefusedFrame(key, as_problem(error))
        return frames.AcceptedFrame(frame.key, accepted.applied.seq, accepted.undone)

    def _as_request(self, raw: dict[str, Any]) -> tuple[frames.ActFrame, Request]:
        frame: frames.ActFrame = parsing.convert_tagged(raw, frames.ActFrame)
        require_role(self._caller, MOVERS)
        return frame, frame.request(self._context, self._caller)
