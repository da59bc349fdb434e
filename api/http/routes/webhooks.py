"""A role's webhooks."""

import re
from typing import Annotated, Any, Final, get_args
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from msgspec.structs import replace

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from domain.campaign.errors import CampaignError, require
from domain.campaign.text import listed
from domain.campaign.types import Input
from infra.auth.credentials import new_id
from infra.errors import HostError
from infra.webhooks import registry
from infra.webhooks.registry import DiscordUser, Format, Settings, Webhook
from projections.narrative.notifications import KINDS, FirstKind, Kind, kinds_for, reminder

WEBHOOK: Final = f"{CAMPAIGN}/webhook"
WEBHOOKS: Final = f"{CAMPAIGN}/webhooks"
_SETTING: Final = (HostError.BAD_WEBHOOK, HostError.TOO_MANY_WEBHOOKS)


class WebhookRequest(Input, frozen=True):
    """Where to send notices, and in what shape."""

    url: Annotated[str, Meta(min_length=1, max_length=2000)]
    """An http or https address on the public internet."""
    format: Format = "standard"
    """`standard` is this contract's own body, and `discord` is a message for a Discord webhook."""
    types: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=len(KINDS))] | None = None
    """The notices to send. Null leaves the choice to the route."""
    mention: DiscordUser | None = None
    """With `discord`: the id, in digits, of the one user whom each notice mentions."""


class WebhookSecret(Struct, frozen=True):
    """A webhook has been set."""

    secret: str
    """For checking signatures, as Standard Webhooks describes. It cannot be shown again."""


class NewWebhook(WebhookSecret, frozen=True):
    """A webhook has been added."""

    id: str
    """Names it when it is to be removed."""


class WebhookList(Struct, frozen=True):
    """A role's webhooks. A spectator's key has its own."""

    webhooks: list[Webhook]
    """Oldest first."""


class WebhookStatus(Struct, frozen=True):
    """The webhook that a seat has set with `PUT`."""

    url: str | None = None
    """Null if none is set."""
    format: Format | None = None
    """The shape of its notices. Null if none is set."""
    trouble: str | None = None
    """Why the last delivery failed, if it did."""
    disabled: bool = False
    """Its address has said that it is gone, so nothing is sent until it is set again."""


async def _settings(call: Call[Nothing, WebhookRequest], usual: tuple[Kind, ...]) -> Settings:
    body, possible = call.body, kinds_for((call.caller.in_parent or call.caller).viewer)
    never = [f"`{kind}`" for kind in body.types or () if kind not in possible]
    require(
        not never,
        HostError.BAD_WEBHOOK,
        f"Your role is never sent {listed(never, 'or')}. It can have: {', '.join(possible)}.",
        at="types",
    )
    require(
        body.format == "discord" or not body.mention,
        HostError.BAD_WEBHOOK,
        "Only a webhook in the `discord` format can mention someone.",
        at="mention",
    )
    await call.context.runtime.http_client.check(body.url)
    host = call.request.headers.get("host", "")
    is_plain = re.fullmatch(r"[\w.:\[\]-]{1,200}", host, re.ASCII)
    origin = f"{call.request.scope['scheme']}://{host}" if is_plain else None
    kinds = [kind for kind in possible if kind in (body.types or usual)]
    return Settings(body.url, body.format, kinds, body.mention, origin)


def _remind(call: Call[Nothing, WebhookRequest], webhook: str, settings: Settings) -> None:
    """The seat's clock may be running already. It blocks."""
    runtime, campaign = call.context.runtime, call.caller.session.root.campaign
    seat = call.caller.credential.holder
    due = isinstance(seat, int) and reminder(campaign, seat, runtime.clock())
    if due and "deadline_near" in settings.kinds:
        runtime.outbox.remind(campaign.terms.id, webhook, campaign.seq, due.timestamp())


async def _listed(call: Call[Nothing, Nothing]) -> list[Webhook]:
    owner = call.caller.owner
    found = await call.context.runtime.readers.run(call.reader, lambda: registry.listed(owner))
    if (owner.credential.holder, owner.credential.kind) != ("spectator", "token"):
        return found
    # The rest of an address is often the secret that lets one post to it.
    return [
        replace(each, url="{0.scheme}://{0.netloc}".format(urlsplit(each.url)), mention=None)
        for each in found
    ]


@operation(
    "POST", WEBHOOKS, roles=ANY_TOKEN, body=WebhookRequest, answer=NewWebhook, refusals=_SETTING
)
async def add_webhook(call: Call[Nothing, WebhookRequest]) -> NewWebhook:
    """Be told of turns, votes, private messages, a full lobby, awaited rulings and the end.

    Without `types`, it gets every notice that there is now for your role. It serves the campaign's
    linked battles too. Anyone who has the spectators' token can remove a webhook that was added
    with it, so add a spectator's with a player key.
    """
    settings, webhook = await _settings(call, KINDS), new_id(call.seed())

    def add() -> tuple[str, bool]:
        now = call.context.runtime.clock()
        secret, is_repeat = registry.add(call.caller.owner, webhook, settings, now)
        if not is_repeat:
            _remind(call, webhook, settings)
        return secret, is_repeat

    secret, is_repeat = await call.change_access(add)
    call.mark_repeat(is_repeat)
    return NewWebhook(secret, webhook)


@operation("GET", WEBHOOKS, roles=ANY_TOKEN, scope="full", answer=WebhookList)
async def list_webhooks(call: Call[Nothing, Nothing]) -> WebhookList:
    """See your webhooks, and which are failing."""
    return WebhookList(await _listed(call))


@operation(
    "DELETE",
    f"{WEBHOOKS}/{{webhook}}",
    roles=ANY_TOKEN,
    answer=WebhookList,
    refusals=[HostError.UNKNOWN_WEBHOOK],
)
async def delete_webhook(call: Call[Nothing, Nothing]) -> WebhookList:
    """Stop one of your webhooks, and drop what is waiting for it. The answer lists the rest."""
    webhook = call.path_id("webhook")
    require(
        await call.change_access(lambda: registry.remove(call.caller.owner, webhook)),
        HostError.UNKNOWN_WEBHOOK,
        "You have no webhook with that id. It may have been removed already.",
    )
    return WebhookList(await _listed(call))


def _seats_own(call: Call[Nothing, Any]) -> str:
    """The id of the one webhook that `WEBHOOK` stands for."""
    seat = call.caller.credential.holder
    require(isinstance(seat, int), CampaignError.WRONG_ROLE, "This is for seats. Use `webhooks`.")
    return str(seat)


@operation(
    "PUT", WEBHOOK, roles=["seat"], body=WebhookRequest, answer=WebhookSecret, refusals=_SETTING
)
async def set_webhook(call: Call[Nothing, WebhookRequest]) -> WebhookSecret:
    """Be told of your turns, near deadlines, proposals, rewinds and the end.

    It replaces the one that you last set here. `add_webhook` allows several, and more notices.
    """
    webhook, settings = _seats_own(call), await _settings(call, get_args(FirstKind))

    def put() -> str:
        secret = registry.replace(
            call.caller.owner, webhook, settings, call.context.runtime.clock()
        )
        _remind(call, webhook, settings)
        return secret

    return WebhookSecret(await call.change_access(put))


@operation("GET", WEBHOOK, roles=["seat"], scope="full", answer=WebhookStatus)
async def get_webhook(call: Call[Nothing, Nothing]) -> WebhookStatus:
    """See the webhook that you set here, and whether it is failing."""
    webhook = _seats_own(call)
    for each in await _listed(call):
        if each.id == webhook:
            return WebhookStatus(each.url, each.format, each.trouble, each.disabled)
    return WebhookStatus()


@operation("DELETE", WEBHOOK, roles=["seat"], answer=WebhookStatus)
async def remove_webhook(call: Call[Nothing, Nothing]) -> WebhookStatus:
    """Stop the webhook that you set here, and drop what is waiting for it."""
    webhook = _seats_own(call)
    await call.change_access(lambda: registry.remove(call.caller.owner, webhook))
    return WebhookStatus()
