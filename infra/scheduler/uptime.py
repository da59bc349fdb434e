"""Noticing when no server was up, or the clock jumped, so that deadlines stay fair."""

import asyncio
from datetime import UTC, datetime
from typing import Final, TypeAlias

from infra.clock import SMALLEST_JUMP, Clock, system_clock
from infra.store.base import Store
from infra.store.transaction import Transaction

Outage: TypeAlias = tuple[datetime, datetime]

HEARTBEAT_SECONDS: Final = 0.4
SHORTEST_OUTAGE: Final = 1.0
_ASLEEP_SECONDS: Final = 10
_WORKERS_DIFFER_BY: Final = 5
_ANY_JOB: Final = "SELECT 1 FROM alarms LIMIT 1"
_OUTAGES: Final = """SELECT since, until FROM (
    SELECT since, until FROM outages
    UNION ALL SELECT since, until FROM campaign_outages WHERE campaign = ?) AS both_kinds"""


class Uptime:
    """Each server writes a heartbeat while any campaign has a job ahead. A gap is an outage."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._lock = asyncio.Lock()
        self._last_heartbeat = 0.0
        self._interrupted = True
        self._started = clock().timestamp()

    async def heartbeat(self, *, force: bool = False) -> None:
        async with self._lock:
            # The machine's own time, which goes on while a laptop sleeps.
            silence = self._machine_time() - self._last_heartbeat
            if force or self._interrupted or abs(silence) >= HEARTBEAT_SECONDS:
                returning = self._interrupted or not -SMALLEST_JUMP < silence < _ASLEEP_SECONDS
                self._interrupted = True
                await asyncio.to_thread(self._write, self._clock().timestamp(), returning)
                self._last_heartbeat, self._interrupted = self._machine_time(), False

    def _machine_time(self) -> float:
        return system_clock().timestamp()

    def _write(self, now: float, returning: bool) -> None:
        if not returning and not self._store.select(_ANY_JOB):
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
            if returning and last - now > _WORKERS_DIFFER_BY:
                _forget_the_future(transaction, now)
                last = now
            elif returning and now - last >= SHORTEST_OUTAGE and transaction.run(_ANY_JOB):
                transaction.run("UPDATE clock_waits SET due = due + ?", now - last)
                transaction.run(
                    "INSERT INTO outages VALUES (?, ?) ON CONFLICT DO NOTHING", last, now
                )
                transaction.run("UPDATE alarms SET due = 0")
            transaction.run("UPDATE uptime SET last_seen = ?", max(last, now))

    async def time_in_log(
        self, campaign: str, moved_at: int, last: datetime, due: float
    ) -> tuple[datetime, float]:
        """For a log whose `last` time is ahead of the clock, with a job `due` by the log's time.

        The job comes once the time that was left has really passed. The log's time stands still,
        so each turn has the same `due`, and the wait begins again when the game has moved.
        Returns the log's time now, and when by the clock the job is due.
        """
        now = self._clock().timestamp()

        def wait_until() -> float:
            with self._store.writing() as transaction:
                transaction.run(
                    "DELETE FROM clock_waits WHERE campaign = ? "
                    "AND (moved_at != ? OR due_in_log != ?)",
                    campaign,
                    moved_at,
                    due,
                )
                transaction.run(
                    "INSERT INTO clock_waits VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    campaign,
                    moved_at,
                    due,
                    now + due - last.timestamp(),
                )
                query = "SELECT due FROM clock_waits WHERE campaign = ?"
                return float(transaction.run(query, campaign)[0][0])

        await self.heartbeat()
        until = await asyncio.to_thread(wait_until)
        # A millisecond on, since a time does not come back from a float exactly.
        return (_time(due + 0.001) if until <= now else last), until

    async def note_unserved(self, campaign: str) -> None:
        """This server lacks a campaign's game, and so has since it started."""

        def write() -> None:
            with self._store.writing() as transaction:
                transaction.run(
                    "INSERT INTO campaign_outages SELECT id, ?, ? FROM campaigns WHERE id = ? "
                    "ON CONFLICT (campaign, since) DO UPDATE SET until = excluded.until",
                    self._started,
                    self._clock().timestamp(),
                    campaign,
                )

        await asyncio.to_thread(write)

    async def seconds_down(self, campaign: str, since: datetime, until: datetime) -> float:
        await self.heartbeat()
        first, last = since.timestamp(), until.timestamp()
        query = f"{_OUTAGES} WHERE until > ? AND since < ?"
        rows = await asyncio.to_thread(self._store.select, query, campaign, first, last)
        down = 0.0
        # Each worker notes a campaign's outage, so they can overlap.
        for begins, ends in sorted(map(tuple, rows)):
            down += max(0, min(ends, last) - max(begins, first))
            first = max(first, ends)
        return down

    async def first_outage_after(self, campaign: str, since: datetime) -> Outage | None:
        await self.heartbeat()
        query = f"{_OUTAGES} WHERE until > ? ORDER BY since, until LIMIT 1"
        # A millisecond on, since a time does not come back from a float exactly.
        after = since.timestamp() + 0.001
        rows = await asyncio.to_thread(self._store.select, query, campaign, after)
        return next(((_time(first), _time(last)) for first, last in rows), None)


def _forget_the_future(transaction: Transaction, now: float) -> None:
    """The clock has gone back, so whatever was timed by it is looked at again."""
    transaction.run("DELETE FROM outages WHERE until > ?", now)
    transaction.run("DELETE FROM campaign_outages WHERE until > ?", now)
    transaction.run("DELETE FROM clock_waits")
    transaction.run("UPDATE alarms SET due = 0")
    transaction.run("UPDATE webhooks SET not_before = 0")
    transaction.run("UPDATE outbox SET due = ? WHERE due > ? AND kind != 'deadline_near'", now, now)


def _time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
