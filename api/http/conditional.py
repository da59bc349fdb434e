"""Answering a GET with fewer bytes: 304 if the client has the answer, or else gzip if it asks.

An ETag is a hash of the answer, so it tells a viewer nothing that the answer does not.
"""

import asyncio
import re
import zlib
from collections.abc import AsyncIterator, Callable
from hashlib import sha256
from typing import Any, Final, TypeVar

from litestar import Request

from api import limits
from api.http.operation import Call
from infra.byte_cache import ByteCache

T = TypeVar("T")

_LEAST_BYTES: Final = 512
_LEVEL: Final = 4
_GZIP: Final = zlib.MAX_WBITS | 16
"""For `wbits`."""


def etag(content: bytes) -> str:
    """Weak, since it stands for the compressed answer too."""
    return f'W/"{sha256(content).hexdigest()[:24]}"'


def gzipped(content: bytes) -> bytes:
    return zlib.compress(content, _LEVEL, _GZIP)


def is_current(request: Request[Any, Any, Any], tag: str) -> bool:
    held = ",".join(request.headers.getall("if-none-match", [])).split(",")
    return any(each.strip().removeprefix("W/") in ("*", tag.removeprefix("W/")) for each in held)


def takes_gzip(request: Request[Any, Any, Any]) -> bool:
    codings = request.headers.get("accept-encoding", "").replace(" ", "").lower().split(",")
    return any(re.fullmatch(r"gzip(;q=(1|0\.0*[1-9]).*)?", each) for each in codings)


async def for_cache(
    call: Call[Any, Any], content: bytes | AsyncIterator[bytes], media_type: str, shared: ByteCache
) -> tuple[int, bytes | AsyncIterator[bytes]]:
    """The status, and what to send. A route that streams sets its own `ETag`."""
    headers = call.headers
    headers["Vary"] = "Accept-Encoding"
    if isinstance(content, bytes):
        whole = content
        headers["ETag"] = await _in_turn(call, len(whole) > limits.CHUNK_BYTES, lambda: etag(whole))
    tag = headers["ETag"]
    if is_current(call.request, tag):
        return 304, b""
    is_short = isinstance(content, bytes) and len(content) < _LEAST_BYTES
    if is_short or media_type == "image/png" or not takes_gzip(call.request):
        return 200, content
    headers["Content-Encoding"] = "gzip"
    if not isinstance(content, bytes):
        return 200, _gzipped_stream(content)
    # A player's is never shared, or its speed would tell who else has had the same answer.
    if not call.reader.is_player and (packed := shared.get(tag)):
        return 200, packed
    packed = await _in_turn(call, len(whole) > limits.SMALL_BODY_BYTES, lambda: gzipped(whole))
    if not call.reader.is_player:
        shared.put(tag, packed)
    return 200, packed


async def _in_turn(call: Call[Any, Any], is_slow: bool, work: Callable[[], T]) -> T:
    return await call.context.runtime.readers.run(call.reader, work) if is_slow else work()


async def _gzipped_stream(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    packer = zlib.compressobj(_LEVEL, wbits=_GZIP)
    async for chunk in chunks:
        yield await asyncio.to_thread(packer.compress, chunk)
    yield packer.flush()
