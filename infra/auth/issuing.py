"""Issuing tokens: for an invite, for a seat that changes hands, and in place of a lost one."""

from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.commands import Invite, Join, Replace, Rotate
from domain.campaign.context import Request
from domain.campaign.types import Seat
from infra.auth import credentials
from infra.auth.credentials import hashed
from infra.clock import Clock
from infra.history.reader import History
from infra.runtime.appends import prepare
from infra.runtime.idempotency import idempotency_key
from infra.runtime.session import CampaignSession
from infra.runtime.submission import Accepted, Submission
from infra.scheduler.jobs import AT_ONCE
from infra.store.errors import Conflict


class Seated(Struct, frozen=True, omit_defaults=True):
    """A bot's seat has no token."""

    seat: Seat
    token: str | None = None


class LateInvite(Struct, frozen=True):
    """Good for one seat."""

    invite: str


class Token(Struct, frozen=True):
    """The new token. The old one has ended."""

    token: str


class Bearer(NamedTuple):
    """Who asks for a new token. `token` is the one that was sent, even if this is a repeat."""

    session: CampaignSession
    holder: Seat | Literal["organiser"]
    token: str
    key: str | None


async def take_seat(
    session: CampaignSession, invite: str, joiner: Join, key: str | None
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
        )
    )
    return Seated(accepted.applied.after.players[-1].seat, token), accepted


async def invite_late(
    session: CampaignSession, token: str, key: str | None
) -> tuple[LateInvite, Accepted]:
    invite = credentials.new_invite(
        credentials.repeatable(session.secrets.token_secret, token, key)
    )
    bearer = Bearer(session, "organiser", token, key)
    return LateInvite(invite), await _issue(bearer, Invite(), credentials.as_issued(invite))


async def replace_seat(bearer: Bearer, asked: Replace) -> tuple[Seated, Accepted]:
    token = None if asked.bot else successor(bearer.session, bearer.token, bearer.key)
    return Seated(asked.seat, token), await _issue(bearer, asked, token)


async def rotate(bearer: Bearer) -> tuple[Token, Accepted]:
    token = successor(bearer.session, bearer.token, bearer.key)
    return Token(token), await _issue(bearer, Rotate(), token)


def successor(session: CampaignSession, credential: str, key: str | None) -> str:
    """The token that this token or invite is exchanged for, under this idempotency key."""
    secret = session.secrets.token_secret
    return credentials.new_token(credentials.repeatable(secret, credential, key))


async def _issue(bearer: Bearer, command: Struct, issued: str | None) -> Accepted:
    request = Request(bearer.holder, command)
    # The key covers the token too, since a retry under a new one could not get the same answer.
    key = idempotency_key(bearer.holder, bearer.key and f"{bearer.token}\n{bearer.key}", request)
    return await bearer.session.submit(
        Submission(request, key, hashed(bearer.token), issued_hash=issued and hashed(issued))
    )


def reissue(history: History, clock: Clock) -> str:
    """A new organiser's token, from the operator. It blocks, and works beside a running server."""
    token, dice = credentials.new_token(), history.secrets().dice
    submission = Submission(Request("host", Rotate()), issued_hash=hashed(token))
    while True:
        head, pending = history.resumed(history.store.head(history.id))
        append = prepare(history, head, pending, submission, dice=dice, now=clock()).append
        with suppress(Conflict):
            # A job that is due makes the server read the new record.
            history.store.append([replace(append, next_job_at=AT_ONCE)])
            return token
