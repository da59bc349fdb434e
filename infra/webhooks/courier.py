"""Delivering the outbox, apart from play."""

import asyncio
import base64
import hmac
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Final

import msgspec

from domain.campaign.linking import viewer_in
from domain.campaign.words import Seat
from infra import metrics
from infra.clock import Clock
from infra.credentials import hashed
from infra.crew import Crew
from infra.table import Table
from infra.webhooks.dialling import Dialler, Reply, Undelivered
from infra.webhooks.outbox import Letter, Outbox
from projections import alerts
from projections.drawing import clipped
from projections.report import as_markdown

AT_A_TIME: Final = 32
CLAIM_SECONDS: Final = 30
FIRST_WAIT: Final = 5
LONGEST_WAIT: Final = 3600
MOST_ATTEMPTS: Final = 175
"""With those waits, about a week."""
_LONGEST_RETRY_AFTER: Final = 24 * 3600
_DISCORD_CHARACTERS: Final = 1900


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()


def _signed(letter: Letter, body: bytes, now: datetime) -> dict[str, str]:
    """As the Standard Webhooks specification has it. A retry keeps its id."""
    name, timestamp = f"msg_{hashed(repr(letter.key))[:32]}", int(now.timestamp())
    key = base64.b64decode(letter.secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{name}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": "Starledger",
        "webhook-id": name,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


def _body(letter: Letter, webhook: alerts.Webhook) -> bytes:
    if letter.format == "standard":
        return msgspec.json.encode(webhook)
    content = f"**{as_markdown(webhook.data.name)}**: {as_markdown(webhook.data.text)}"
    return msgspec.json.encode(
        {"content": clipped(content, _DISCORD_CHARACTERS), "allowed_mentions": {"parse": []}}
    )


def _asked_to_wait(reply: Reply, now: datetime) -> float:
    seconds = 0.0
    with suppress(ValueError, TypeError, OverflowError):
        text = reply.retry_after.strip()
        is_number = text.replace(".", "", 1).isdecimal()
        seconds = float(text) if is_number else (parsedate_to_datetime(text) - now).total_seconds()
    return min(seconds, _LONGEST_RETRY_AFTER)


class Courier:
    def __init__(
        self,
        outbox: Outbox,
        dialler: Dialler,
        clock: Clock,
        open_table: Callable[[str], Awaitable[Table]],
    ) -> None:
        self._outbox, self._dialler, self._clock, self._open_table = (
            outbox,
            dialler,
            clock,
            open_table,
        )
        self.crew = Crew(self._waiting, self._deliver_all, AT_A_TIME)

    async def _waiting(self) -> list[tuple[str, Seat]]:
        return await asyncio.to_thread(self._outbox.waiting, self._clock().timestamp())

    async def _deliver_all(self, addressee: tuple[str, Seat]) -> None:
        while True:
            now = self._clock().timestamp()
            letter = await asyncio.to_thread(
                self._outbox.claim, *addressee, now, now + CLAIM_SECONDS
            )
            if letter is None:
                return
            await self._deliver(letter)

    async def _deliver(self, letter: Letter) -> None:
        trouble, wait = None, float(min(FIRST_WAIT * 2 ** min(letter.attempts, 20), LONGEST_WAIT))
        webhook = await self._write(letter)
        try:
            if webhook:
                body = _body(letter, webhook)
                reply = await self._dialler.post(
                    letter.url, _signed(letter, body, self._clock()), body
                )
                if not 200 <= reply.status < 300:
                    wait = max(wait, _asked_to_wait(reply, self._clock()))
                    raise Undelivered(f"The address answered {reply.status}.")
        except Undelivered as failure:
            trouble = str(failure)
        metrics.WEBHOOKS.labels(
            "failed" if trouble else "delivered" if webhook else "dropped"
        ).inc()
        await asyncio.to_thread(
            self._outbox.settle,
            letter,
            keep=bool(trouble) and letter.attempts + 1 < MOST_ATTEMPTS,
            not_before=self._clock().timestamp() + wait if trouble else 0,
            trouble=trouble,
        )

    async def _write(self, letter: Letter) -> alerts.Webhook | None:
        """None if the notice is no longer true."""
        table = await self._open_table(letter.source)
        await table.refresh()
        (moment,) = await table.moments(letter.seq - 1, 1)
        link = table.campaign.charter.link
        seat = viewer_in(link, letter.seat, closed=False) if link else letter.seat
        if isinstance(seat, int) and alerts.still_true(moment, table.campaign, seat, letter.kind):
            return alerts.webhook(moment, table.campaign, seat, letter.kind)
        return None
