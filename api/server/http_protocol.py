"""uvicorn's HTTP protocol, with bounds on what a client can hold. The application runs without it.

It relies on uvicorn's internals, so pyproject.toml caps uvicorn's version.
"""

import asyncio
from typing import Any, Final

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api import limits
from api.problems import HEADERS, MEDIA_TYPE, RequestError, as_problem
from api.server.connections import Connections
from api.server.routing import Router
from domain.campaign.errors import ErrorCode, Refusal
from infra import metrics
from infra.errors import HostError

_CHECKS_A_DEADLINE: Final = 10


class BoundedHttpProtocol(HttpToolsProtocol):
    def __init__(
        self,
        *arguments: Any,
        limiter: Connections,
        router: Router | None = None,
        read_already: bytes = b"",
        **more: Any,
    ) -> None:
        super().__init__(*arguments, **more)
        self._limiter, self._router, self._read_already = limiter, router, read_already
        self._unparsed = self._head_bytes = self._unsent = 0
        self._mid_request = self._offers_upgrade = False
        self._waiting_since = self.loop.time()
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self._limiter.admit(transport):
            self._check_deadlines()
            if data := self._read_already:
                self.data_received(data)
        else:
            self._refuse(
                HostError.SERVER_BUSY, "All connections are in use. Try again in a moment."
            )

    def connection_lost(self, exc: Exception | None) -> None:
        self._limiter.forget(self.transport)
        self._stop_checking()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._stop_checking()
        super().handle_websocket_upgrade()

    # Reading

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        if (
            self._router
            and self._is_between_requests
            and self._router.passes_on(self.transport, data)
        ):
            self.transport.abort()
            return
        # The parser gathers a header of any size before it reports it.
        self._unparsed += len(data)
        try:
            while data:
                data = self._parse(data)
            self._require_small_head(self._unparsed)
            self._limiter.set_unfinished(self.transport, self._unparsed)
        except Refusal as refusal:
            self._refuse(refusal.reason, refusal.detail)
        except httptools.HttpParserError as error:
            if isinstance(cause := error.__context__, Refusal):
                self._refuse(cause.reason, cause.detail)
            else:
                self._refuse(RequestError.MALFORMED_HTTP, "That is not an HTTP request.")

    @property
    def _is_between_requests(self) -> bool:
        return not (
            self._mid_request or self._is_answering or self.transport.get_write_buffer_size()
        )

    def _parse(self, data: bytes) -> bytes:
        """Returns what is left to parse."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
            elif self._offers_upgrade:
                # The parser drops the body of a request that offers HTTP/2, so it reads the
                # request again without the offer.
                return self._head_without_upgrade() + data[upgrade.args[0] :]
        return b""

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        self.parser = httptools.HttpRequestParser(self)
        lines = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([b"%s %s HTTP/%s" % (method, self.url, version), *lines, b"", b""])

    def _require_small_head(self, size: int) -> None:
        if size > limits.HEADER_BYTES:
            detail = "The address and headers are over their limit of 64 KiB."
            raise Refusal(RequestError.HEADERS_TOO_LARGE, detail)

    def on_message_begin(self) -> None:
        self._head_bytes, self._mid_request = 0, True
        super().on_message_begin()

    def on_url(self, url: bytes) -> None:
        self._head_bytes += len(url)
        self._require_small_head(self._head_bytes + len(b"GET  HTTP/1.1\r\n"))
        super().on_url(url)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._head_bytes += len(name) + len(value) + len(b": \r\n")
        self._require_small_head(self._head_bytes)
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        self._offers_upgrade = (
            self.parser.should_upgrade()
            and self._get_upgrade() is not None
            and not self._should_upgrade()
        )
        if len(self.pipeline) >= limits.PIPELINED_REQUESTS:
            raise Refusal(HostError.TOO_MUCH_AT_ONCE, "Too many requests were sent ahead.")
        if not self._offers_upgrade:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._offers_upgrade:
            self._unparsed, self._mid_request = 0, False
            super().on_message_complete()
            self._limiter.set_idle(self.transport, not self._is_answering)

    # Deadlines

    @property
    def _is_answering(self) -> bool:
        """Whether the client is waiting for the server, and not the other way round."""
        cycle = self.cycle
        return bool(
            self.pipeline or (cycle and not cycle.more_body and not cycle.response_complete)
        )

    def on_response_complete(self) -> None:
        self._waiting_since = self.loop.time()
        super().on_response_complete()
        is_done = not (self._is_answering or self.transport.get_write_buffer_size())
        self._limiter.set_idle(self.transport, is_done)

    def resume_writing(self) -> None:
        self._waiting_since = self.loop.time()
        super().resume_writing()

    def _check_deadlines(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        if unsent < self._unsent or (not unsent and self._is_answering):
            self._waiting_since = now
        self._unsent = unsent
        if now - self._waiting_since >= limits.CLIENT_SECONDS:
            metrics.CONNECTIONS_DROPPED.labels("unread" if unsent else "unsent").inc()
            if self._mid_request and not unsent:
                self._refuse(RequestError.REQUEST_TIMEOUT, "The request took too long to arrive.")
            # Closing would wait for the client to read.
            self.transport.abort()
        else:
            interval = limits.CLIENT_SECONDS / _CHECKS_A_DEADLINE
            self._timer = self.loop.call_later(interval, self._check_deadlines)

    def _stop_checking(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _refuse(self, reason: ErrorCode, detail: str) -> None:
        """Answer in the application's place, unless an earlier answer is under way, and close."""
        if self.transport.is_closing():
            return
        if not self._is_answering:
            problem = as_problem(Refusal(reason, detail))
            body = msgspec.json.encode(problem)
            headers = HEADERS.get(problem.status, {}) | {
                "Content-Type": MEDIA_TYPE,
                "Content-Length": str(len(body)),
                "Connection": "close",
            }
            lines = [f"HTTP/1.1 {problem.status} {problem.title}", *map(": ".join, headers.items())]
            self.transport.write("\r\n".join([*lines, "", ""]).encode() + body)
        self.transport.close()
