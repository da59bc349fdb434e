"""Player keys: one secret for all of a person's campaigns."""

import asyncio
from contextlib import suppress
from typing import Annotated, Final

from msgspec import Meta, Struct

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.seats import TokenRole
from domain.campaign.errors import Refusal
from domain.campaign.types import Input
from infra.auth.overview import MyCampaign, overview
from infra.errors import HostError

KEY: Final = f"{CAMPAIGN}/key"


class PlayerKey(Struct, frozen=True):
    """One secret that stands for a person on this server."""

    key: str
    """It cannot be shown again. It opens nothing until roles are attached to it."""


class KeyRequest(Input, frozen=True):
    """The key that is to have the caller's role."""

    key: Annotated[str, Meta(min_length=1, max_length=200)]
    """One that `POST /v1/keys` gave."""


class Me(Struct, frozen=True):
    """All that a player key is attached to."""

    campaigns: list[MyCampaign]
    """Those where it is your move come first, and then they go by name."""


@operation("POST", "/v1/keys", answer=PlayerKey)
async def create_key(call: Call[Nothing, Nothing]) -> PlayerKey:
    """Make a player key. There are no accounts, so keep it safe."""
    return PlayerKey(call.context.runtime.keys.new())


@operation(
    "PUT",
    KEY,
    roles=ANY_TOKEN,
    body=KeyRequest,
    answer=TokenRole,
    refusals=[HostError.BAD_KEY, HostError.TOO_MANY_KEYS],
)
async def attach_key(call: Call[Nothing, KeyRequest]) -> TokenRole:
    """Attach your role to a player key, which can then do all that your token can.

    Nobody else is told. Whatever ends the role's token ends the attachment.
    """
    owner, keys = call.caller.owner, call.context.runtime.keys
    await call.change_access(lambda: keys.attach(owner, call.body.key.strip()))
    return TokenRole.of(call.caller.in_parent or call.caller)


@operation("DELETE", KEY, roles=ANY_TOKEN, answer=TokenRole, refusals=[HostError.BAD_KEY])
async def detach_key(call: Call[Nothing, Nothing]) -> TokenRole:
    """Detach your role from the key that you send, or from every key if you send its token.

    Spectators share their token, so a spectator must send the key. Its sockets here close.
    """
    owner, keys = call.caller.owner, call.context.runtime.keys
    if (owner.credential.holder, owner.credential.kind) == ("spectator", "token"):
        raise Refusal(
            HostError.BAD_KEY,
            "Spectators share this token, so it cannot say whose key to detach. "
            "Send the key itself as the bearer token.",
        )
    await call.change_access(lambda: keys.detach(owner))
    return TokenRole.of(call.caller.in_parent or call.caller)


@operation("GET", "/v1/me", answer=Me, for_player_key=True)
async def get_me(call: Call[Nothing, Nothing]) -> Me:
    """List your key's campaigns, and see where it is your move."""
    runtime, key = call.context.runtime, call.token or ""
    # A turn of this address's own, since loading many campaigns can take a while.
    reader = call.reader._replace(campaign=f"keys at {call.reader.name}")
    async with runtime.readers.turn(reader):
        roles = await asyncio.to_thread(runtime.keys.roles, key)
        return Me(await overview(roles, runtime.sessions.open))


@operation("DELETE", "/v1/me", answer=Me, for_player_key=True)
async def revoke_key(call: Call[Nothing, Nothing]) -> Me:
    """End your player key for good, in every campaign. The roles' own tokens go on working."""
    runtime, key = call.context.runtime, call.token or ""
    for campaign in await call.write(lambda: runtime.keys.revoke(key)):
        if session := runtime.sessions.in_memory(campaign):
            with suppress(Refusal):
                await session.refresh(force=True)
    return Me([])
