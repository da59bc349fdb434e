"""Issuing tokens: for an invite, for a seat that changes hands, and in place of a leaked one."""

import asyncio
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.campaign.commands import Invite, Join, Replace, Rotate
from domain.campaign.context import Request
from domain.campaign.types import Seat
from infra.auth import credentials
from infra.auth.credentials import KEY_PREFIX, Credential, Holder, hashed
from infra.runtime.idempotency import idempotency_key
from infra.runtime.session import CampaignSession
from infra.runtime.submission import Accepted, Guard, Submission


class Seated(Struct, frozen=True, omit_defaults=True):
    """A seat that has been taken, or has changed hands."""

    seat: Seat
    """Seats are numbered from 1, in the order that they were taken."""
    token: str | None = None
    """The seat's bearer token, which cannot be shown again. A bot has none."""


class LateInvite(Struct, frozen=True, omit_defaults=True):
    """An invite into a campaign that has started."""

    invite: str
    """Lets its holder take one seat."""
    invite_url: str | None = None
    """Opens the invite in the page. Given only if the server has been told its public address."""


class Token(Struct, frozen=True):
    """A role's new token. The old one has ended."""

    token: str
    """It cannot be shown again, so keep it."""


class Bearer(NamedTuple):
    """Who asks for a new token. `token` is the one that was sent, even if this is a repeat."""

    session: CampaignSession
    holder: Seat | Literal["organiser"]
    credential: Credential
    token: str
    key: str | None

    @property
    def source(self) -> str:
        return source_of(self.token, self.holder)


def source_of(token: str, holder: Holder) -> str:
    """What new tokens are derived from. A player key is the same secret in all its roles."""
    return f"{token} as {holder}" if token.startswith(KEY_PREFIX) else token


async def take_seat(
    session: CampaignSession, invite: str, joiner: Join, key: str | None, guard: Guard
) -> tuple[Seated, Accepted]:
    invite = credentials.as_issued(invite)
    session.tokens.require_invite(hashed(invite))
    token, request = (
        None if joiner.bot else successor(session, invite, key),
        Request("guest", joiner),
    )
    accepted = await session.submit(
        Submission(
            request,
            idempotency_key("invite", key and f"{invite}\n{key}", request),
            invite_hash=hashed(invite),
            issued_hash=token and hashed(token),
            guard=guard,
        )
    )
    return Seated(accepted.applied.after.players[-1].seat, token), accepted


async def invite_late(bearer: Bearer) -> tuple[LateInvite, Accepted]:
    secret = bearer.session.secrets.token_secret
    invite = credentials.new_invite(credentials.repeatable(secret, bearer.source, bearer.key))
    return LateInvite(invite), await _issue(bearer, Invite(), credentials.as_issued(invite))


async def replace_seat(bearer: Bearer, asked: Replace, guard: Guard) -> tuple[Seated, Accepted]:
    token = None if asked.bot else successor(bearer.session, bearer.source, bearer.key)
    return Seated(asked.seat, token), await _issue(bearer, asked, token, guard)


async def rotate(bearer: Bearer) -> tuple[Token, Accepted]:
    token = successor(bearer.session, bearer.source, bearer.key)
    return Token(token), await _issue(bearer, Rotate(), token)


async def rotate_spectators(bearer: Bearer) -> tuple[Token, Accepted | None]:
    session = bearer.session
    token = successor(session, f"spectators of {bearer.source}", bearer.key)
    if not session.campaign.closed:
        return Token(token), await _issue(bearer, Rotate("spectator"), token)
    store = session.history.store
    await asyncio.to_thread(store.replace_token, session.id, "spectator", hashed(token))
    await session.reread()
    return Token(token), None


def successor(session: CampaignSession, credential: str, key: str | None) -> str:
    """The token that this token or invite is exchanged for, under this idempotency key."""
    secret = session.secrets.token_secret
    return credentials.new_token(credentials.repeatable(secret, credential, key))


async def _issue(
    bearer: Bearer, command: Struct, issued: str | None, guard: Guard | None = None
) -> Accepted:
    request = Request(bearer.holder, command)
    # The key covers the token too, since a retry under a new one could not get the same answer.
    key = idempotency_key(bearer.holder, bearer.key and f"{bearer.token}\n{bearer.key}", request)
    return await bearer.session.submit(
        Submission(
            request, key, bearer.credential, issued_hash=issued and hashed(issued), guard=guard
        )
    )
