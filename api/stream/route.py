"""The WebSocket. Each keeps its own place in the log, so it misses no record."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.handlers import WebsocketRouteHandler
from msgspec import Struct

from api import limits, parsing
from api.context import ApiContext, Caller
from api.http.operation import CAMPAIGN, require_role
from api.http.routes.play import MOVERS
from api.problems import RequestError, as_problem
from api.server.uvicorn_protocols import OUTLET, DirectWriteProtocol
from api.stream import frames
from domain.campaign.errors import Refusal, require
from infra import metrics
from infra.errors import HostError
from projections.log.applied import AppliedRecord
from projections.views import view

PATH: Final = f"{CAMPAIGN}/stream"
STALLED: Final = 4408
_BURST: Final = 100
_REASON_BYTES: Final = 123

Socket = WebSocket[Any, Any, Any]


def stream(context: ApiContext) -> WebsocketRouteHandler:
    async def handle(socket: WebSocket[Any, Any, Any]) -> None:
        await socket.accept()
        try:
            await _serve(context, socket)
        except* WebSocketDisconnect:
            pass
        except* TimeoutError:
            await _close(socket, STALLED, "Too slow to read. Reconnect with `after`.")
        except* OSError:
            pass
        except* Exception as errors:
            problem = as_problem(errors.exceptions[0])
            await _close(socket, 4000 + problem.status, f"{problem.code}: {problem.detail}")

    return websocket(PATH.replace("}", ":str}"))(handle)


async def _close(socket: Socket, code: int, reason: str) -> None:
    reason = reason.encode()[:_REASON_BYTES].decode(errors="ignore")
    with suppress(OSError, WebSocketDisconnect, RuntimeError):
        await asyncio.wait_for(socket.close(code, reason), 1)


async def _serve(context: ApiContext, socket: Socket) -> None:
    hello = await _hello(socket)
    address = socket.client.host if socket.client else ""
    caller = await context.admit(socket.path_params["id"], hello.token, address)
    caller.session.require_record(hello.after or 0)
    require(
        context.sockets[caller.token_hash] < limits.SOCKETS_A_TOKEN,
        RequestError.TOO_MANY_SOCKETS,
        f"That is over the limit of {limits.SOCKETS_A_TOKEN} sockets a token.",
    )
    connection = StreamConnection(context, socket, caller, hello)
    context.sockets[caller.token_hash] += 1
    metrics.SOCKETS.inc()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(connection.follow())
            tasks.create_task(connection.listen())
    finally:
        metrics.SOCKETS.dec()
        context.sockets[caller.token_hash] -= 1
        if not context.sockets[caller.token_hash]:
            del context.sockets[caller.token_hash]


def _payload(message: Mapping[str, Any]) -> bytes:
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The client has gone.")
    return message.get("bytes") or (message.get("text") or "").encode()


async def _hello(socket: Socket) -> frames.HelloFrame:
    no_hello = Refusal(RequestError.NO_HELLO, 'Begin with {"type": "hello", "token": ...}.')
    try:
        raw = parsing.read_json(
            _payload(await asyncio.wait_for(socket.receive(), limits.HELLO_SECONDS))
        )
    except TimeoutError:
        raise no_hello from None
    if raw.get("type") != "hello":
        raise no_hello
    require(raw.get("token"), HostError.BAD_TOKEN, "The hello frame needs your `token`.")
    return parsing.convert(raw, frames.HelloFrame)


class StreamConnection:
    def __init__(
        self, context: ApiContext, socket: Socket, caller: Caller, hello: frames.HelloFrame
    ) -> None:
        self._context, self._caller = context, caller
        self._session, self._viewer, self._views = caller.session, caller.viewer, hello.views
        self._outlet: DirectWriteProtocol = socket.scope["extensions"][OUTLET]  # type: ignore[assignment,index]
        self._cursor = caller.session.campaign.seq if hello.after is None else hello.after
        self._news = asyncio.Event()
        self._push_view(frames.WelcomeFrame)

    def _push_view(self, frame: type[frames.WelcomeFrame | frames.ViewFrame]) -> None:
        seen = view(self._session.game, self._session.campaign, self._viewer)
        self._outlet.push(msgspec.json.encode(frame(seen)))

    def _push_record(self, applied: AppliedRecord) -> None:
        self._outlet.push(b'{"type":"record","record":%s}' % applied.json_for(self._viewer))
        self._cursor = applied.seq

    def _push_burst(self, applied_records: list[AppliedRecord]) -> None:
        self._session.holder_of(self._caller.token_hash)
        for applied in applied_records:
            self._push_record(applied)
        if self._views and applied_records and self._cursor == self._session.campaign.seq:
            self._push_view(frames.ViewFrame)
        self._outlet.flush()

    async def _drained(self) -> None:
        if not self._outlet.writable.is_set():
            await asyncio.wait_for(self._outlet.writable.wait(), limits.STALL_SECONDS)
        if self._outlet.disconnected:
            raise WebSocketDisconnect(detail="The client has gone.")

    def _hear(self, applied: AppliedRecord) -> None:
        """A socket that is keeping up gets the record at once. The rest is left to `follow`."""
        session = self._session
        if (
            applied.seq == self._cursor + 1
            and not (self._views or session.parent)
            and self._caller.token_hash in session.tokens
            and self._outlet.writable.is_set()
        ):
            try:
                self._push_record(applied)
            except Exception:
                # Left for `follow` to meet, where it ends this socket and not the write.
                self._news.set()
        else:
            self._news.set()

    async def follow(self) -> None:
        session = self._session
        watched = (session, session.parent or session)
        for each in watched:
            each.listen(self._hear)
        try:
            while True:
                self._news.clear()
                # Not kept in a local, or a socket at rest would hold a hundred positions.
                self._push_burst(await session.applied_records(self._cursor, _BURST))
                await self._drained()
                if self._cursor == session.campaign.seq:
                    await self._news.wait()
        finally:
            for each in watched:
                each.stop_listening(self._hear)

    async def listen(self) -> None:
        while True:
            answer = await self._answer(_payload(await self._outlet.receive()))
            self._outlet.push(msgspec.json.encode(answer))
            if isinstance(answer, frames.RefusedFrame):
                # A refusal awaits nothing, so a flood of them would hold up every campaign.
                await asyncio.sleep(0)
            await self._drained()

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
