"""Opening and closing a socket."""

import asyncio
from contextlib import suppress
from typing import Any, Final

from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.handlers import WebsocketRouteHandler

from api import limits, parsing
from api.context import ApiContext
from api.http.operation import CAMPAIGN
from api.problems import RequestError, as_problem
from api.stream import frames
from api.stream.channel import FrameChannel, channel_of, next_frame
from api.stream.connection import StreamConnection
from domain.campaign.errors import Refusal, require
from infra import metrics
from infra.errors import HostError

PATH: Final = f"{CAMPAIGN}/stream"
STALLED: Final = 4408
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
    channel = channel_of(socket)
    hello = await _hello(channel)
    address = socket.client.host if socket.client else ""
    caller = await context.authenticate(socket.path_params["id"], hello.token, address)
    caller.session.require_record(hello.after or 0)
    require(
        context.sockets[caller.token_hash] < limits.SOCKETS_A_TOKEN,
        RequestError.TOO_MANY_SOCKETS,
        f"That is over the limit of {limits.SOCKETS_A_TOKEN} sockets a token.",
    )
    connection = StreamConnection(context, channel, caller, hello)
    context.sockets[caller.token_hash] += 1
    metrics.SOCKETS.inc()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(connection.send_records())
            tasks.create_task(connection.take_actions())
    finally:
        metrics.SOCKETS.dec()
        context.sockets[caller.token_hash] -= 1
        if not context.sockets[caller.token_hash]:
            del context.sockets[caller.token_hash]


async def _hello(channel: FrameChannel) -> frames.HelloFrame:
    no_hello = Refusal(RequestError.NO_HELLO, 'Begin with {"type": "hello", "token": ...}.')
    try:
        raw = parsing.read_json(await asyncio.wait_for(next_frame(channel), limits.HELLO_SECONDS))
    except TimeoutError:
        raise no_hello from None
    if raw.get("type") != "hello":
        raise no_hello
    require(raw.get("token"), HostError.BAD_TOKEN, "The hello frame needs your `token`.")
    return parsing.convert(raw, frames.HelloFrame)
