"""Keeping a campaign moving: talking, changing hands, and being called to the table."""

import asyncio
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from api import parsing
from api.operation import CAMPAIGN, Call, Nothing, operation
from api.routes.campaigns import command
from domain.campaign import commands as cmd
from domain.campaign.battles import battle_id
from domain.campaign.hearing import Request
from domain.campaign.refusal import Refusal, Why, require
from domain.campaign.words import Input, Name, Period, SeatNumber, Text
from infra.reasons import Trouble
from infra.seating import Seated, Token, replace_seat, rotate
from infra.table import keyed
from infra.webhooks.courier import new_secret
from infra.webhooks.outbox import Format, WebhookStatus
from projections.alerts import reminder
from projections.moments import SeenRecord

WEBHOOK = f"{CAMPAIGN}/webhook"


class Message(Input, frozen=True):
    """Words for the log. They are opened to everyone when the campaign closes."""

    text: Text
    to: Annotated[
        Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=60)] | None,
        Meta(description="The seats that may read it. Null is everyone, spectators too."),
    ] = None


class Extension(Input, frozen=True):
    """Time to add to every running deadline."""

    seconds: Period


class Successor(Input, frozen=True):
    """Who takes the seat over."""

    name: Annotated[Name | None, Meta(description="Null keeps the seat's name.")] = None
    bot: bool = False


class WebhookRequest(Input, frozen=True):
    """Where to send this seat's notices, and in what shape."""

    url: Annotated[str, Meta(min_length=1, max_length=2000)]
    format: Format = "standard"


class WebhookSecret(Struct, frozen=True):
    """For checking signatures, as the Standard Webhooks specification describes."""

    secret: str


@operation(
    "POST",
    f"{CAMPAIGN}/messages",
    roles=["seat", "organiser"],
    body=Message,
    answer=SeenRecord,
    refusals=[Why.NO_SUCH_SEAT],
)
async def send_message(call: Call[Nothing, Message]) -> SeenRecord:
    """Write to the table, or to chosen seats.

    A referee reads every message, and so does everyone once the campaign is closed.
    """
    return await command(call, cmd.Say(call.body.text, call.body.to))


@operation(
    "POST",
    f"{CAMPAIGN}/extend",
    roles=["organiser"],
    body=Extension,
    answer=SeenRecord,
    refusals=[Why.NO_DEADLINE],
)
async def extend_deadlines(call: Call[Nothing, Extension]) -> SeenRecord:
    """Add time to every deadline that is running, in the campaign's linked battles too."""
    table, request = call.caller.table, Request("organiser", cmd.Extend(call.body.seconds))
    accepted = await call.submit(request)
    for each in accepted.moment.after.battles:
        battle = await call.server.host.table(battle_id(table.id, each.opened.number))
        await battle.refresh()
        # It may have ended, or have no clock.
        with suppress(Refusal):
            await battle.submit(request, keyed("organiser", f"with {accepted.moment.seq}", request))
    return accepted.moment.seen_by(call.caller.viewer)


@operation(
    "POST",
    f"{CAMPAIGN}/seats/{{seat}}/replacement",
    roles=["seat", "organiser"],
    body=Successor,
    answer=Seated,
    refusals=[Why.NO_SUCH_SEAT, Why.NAME_TAKEN, Why.VOTE_FIRST],
    ends_token=True,
)
async def replace_player(call: Call[Nothing, Successor]) -> Seated:
    """Hand a seat to a new player or a bot. Its old token, sockets and webhook stop at once.

    The seat and the referee may always. The organiser needs the table to have voted for `replace`.
    """
    seat: int = parsing.convert(parsing.scalar(call.path["seat"]), SeatNumber, "seat")
    name = call.body.name and call.body.name.strip()
    seated, accepted = await replace_seat(call.bearer(), cmd.Replace(seat, name, call.body.bot))
    call.mark(accepted)
    return seated


@operation("POST", f"{CAMPAIGN}/token", roles=["seat", "organiser"], answer=Token, ends_token=True)
async def rotate_token(call: Call[Nothing, Nothing]) -> Token:
    """Swap your token for a new one. The old one, its sockets and your webhook stop at once."""
    token, accepted = await rotate(call.bearer())
    call.mark(accepted)
    return token


def _owner(call: Call[Nothing, Nothing] | Call[Nothing, WebhookRequest]) -> tuple[str, int]:
    caller = call.caller.in_parent or call.caller
    require(isinstance(caller.holder, int), Why.WRONG_ROLE, "Only a seat has a webhook.")
    return caller.table.id, int(caller.holder)


@operation(
    "PUT",
    WEBHOOK,
    roles=["seat"],
    body=WebhookRequest,
    answer=WebhookSecret,
    refusals=[Trouble.BAD_WEBHOOK],
)
async def set_webhook(call: Call[Nothing, WebhookRequest]) -> WebhookSecret:
    """Be told of your turns, near deadlines, proposals, rewinds and the end.

    It replaces any that you had, and serves the campaign's linked battles too.
    """
    host, hook = call.server.host, (call.body.url, call.body.format, new_secret())
    await host.dialler.check(call.body.url)
    stored = await asyncio.to_thread(
        host.outbox.set_webhook, *_owner(call), call.caller.token_hash, hook
    )
    require(stored, Trouble.BAD_TOKEN, "That token has been replaced.")
    campaign, seat = (call.caller.in_parent or call.caller).table.campaign, _owner(call)[1]
    if due := reminder(campaign, seat, host.clock()):
        await asyncio.to_thread(host.outbox.remind, *_owner(call), campaign.seq, due.timestamp())
    return WebhookSecret(hook[2])


@operation("GET", WEBHOOK, roles=["seat"], answer=WebhookStatus)
async def get_webhook(call: Call[Nothing, Nothing]) -> WebhookStatus:
    """See your webhook, and whether it is failing."""
    return await asyncio.to_thread(call.server.host.outbox.status, *_owner(call))


@operation("DELETE", WEBHOOK, roles=["seat"], answer=WebhookStatus)
async def remove_webhook(call: Call[Nothing, Nothing]) -> WebhookStatus:
    """Stop your webhook, and drop what is waiting for it."""
    await asyncio.to_thread(call.server.host.outbox.remove_webhook, *_owner(call))
    return WebhookStatus()
