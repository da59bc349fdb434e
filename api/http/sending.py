"""Sending an answer. A large one goes out in chunks, at the pace that its client reads."""

from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import Final

from litestar.response.base import ASGIResponse
from litestar.response.streaming import ASGIStreamingResponse
from litestar.types import ASGIApp, Receive, Scope, Send

from api import limits

HEADERS: Final = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'",
}


async def _chunks(content: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(content), limits.CHUNK_BYTES):
        yield content[start : start + limits.CHUNK_BYTES]


def sending(
    content: bytes | AsyncIterator[bytes],
    *,
    status: int,
    media_type: str,
    headers: dict[str, str],
    until_sent: ExitStack,
) -> ASGIApp:
    headers = HEADERS | headers
    if isinstance(content, bytes) and len(content) > limits.CHUNK_BYTES:
        headers["Content-Length"], content = str(len(content)), _chunks(content)
    if isinstance(content, bytes):
        response = ASGIResponse(
            body=content, status_code=status, media_type=media_type, headers=headers
        )
    else:
        response = ASGIStreamingResponse(
            iterator=content, status_code=status, media_type=media_type, headers=headers
        )

    async def send_answer(scope: Scope, receive: Receive, send: Send) -> None:
        response.is_head_response = scope.get("method") == "HEAD"
        with until_sent:
            await response(scope, receive, send)

    return send_answer
