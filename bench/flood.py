"""One caller who uses the whole of a rate limit. It runs in a process of its own."""

import asyncio
import json
import re
from collections import Counter
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from infra.coordination.rate_limiter import BURST_SECONDS


class Flood(NamedTuple):
    port: int
    token: str
    method: str
    """Or `STREAM`, for sockets that read the log, and `FRAME`, for frames on one socket."""
    paths: list[str]
    body: bytes
    rate: int
    seconds: float


async def _request(flood, path, tokens):
    reader, writer = await asyncio.open_connection("127.0.0.1", flood.port)
    writer.write(
        f"{flood.method} {path} HTTP/1.1\r\nAuthorization: Bearer {tokens[-1]}\r\n"
        f"Content-Length: {len(flood.body)}\r\nAccept-Encoding: gzip\r\n"
        "Connection: close\r\n\r\n".encode()
        + flood.body
    )
    try:
        first = await reader.read(4096)
        if path.endswith("/token") and (
            new := re.search(rb"sl_[\w-]+", first + await reader.read())
        ):
            tokens.append(new[0].decode())
        while await reader.read(2**20):
            pass
        return first[9:12].decode()
    except ConnectionError:
        return "hung up"
    finally:
        writer.close()


async def _socket(flood, path, **hello):
    url = f"ws://127.0.0.1:{flood.port}{path}"
    socket = await connect(url, proxy=None, max_size=None, open_timeout=60, close_timeout=0)
    await socket.send(json.dumps({"type": "hello", "token": flood.token, **hello}))
    return socket


async def _read_stream(flood, path):
    async with await _socket(flood, path, after=0, views=True, patches=True, screen=True) as socket:
        with suppress(ConnectionClosed, TimeoutError):
            async with asyncio.timeout(1):
                while True:
                    await socket.recv(decode=False)
        return str(socket.close_code or 101)


async def _send_frames(flood):
    answers = Counter()
    async with await _socket(flood, flood.paths[0]) as socket:
        with suppress(TimeoutError):
            async with asyncio.timeout(flood.seconds):
                while True:
                    await socket.send(flood.body)
                    answers[json.loads(await socket.recv())["type"]] += 1
    return answers


async def _run(flood):
    if flood.method == "FRAME":
        return await _send_frames(flood)
    paths, tokens, sent = cycle(flood.paths), [flood.token], []
    began, burst = asyncio.get_running_loop().time(), flood.rate * BURST_SECONDS
    for number in range(burst + int(flood.rate * flood.seconds)):
        await asyncio.sleep(
            began + (number - burst) / flood.rate - asyncio.get_running_loop().time()
        )
        path = next(paths)
        call = (
            _read_stream(flood, path) if flood.method == "STREAM" else _request(flood, path, tokens)
        )
        sent.append(asyncio.create_task(call))
    done, unfinished = await asyncio.wait(sent, timeout=1)
    return Counter([*(each.result() for each in done), *["unfinished"] * len(unfinished)])


def send(flood):
    """The whole burst at once, and then the steady rate. Returns how it was answered."""
    return dict(asyncio.run(_run(flood)))
