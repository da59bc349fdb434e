"""Noticing when no server was up, so that deadlines can give that time back."""

import asyncio
import time
from datetime import UTC, datetime
from typing import Final, TypeAlias

from infra.clock import Clock
from infra.store.base import Store

Outage: TypeAlias = tuple[datetime, datetime]

HEARTBEAT_SECONDS: Final = 0.4
SHORTEST_OUTAGE: Final = 1.0
_ASLEEP_SECONDS: Final = 10


class Uptime:
    """Each server writes a heartbeat while any campaign has a job ahead. A gap is an outage."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._lock = asyncio.Lock()
        self._last_heartbeat = 0.0
        self._interrupted = True

    async def heartbeat(self, *, force: bool = False) -> None:
        async with self._lock:
            # The machine's own time, which goes on while a laptop sleeps.
            silence = abs(time.time() - self._last_heartbeat)
            if force or self._interrupted or silence >= HEARTBEAT_SECONDS:
                returning, self._interrupted = self._interrupted or silence > _ASLEEP_SECONDS, True
                await asyncio.to_thread(self._write, self._clock().timestamp(), returning)
                self._last_heartbeat, self._interrupted = time.time(), False

    def _write(self, now: float, returning: bool) -> None:
        if not self._store.select("SELECT 1 FROM alarms LIMIT 1"):
            return
        with self._store.writing() as transaction:
            # Whoever holds the row is writing a heartbeat too, and may have stalled.
            unheld = "SELECT 1 FROM uptime FOR UPDATE SKIP LOCKED"
            if self._store.shared and not returning and not transaction.run(unheld):
                return
            # An update, so that two servers that come back together take their turns.
            ((last,),) = transaction.run(
                "UPDATE uptime SET last_seen = last_seen RETURNING last_seen"
            )
            if returning and now - last >= SHORTEST_OUTAGE:
                transaction.run(
                    "INSERT INTO outages VALUES (?, ?) ON CONFLICT DO NOTHING", last, now
                )
                transaction.run("UPDATE alarms SET due = 0")
            transaction.run("UPDATE uptime SET last_seen = ?", max(last, now))

    async def seconds_down(self, since: datetime, until: datetime) -> float:
        await self.heartbeat()
        first, last = since.timestamp(), until.timestamp()
        query = "SELECT since, until FROM outages WHERE until > ? AND since < ?"
        rows = await asyncio.to_thread(self._store.select, query, first, last)
        return sum((min(row[1], last) - max(row[0], first) for row in rows), 0.0)

    async def first_outage_after(self, since: datetime) -> Outage | None:
        await self.heartbeat()
        query = "SELECT since, until FROM outages WHERE until > ? ORDER BY until LIMIT 1"
        # A millisecond on, since a time does not come back from a float exactly.
        rows = await asyncio.to_thread(self._store.select, query, since.timestamp() + 0.001)
        return next(((_time(first), _time(last)) for first, last in rows), None)


def _time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
