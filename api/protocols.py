"""uvicorn's protocols, with what they lack."""

from typing import Final

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api import limits
from api.problems import MEDIA_TYPE, Bad, as_problem
from domain.campaign.refusal import Refusal

_REFUSED: Final = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: %s\r\ncontent-length: %d\r\nconnection: close\r\n\r\n%s"
)


class Http(HttpToolsProtocol):
    """The parser would hold headers of any size in memory, before any token is asked for."""

    _held = 0

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > limits.HEADER_BYTES and not self.transport.is_closing():
            refusal = Refusal(Bad.HEADERS_TOO_LARGE, "The headers are over their limit of 64 KiB.")
            body = msgspec.json.encode(as_problem(refusal))
            self.transport.write(_REFUSED % (MEDIA_TYPE.encode(), len(body), body))
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
