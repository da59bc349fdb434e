"""One socket. It keeps its own place in the log, so it misses no record."""

import asyncio
from typing import Final

import msgspec
from msgspec import Struct

from api import limits, parsing
from api.context import ApiContext, Caller
from api.http.operation import require_role
from api.http.routes.play import MOVERS
from api.problems import as_problem
from api.stream import frames
from api.stream.channel import FrameChannel, next_frame
from projections.log.applied import AppliedRecord
from projections.views import view


class StreamConnection:
    def __init__(
        self, context: ApiContext, channel: FrameChannel, caller: Caller, hello: frames.HelloFrame
    ) -> None:
        self._context, self._caller = context, caller
        self._session, self._viewer, self._views = caller.session, caller.viewer, hello.views
        self._channel = channel
        self._cursor = caller.session.campaign.seq if hello.after is None else hello.after
        self._news = asyncio.Event()
        self._push_view(frames.WelcomeFrame)

    def _push_view(self, frame: type[frames.WelcomeFrame | frames.ViewFrame]) -> None:
        seen = view(self._session.game, self._session.campaign, self._viewer)
        self._channel.push(msgspec.json.encode(frame(seen)))

    def _push_record(self, applied: AppliedRecord) -> None:
        self._channel.push(b'{"type":"record","record":%s}' % applied.json_for(self._viewer))
        self._cursor = applied.seq

    def _push_burst(self, applied_records: list[AppliedRecord]) -> None:
        self._session.tokens.holder_of(self._caller.token_hash)
        for applied in applied_records:
            self._push_record(applied)
        if self._views and applied_records and self._cursor == self._session.campaign.seq:
            self._push_view(frames.ViewFrame)

    def _on_record(self, applied: AppliedRecord) -> None:
        """A socket that is keeping up gets the record at once. Others wait for `send_records`."""
        session = self._session
        if (
            applied.seq == self._cursor + 1
            and not self._views
            and session.root is session
            and self._caller.token_hash in session.tokens
            and self._channel.sends_unaided
        ):
            try:
                self._push_record(applied)
            except Exception:
                # Left for `send_records` to meet, where it ends this socket and not the write.
                self._news.set()
        else:
            self._news.set()

    async def send_records(self) -> None:
        session = self._session
        watched = (session, session.root)
        for each in watched:
            each.feed.subscribe(self._on_record)
        try:
            while True:
                self._news.clear()
                # Not kept in a local, or a socket at rest would hold a hundred positions.
                self._push_burst(await session.records(self._cursor, _BURST))
                await self._channel.drain()
                if self._cursor == session.campaign.seq:
                    await self._news.wait()
        finally:
            for each in watched:
                each.feed.unsubscribe(self._on_record)

    async def take_actions(self) -> None:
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
        try:
            try:
                raw = parsing.read_json(message)
                if isinstance(raw.get("key"), str):
                    key = raw["key"][: limits.KEY_LENGTH]
            finally:
                # After the key is read, so that the refusal can name it.
                await self._context.limit_rate(caller.token_hash)
            frame: frames.ActFrame = parsing.convert_tagged(raw, frames.ActFrame)
            require_role(caller, MOVERS)
            await caller.session.refresh()
            request = frame.request(self._context, caller)
            accepted = await caller.submit(request, frame.key)
        except Exception as error:
            return frames.RefusedFrame(key, as_problem(error))
        return frames.AcceptedFrame(frame.key, accepted.applied.seq, accepted.undone)


_BURST: Final = 100
