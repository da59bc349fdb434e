"""Sending the notifications in the outbox, and retrying those that fail."""

import asyncio
import base64
import hmac
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import Final, TypeAlias
from urllib.parse import urlsplit

import msgspec

from domain.campaign.battles.linking import viewer_in
from infra import metrics
from infra.auth.credentials import hashed, viewer_of
from infra.clock import Clock
from infra.links import Links
from infra.plans import rows as plans
from infra.polling import PollingWorker
from infra.runtime.battles import OpenSession
from infra.runtime.threads import Threads
from infra.webhooks.outbox import Addressee, Delivery, Outbox
from infra.webhooks.safe_client import Reply, SafeHttpClient, Undelivered
from projections.narrative.markup import as_markdown
from projections.narrative.notifications import still_true
from projections.narrative.webhook_bodies import RoleWebhookBody, SeatWebhookBody, webhook_body
from projections.svg.drawing import clipped

Body: TypeAlias = SeatWebhookBody | RoleWebhookBody

AT_A_TIME: Final = 32
CLAIM_SECONDS: Final = 30
FIRST_WAIT: Final = 5
LONGEST_WAIT: Final = 3600
MOST_ATTEMPTS: Final = 175
"""With those waits, about a week."""
_LONGEST_RETRY_AFTER: Final = 24 * 3600
_DISCORD_CHARACTERS: Final = 1700
_GONE: Final = (401, 404, 410)
"""No retry can mend these, and Discord restricts a sender who repeats them."""


def _signed(delivery: Delivery, body: bytes, now: datetime) -> dict[str, str]:
    """As the Standard Webhooks specification has it. A retry keeps its id."""
    # In the form that release 0.1.0 used, so that a retry keeps its id across an upgrade too.
    which = "({!r}, {}, {!r}, {}, {!r})".format(*delivery.key)
    name, timestamp = f"msg_{hashed(which)[:32]}", int(now.timestamp())
    key = base64.b64decode(delivery.secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{name}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "webhook-id": name,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


def _body(delivery: Delivery, webhook: Body) -> bytes:
    if delivery.format == "standard":
        return msgspec.json.encode(webhook)
    content = f"**{as_markdown(webhook.data.name)}**: {as_markdown(webhook.data.text)}"
    link = f"\n<{webhook.data.url}>" if webhook.data.url else ""
    allowed: dict[str, list[str]] = {"parse": []}
    if delivery.mention:
        content, allowed["users"] = f"<@{delivery.mention}> {content}", [delivery.mention]
    return msgspec.json.encode(
        {"content": clipped(content, _DISCORD_CHARACTERS) + link, "allowed_mentions": allowed}
    )


def _address(delivery: Delivery) -> str:
    """Without `wait`, Discord answers that all is well before it has saved the message."""
    if delivery.format == "standard":
        return delivery.url
    parts = urlsplit(delivery.url)
    others = [pair for pair in parts.query.split("&") if pair and not pair.startswith("wait=")]
    return parts._replace(query="&".join([*others, "wait=true"])).geturl()


def _user_agent(delivery: Delivery, links: Links) -> str:
    if delivery.format == "standard":
        return "Starledger"
    return f"DiscordBot ({links.public_url or 'http://localhost'}, {_version()}) Starledger"


@cache
def _version() -> str:
    return version("starledger")


def retry_wait(attempts: int) -> float:
    return float(min(FIRST_WAIT * 2 ** min(attempts, 20), LONGEST_WAIT))


def _asked_to_wait(reply: Reply, now: datetime) -> float:
    seconds = 0.0
    with suppress(ValueError, TypeError, OverflowError):
        text = reply.retry_after.strip()
        is_number = text.replace(".", "", 1).isdecimal()
        seconds = float(text) if is_number else (parsedate_to_datetime(text) - now).total_seconds()
    return min(seconds, _LONGEST_RETRY_AFTER)


class WebhookDispatcher:
    def __init__(
        self,
        outbox: Outbox,
        http_client: SafeHttpClient,
        clock: Clock,
        open_session: OpenSession,
        threads: Threads,
        links: Links,
    ) -> None:
        self._threads, self._links = threads, links
        self._outbox, self._http_client = outbox, http_client
        self._clock, self._open_session = clock, open_session
        self.worker = PollingWorker(self._waiting, self._deliver_all, AT_A_TIME)

    async def _waiting(self) -> list[Addressee]:
        return await asyncio.to_thread(self._outbox.waiting, self._clock().timestamp())

    async def _deliver_all(self, addressee: Addressee) -> None:
        while True:
            now = self._clock().timestamp()
            delivery = await asyncio.to_thread(
                self._outbox.claim, addressee, now, now + CLAIM_SECONDS
            )
            if delivery is None:
                return
            await self._deliver(delivery)

    async def _deliver(self, delivery: Delivery) -> None:
        """Try once. A failure stays in the outbox, and is retried after a wait."""
        trouble, reply = None, Reply(0)
        if webhook := await self._compose(delivery):
            body = _body(delivery, webhook)
            headers = _signed(delivery, body, self._clock())
            headers["User-Agent"] = _user_agent(delivery, self._links)
            try:
                reply = await self._http_client.post(_address(delivery), headers, body)
                if not 200 <= reply.status < 300:
                    trouble = f"The address answered {reply.status}."
            except Undelivered as failure:
                trouble = str(failure)
        metrics.WEBHOOKS.labels(
            "failed" if trouble else "delivered" if webhook else "dropped"
        ).inc()
        if trouble and reply.status in _GONE:
            await self._disable(delivery, trouble)
            return
        now = self._clock()
        wait = max(retry_wait(delivery.attempts), _asked_to_wait(reply, now))
        await asyncio.to_thread(
            self._outbox.settle,
            delivery,
            keep=bool(trouble) and delivery.attempts + 1 < MOST_ATTEMPTS,
            not_before=now.timestamp() + wait if trouble else 0,
            trouble=trouble,
            sent=bool(webhook),
        )

    async def _disable(self, delivery: Delivery, trouble: str) -> None:
        """A seat is told first, so that a crash in between cannot leave it unaware."""
        session = await self._open_session(delivery.campaign)
        news = (
            f"Your webhook at {urlsplit(delivery.url).hostname} has been switched off. {trouble} "
            "Remove it and add it again to be notified."
        )
        if isinstance(delivery.holder, int) and not session.is_full:
            await session.announce(
                news, f"webhook {delivery.secret} {trouble}", to=(delivery.holder,)
            )
        await asyncio.to_thread(self._outbox.disable, delivery, trouble)

    async def _compose(self, delivery: Delivery) -> Body | None:
        """None if the notification is no longer true, or its addressee may not know of it."""
        session = await self._open_session(delivery.source)
        await session.refresh()
        link, viewer = (
            session.campaign.terms.link,
            viewer_of(delivery.holder, session.root.campaign),
        )
        seen_as = viewer_in(link, viewer, closed=False) if link else viewer
        if seen_as is None:
            return None
        links = Links(self._links.public_url or delivery.origin)
        log, url = session.log_view(), links.campaign(delivery.source)

        def composed() -> Body | None:
            if isinstance(seen_as, int) and delivery.kind in ("your_turn", "plan_stopped"):
                plan = plans.read(log.history.store, delivery.source, seen_as)
                is_stopped = plan is not None and plan.status == "stopped"
                takes_turn = plan is not None and plan.status == "running" and plan.ends_turns
                if takes_turn if delivery.kind == "your_turn" else not is_stopped:
                    return None
            (applied,) = log.records(delivery.seq - 1, 1)
            if still_true(applied, log.campaign, seen_as, delivery.kind):
                return webhook_body(applied, log.campaign, seen_as, delivery.kind, url)
            return None

        return await self._threads.with_snapshots(lambda: self._threads.upkeep.run(composed))
