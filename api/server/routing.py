"""Passing each connection to the one worker of this machine that its campaign belongs to.

Then only one worker applies a campaign's records. It saves work and no more: any worker can serve
any campaign, and does whenever the right one cannot be reached.
"""

import asyncio
import os
import re
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final, TypeAlias
from zlib import crc32

from filelock import FileLock, Timeout

_CAMPAIGN: Final = re.compile(rb"[A-Z]+ /v1/campaigns/([0-9a-z]+)[-/]")
_MOST_BYTES: Final = 2000
"""The most that every system takes in one datagram."""
_BEAT_SECONDS: Final = 0.1
_SILENT_SECONDS: Final = 0.5

NewProtocol: TypeAlias = Callable[[bytes], asyncio.Protocol]
"""It is given what another worker has read from the connection."""


class Router:
    """Each worker holds a numbered place, which is a lock and a socket in a shared folder."""

    def __init__(self, folder: str, workers: int) -> None:
        self._folder, self._workers = folder, workers
        self._place: int | None = None
        self._arriving: set[asyncio.Task[None]] = set()

    def _address(self, place: int) -> str:
        return f"{self._folder}/{place}"

    async def run(self, new_protocol: NewProtocol, has_room: Callable[[], bool]) -> None:
        """Takes other workers' connections until it is cancelled."""
        lock, place = await self._free_place()
        loop, address = asyncio.get_running_loop(), self._address(place)
        Path(address).unlink(missing_ok=True)  # noqa: ASYNC240
        with lock, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as self._socket:
            self._socket.setblocking(False)
            self._socket.bind(address)
            loop.add_reader(self._socket, self._receive, new_protocol)
            self._place = place
            try:
                while True:
                    if has_room():
                        os.utime(address)
                    await asyncio.sleep(_BEAT_SECONDS)
            finally:
                self._place = None
                loop.remove_reader(self._socket)

    async def _free_place(self) -> tuple[FileLock, int]:
        while True:
            for place in range(self._workers):
                lock = FileLock(f"{self._address(place)}.lock", blocking=False)
                with suppress(Timeout):
                    lock.acquire()
                    return lock, place
            await asyncio.sleep(_SILENT_SECONDS)

    def passes_on(self, transport: asyncio.Transport, data: bytes) -> bool:
        """`data` begins a request. If another worker has taken the connection, close this copy."""
        found = _CAMPAIGN.match(data)
        if not found or self._place is None or len(data) > _MOST_BYTES:
            return False
        if (place := crc32(found[1]) % self._workers) == self._place:
            return False
        address, file = self._address(place), transport.get_extra_info("socket").fileno()
        with suppress(OSError):
            # One that is frozen or full would take the connection, and not serve it.
            if abs(time.time() - Path(address).stat().st_mtime) < _SILENT_SECONDS:
                rights = socket.SOL_SOCKET, socket.SCM_RIGHTS, file.to_bytes(4, sys.byteorder)
                return bool(self._socket.sendmsg([data], [rights], 0, address))
        return False

    def _receive(self, new_protocol: NewProtocol) -> None:
        with suppress(BlockingIOError):
            data, files, _, _ = socket.recv_fds(self._socket, _MOST_BYTES, 1)
            for file in files:
                task = asyncio.create_task(_adopt(file, new_protocol(data)))
                self._arriving.add(task)
                task.add_done_callback(self._arriving.discard)


async def _adopt(file: int, protocol: asyncio.Protocol) -> None:
    connection = socket.socket(fileno=file)
    connection.set_inheritable(False)
    try:
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, connection)
    except OSError:
        connection.close()
