"""How frames reach a socket: through ASGI, or by a quicker way if the server offers one."""

import asyncio
from collections import deque
from collections.abc import Mapping
from typing import Any, Final, Protocol

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect

from api import limits

EXTENSION: Final = "starledger.frame_channel"
"""The ASGI extension under which a server can offer a `FrameChannel` of its own."""


class FrameChannel(Protocol):
    compress_up_to: int
    """A longer frame goes as it is, since compressing it would hold up the event loop."""

    @property
    def sends_unaided(self) -> bool:
        """Whether a frame that is pushed now goes out with no call to `drain`."""

    def push(self, frame: bytes) -> None:
        """Queue one frame of JSON."""

    async def drain(self) -> None:
        """Send what is queued. Raises `TimeoutError` if the client has stopped reading."""

    async def receive(self) -> Mapping[str, Any]:
        """The next ASGI message."""


class AsgiChannel:
    sends_unaided, compress_up_to = False, 0

    def __init__(self, socket: WebSocket[Any, Any, Any]) -> None:
        self._socket = socket
        self._unsent = deque[bytes]()
        self._sending = asyncio.Lock()

    def push(self, frame: bytes) -> None:
        self._unsent.append(frame)

    async def drain(self) -> None:
        async with self._sending:
            while self._unsent:
                async with asyncio.timeout(limits.STALL_SECONDS):
                    await self._socket.send_text(self._unsent.popleft())

    async def receive(self) -> Mapping[str, Any]:
        return await self._socket.receive()


def channel_of(socket: WebSocket[Any, Any, Any]) -> FrameChannel:
    extensions: Mapping[str, Any] = socket.scope.get("extensions") or {}
    return extensions.get(EXTENSION) or AsgiChannel(socket)


async def next_frame(channel: FrameChannel) -> bytes:
    message = await channel.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The client has gone.")
    return message.get("bytes") or (message.get("text") or "").encode()
