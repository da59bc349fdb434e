"""Redis, between workers: wake-ups, leases and rate limits. It never holds the truth."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, Final

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.lock import Lock
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import LockNotOwnedError

from infra.auth.credentials import hashed

log = logging.getLogger(__name__)

TIMEOUT_SECONDS: Final = 0.25
RETRY_SECONDS: Final = 1
LEASE_SECONDS: Final = 2
_CALLS_AT_ONCE: Final = 32
"""Fewer than the client's pool has, since it reports a full pool as a failed connection."""

_BUCKET: Final = """
local rate, burst = tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
local kept = redis.call('HMGET', KEYS[1], 'left', 'at')
local idle = math.max(0, now - (tonumber(kept[2]) or now))
local left = math.min(burst, (tonumber(kept[1]) or burst) + idle * rate)
local allowed = left >= 1 and 1 or 0
redis.call('HSET', KEYS[1], 'left', left - allowed, 'at', string.format('%.6f', now))
redis.call('EXPIRE', KEYS[1], math.ceil(burst / rate) + 1)
return allowed
"""


class RedisCoordinator:
    """While Redis is down each call gives up at once, and its caller does without."""

    def __init__(self, url: str, host_key: str) -> None:
        self._redis = Redis.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            decode_responses=True,
        )
        # Two hosts can share one Redis.
        self._prefix = f"starledger:{hashed(host_key)[:12]}"
        self._take_from_bucket = self._redis.register_script(_BUCKET)
        self._calls = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._retry_at = 0.0
        self._failing = False
        self._heads: dict[str, int] = {}
        self._has_heads = asyncio.Event()

    async def _call(self, call: Callable[[], Awaitable[Any] | Any]) -> Any:
        """None if Redis does not answer."""
        try:
            async with self._calls:
                if time.monotonic() < self._retry_at:
                    return None
                answer = await call()
        except (RedisError, OSError) as error:
            if not self._failing:
                log.warning("Redis is not answering (%s). Play goes on.", type(error).__name__)
            self._retry_at, self._failing = time.monotonic() + RETRY_SECONDS, True
            return None
        self._failing = False
        return answer

    async def is_up(self) -> bool:
        return bool(await self._call(self._redis.ping))

    async def allows(self, caller: str, rate: float, burst: float) -> bool | None:
        key = f"{self._prefix}:rate:{caller}"
        answer = await self._call(lambda: self._take_from_bucket([key], [rate, burst]))
        return None if answer is None else bool(answer)

    @asynccontextmanager
    async def lease(self, name: str) -> AsyncIterator[bool]:
        """False if another worker is at this. It only saves effort: the log is what decides."""
        lock = self._redis.lock(f"{self._prefix}:lease:{name}", LEASE_SECONDS, blocking=False)
        acquired = await self._call(lock.acquire)
        renewing = asyncio.create_task(self._renew(lock)) if acquired else None
        try:
            yield acquired is not False
        finally:
            if renewing:
                renewing.cancel()
                await self._call(partial(_if_still_ours, lock.release))

    async def _renew(self, lock: Lock) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            await self._call(partial(_if_still_ours, lock.reacquire))

    def announce(self, campaign: str, head: int) -> None:
        self._heads[campaign] = head
        self._has_heads.set()

    async def run(self, on_head: Callable[[str, int], None]) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._publish_heads())
                tasks.create_task(self._receive_heads(on_head))
        finally:
            await self._redis.aclose()

    async def _publish_heads(self) -> None:
        while await self._has_heads.wait():
            self._has_heads.clear()
            message = " ".join(f"{campaign}:{head}" for campaign, head in self._heads.items())
            self._heads = {}
            await self._call(partial(self._redis.publish, self._prefix, message))

    async def _receive_heads(self, on_head: Callable[[str, int], None]) -> None:
        while True:
            with suppress(RedisError, OSError, ValueError):
                async with self._redis.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(self._prefix)
                    while True:
                        message = await channel.get_message(
                            ignore_subscribe_messages=True, timeout=30
                        )
                        for each in message["data"].split() if message else ():
                            campaign, _, head = each.partition(":")
                            on_head(campaign, int(head))
            await asyncio.sleep(RETRY_SECONDS)


async def _if_still_ours(change: Callable[[], Awaitable[object]]) -> None:
    with suppress(LockNotOwnedError):
        await change()
