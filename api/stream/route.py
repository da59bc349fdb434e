"""Opening and closing a socket."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Final

from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.handlers import WebsocketRouteHandler

from api import limits, parsing
from api.callers import Caller, outsider
from api.context import ApiContext
from api.http.operation import CAMPAIGN
from api.problems import RequestError, as_problem
from api.stream import frames
from api.stream.channel import FrameChannel, channel_of, next_frame
from api.stream.connection import StreamConnection
from domain.campaign.errors import Refusal, require
from domain.campaign.types import SPECTATOR
from infra import metrics
from infra.errors import HostError
from infra.history.log_view import require_record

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
    channel, address = channel_of(socket), socket.client.host if socket.client else ""
    hello = await _hello(context, channel, address)
    caller = await context.authenticate(socket.path_params["id"], hello.token, hello.role, address)
    require_record(hello.after or 0, caller.session.campaign.seq)
    with _counted(context, caller):
        await StreamConnection(context, channel, caller, hello).run()


@contextmanager
def _counted(context: ApiContext, caller: Caller) -> Iterator[None]:
    reader = caller.reader
    most: dict[Hashable, tuple[int, str]] = {
        each: (
            int(limits.SOCKETS_A_TOKEN * share),
            "for a seat's grants" if share < 1 else "a token",
        )
        for each, share in caller.allowances.items()
    }
    if not reader.is_player:
        most = {
            reader: (limits.SPECTATORS_AN_ADDRESS, "for spectators at one address"),
            reader.campaign: (limits.SPECTATORS_A_CAMPAIGN, "for a campaign's spectators"),
            # So that there is always room for players.
            SPECTATOR: (context.max_connections * 3 // 4, "for this server's spectators"),
        }
    for key, (limit, whose) in most.items():
        require(
            context.sockets[key] < limit,
            RequestError.TOO_MANY_SOCKETS,
            f"That is over the limit of {limit} sockets {whose}.",
        )
    context.sockets.update(most.keys())
    metrics.SOCKETS.inc()
    try:
        yield
    finally:
        metrics.SOCKETS.dec()
        context.sockets.subtract(most.keys())
        for key in most:
            if not context.sockets[key]:
                del context.sockets[key]


async def _hello(context: ApiContext, channel: FrameChannel, address: str) -> frames.HelloFrame:
    no_hello = Refusal(RequestError.NO_HELLO, 'Begin with {"type": "hello", "token": ...}.')
    try:
        frame = await asyncio.wait_for(next_frame(channel), limits.HELLO_SECONDS)
    except TimeoutError:
        raise no_hello from None
    raw = await context.parse(outsider(address), len(frame), lambda: parsing.read_json(frame))
    if raw.get("type") != "hello":
        raise no_hello
    require(raw.get("token"), HostError.BAD_TOKEN, "The hello frame needs your `token`.")
    return parsing.convert(raw, frames.HelloFrame)
