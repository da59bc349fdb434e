"""The WebSocket. It is woken by new records but reads them from the log, so it misses none."""

import asyncio
from contextlib import suppress
from typing import Any, Final

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.handlers import WebsocketRouteHandler
from msgspec import Struct

from api import frames, limits, parsing
from api.operation import CAMPAIGN, require_role
from api.problems import Bad, as_problem
from api.routes.play import MOVERS
from api.server import Caller, Server
from domain.campaign.refusal import Refusal, require
from infra import metrics
from infra.reasons import Trouble
from projections.views import view

PATH: Final = f"{CAMPAIGN}/stream"
STALLED: Final = 4408
_BURST: Final = 100
_REASON_BYTES: Final = 123

Socket = WebSocket[Any, Any, Any]


def stream(server: Server) -> WebsocketRouteHandler:
    async def handle(socket: WebSocket[Any, Any, Any]) -> None:
        await socket.accept()
        try:
            await _serve(server, socket)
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


async def _serve(server: Server, socket: Socket) -> None:
    hello = await _hello(socket)
    address = socket.client.host if socket.client else ""
    caller = await server.admit(socket.path_params["id"], hello.token, address)
    caller.table.require_record(hello.after or 0)
    require(
        server.sockets[caller.token_hash] < limits.SOCKETS_A_TOKEN,
        Bad.TOO_MANY_SOCKETS,
        f"That is over the limit of {limits.SOCKETS_A_TOKEN} sockets a token.",
    )
    line = Line(server, socket, caller)
    server.sockets[caller.token_hash] += 1
    metrics.SOCKETS.inc()
    try:
        campaign = caller.table.campaign
        await line.send(frames.WelcomeFrame(view(caller.table.game, campaign, caller.viewer)))
        async with asyncio.TaskGroup() as tasks:
            cursor = campaign.seq if hello.after is None else hello.after
            tasks.create_task(line.follow(cursor, views=hello.views))
            tasks.create_task(line.listen())
    finally:
        metrics.SOCKETS.dec()
        server.sockets[caller.token_hash] -= 1
        if not server.sockets[caller.token_hash]:
            del server.sockets[caller.token_hash]


async def _receive(socket: Socket) -> bytes:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The client has gone.")
    return message.get("bytes") or (message.get("text") or "").encode()


async def _hello(socket: Socket) -> frames.HelloFrame:
    no_hello = Refusal(Bad.NO_HELLO, 'Begin with {"type": "hello", "token": ...}.')
    try:
        raw = parsing.read_json(await asyncio.wait_for(_receive(socket), limits.HELLO_SECONDS))
    except TimeoutError:
        raise no_hello from None
    if raw.get("type") != "hello":
        raise no_hello
    require(raw.get("token"), Trouble.BAD_TOKEN, "The hello frame needs your `token`.")
    return parsing.convert(raw, frames.HelloFrame)


class Line:
    def __init__(self, server: Server, socket: Socket, caller: Caller) -> None:
        self._server = server
        self._socket = socket
        self._caller = caller

    async def send(self, *outgoing: Struct | bytes) -> None:
        async with asyncio.timeout(limits.STALL_SECONDS):
            for frame in outgoing:
                raw = frame if isinstance(frame, bytes) else msgspec.json.encode(frame)
                await self._socket.send_text(raw.decode())

    async def follow(self, cursor: int, *, views: bool) -> None:
        table, viewer = self._caller.table, self._caller.viewer
        news = asyncio.Event()
        watched = (table, table.parent or table)
        for each in watched:
            each.listen(news)
        try:
            while True:
                if cursor == table.campaign.seq:
                    news.clear()
                    await news.wait()
                moments = await table.moments(cursor, _BURST)
                table.holder_of(self._caller.token_hash)
                cursor += len(moments)
                burst: list[Struct | bytes] = [
                    b'{"type":"record","record":%s}' % each.json_for(viewer) for each in moments
                ]
                if views and moments and cursor == table.campaign.seq:
                    burst.append(frames.ViewFrame(view(table.game, table.campaign, viewer)))
                await self.send(*burst)
        finally:
            for each in watched:
                each.stop_listening(news)

    async def listen(self) -> None:
        while True:
            await self.send(await self._answer(await _receive(self._socket)))

    async def _answer(self, message: bytes) -> Struct:
        caller, key = self._caller, None
        try:
            try:
                raw = parsing.read_json(message)
                if isinstance(raw.get("key"), str):
                    key = raw["key"][: limits.KEY_LENGTH]
            finally:
                # After the key is read, so that the refusal can name it.
                await self._server.pace(caller.token_hash)
            frame: frames.ActFrame = parsing.convert_tagged(raw, frames.ActFrame)
            require_role(caller, MOVERS)
            await caller.table.refresh()
            request = frame.request(self._server, caller)
            accepted = await caller.submit(request, frame.key)
        except Exception as error:
            return frames.RefusedFrame(key, as_problem(error))
        return frames.AcceptedFrame(frame.key, accepted.moment.seq, accepted.undone)
