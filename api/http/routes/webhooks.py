"""A seat's webhook."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from domain.campaign.errors import CampaignError, require
from domain.campaign.types import Input
from infra.errors import HostError
from infra.webhooks.dispatcher import new_secret
from infra.webhooks.outbox import Format, WebhookStatus
from projections.narrative.notifications import reminder

WEBHOOK = f"{CAMPAIGN}/webhook"


class WebhookRequest(Input, frozen=True):
    """Where to send this seat's notices, and in what shape."""

    url: Annotated[str, Meta(min_length=1, max_length=2000)]
    format: Format = "standard"


class WebhookSecret(Struct, frozen=True):
    """For checking signatures, as the Standard Webhooks specification describes."""

    secret: str


def _owner(call: Call[Nothing, Nothing] | Call[Nothing, WebhookRequest]) -> tuple[str, int]:
    caller = call.caller.in_parent or call.caller
    require(isinstance(caller.holder, int), CampaignError.WRONG_ROLE, "Only a seat has a webhook.")
    return caller.session.id, int(caller.holder)


@operation(
    "PUT",
    WEBHOOK,
    roles=["seat"],
    body=WebhookRequest,
    answer=WebhookSecret,
    refusals=[HostError.BAD_WEBHOOK],
)
async def set_webhook(call: Call[Nothing, WebhookRequest]) -> WebhookSecret:
    """Be told of your turns, near deadlines, proposals, rewinds and the end.

    It replaces any that you had, and serves the campaign's linked battles too.
    """
    runtime, hook = call.context.runtime, (call.body.url, call.body.format, new_secret())
    await runtime.http_client.check(call.body.url)
    stored = await asyncio.to_thread(
        runtime.outbox.set_webhook, *_owner(call), call.caller.token_hash, hook
    )
    require(stored, HostError.BAD_TOKEN, "That token has been replaced.")
    campaign, seat = (call.caller.in_parent or call.caller).session.campaign, _owner(call)[1]
    if due := reminder(campaign, seat, runtime.clock()):
        await asyncio.to_thread(runtime.outbox.remind, *_owner(call), campaign.seq, due.timestamp())
    return WebhookSecret(hook[2])


@operation("GET", WEBHOOK, roles=["seat"], answer=WebhookStatus)
async def get_webhook(call: Call[Nothing, Nothing]) -> WebhookStatus:
    """See your webhook, and whether it is failing."""
    return await asyncio.to_thread(call.context.runtime.outbox.status, *_owner(call))


@operation("DELETE", WEBHOOK, roles=["seat"], answer=WebhookStatus)
async def remove_webhook(call: Call[Nothing, Nothing]) -> WebhookStatus:
    """Stop your webhook, and drop what is waiting for it."""
    await asyncio.to_thread(call.context.runtime.outbox.remove_webhook, *_owner(call))
    return WebhookStatus()
