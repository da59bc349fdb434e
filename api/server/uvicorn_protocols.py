"""Our subclasses of uvicorn's protocols. The application also runs without them.

Only this module relies on uvicorn's internals, so pyproject.toml caps uvicorn's version.
"""

import asyncio
import struct
from typing import Any, Final

import msgspec
from litestar.exceptions import WebSocketDisconnect
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from api import limits
from api.problems import MEDIA_TYPE, RequestError, as_problem
from api.stream import channel
from domain.campaign.errors import Refusal

_TEXT: Final = 0x81
_REFUSED: Final = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: %s\r\ncontent-length: %d\r\nconnection: close\r\n\r\n%s"
)


class BoundedHttpProtocol(HttpToolsProtocol):
    """The parser would hold headers of any size in memory, before any token is asked for."""

    _held = 0

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > limits.HEADER_BYTES and not self.transport.is_closing():
            refusal = Refusal(
                RequestError.HEADERS_TOO_LARGE, "The headers are over their limit of 64 KiB."
            )
            body = msgspec.json.encode(as_problem(refusal))
            self.transport.write(_REFUSED % (MEDIA_TYPE.encode(), len(body), body))
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)


class DirectWriteProtocol(WebSocketsSansIOProtocol):
    """A `FrameChannel` that writes to the transport. Through ASGI each frame wakes a task."""

    def __init__(self, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self._unsent: list[bytes] = []

    async def run_asgi(self) -> None:
        self.scope["extensions"][channel.EXTENSION] = self  # type: ignore[assignment]
        await super().run_asgi()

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
        if not self._unsent:
            self.loop.call_soon(self.flush)
        size = len(text)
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
