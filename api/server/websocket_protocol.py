"""uvicorn's WebSocket protocol, with a quicker way to write. The application runs without it.

It relies on uvicorn's internals, so pyproject.toml caps uvicorn's version.
"""

import asyncio
import re
import struct
from typing import Any, Final

from litestar.exceptions import WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import CloseCode
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from api import limits
from api.server.connections import Connections
from api.stream import channel

_TEXT: Final = 0x81
_ASKS_FOR_DEFLATE: Final = re.compile(rb"GET [^ ?]*\?deflate=true ")
"""Most clients offer the extension unasked, and it costs each socket its own memory."""


class DirectWriteProtocol(WebSocketsSansIOProtocol):
    """A `FrameChannel` that writes to the transport. Through ASGI each frame wakes a task."""

    def __init__(self, *arguments: Any, limiter: Connections, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self._limiter, self._is_welcomed = limiter, False
        self._unsent: list[bytes] = []
        self.compress_up_to = 0

    def connection_lost(self, exc: Exception | None) -> None:
        self._limiter.forget(self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if (
            not self.handshake_initiated
            and _ASKS_FOR_DEFLATE.match(data)
            and b"permessage-deflate" in data
        ):
            extension = ServerPerMessageDeflateFactory(
                server_max_window_bits=13, compress_settings={"level": 4, "memLevel": 5}
            )
            self.conn = ServerProtocol(
                extensions=[extension], max_size=limits.DEFLATING_CLIENT_BYTES, logger=self.logger
            )
        elif self.conn.extensions and len(data) > limits.DEFLATING_CLIENT_BYTES:
            self.flush()
            self.conn.fail(CloseCode.MESSAGE_TOO_BIG, "A compressed socket takes 2 KiB at once.")
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.close()
            return
        super().data_received(data)
        unfinished = len(self.conn.reader.buffer)
        if self.frames:
            unfinished += self.conn.current_size or 0
        self._limiter.set_unfinished(self.transport, unfinished)

    async def run_asgi(self) -> None:
        self.scope["extensions"][channel.EXTENSION] = self  # type: ignore[assignment]
        await super().run_asgi()
        if not self.disconnected and self.transport.get_write_buffer_size():
            # Closing waits for the client to read, which it may never do.
            self.loop.call_later(limits.CLIENT_SECONDS, self.transport.abort)

    @property
    def sends_unaided(self) -> bool:
        return self.writable.is_set()

    async def drain(self) -> None:
        self.flush()
        if not self.writable.is_set():
            await asyncio.wait_for(self.writable.wait(), limits.STALL_SECONDS)
        if self.disconnected:
            raise WebSocketDisconnect(detail="The client has gone.")

    def push(self, text: bytes) -> None:
        """What is pushed in one turn of the loop goes out in one write."""
        if not self._is_welcomed:
            self._is_welcomed = True
            self._limiter.set_idle(self.transport, False)
        if not self._unsent:
            self.loop.call_soon(self.flush)
        size = len(text)
        if self.conn.extensions and size <= self.compress_up_to and self.conn.state is OPEN:
            self.conn.send_text(text)
            self._unsent += self.conn.data_to_send()
            return
        if size < 126:
            head = struct.pack("!BB", _TEXT, size)
        elif size < 2**16:
            head = struct.pack("!BBH", _TEXT, 126, size)
        else:
            head = struct.pack("!BBQ", _TEXT, 127, size)
        self._unsent += head, text

    def flush(self) -> None:
        if self._unsent and not (self.close_sent or self.transport.is_closing()):
            self.transport.write(b"".join(self._unsent))
        self._unsent.clear()

    async def send(self, message: Any) -> None:
        self.flush()
        await super().send(message)

    def send_receive_event_to_app(self) -> None:
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        # uvicorn stops reading after every frame. That is needed only once they queue up.
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False
