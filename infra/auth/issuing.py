"""Issuing tokens: for an invite, for a seat that changes hands, and in place of a lost one."""

from typing import Literal, NamedTuple

from msgspec import Struct

from domain.campaign.commands import Invite, Join, Replace, Rotate
from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import decide
from domain.campaign.errors import CampaignError, require
from domain.campaign.events import SeatJoined
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat
from infra.auth import credentials
from infra.auth.credentials import Holder, hashed
from infra.clock import Clock
from infra.errors import HostError
from infra.history.reader import History
from infra.runtime.appends import salted
from infra.runtime.session import Accepted, CampaignSession, Extras, idempotency_key
from infra.scheduler.jobs import AT_ONCE
from infra.store.errors import Conflict
from infra.store.rows import Append
from projections.log.applied import AppliedRecord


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
    stored = hashed(invite)
    require(
        session.tokens.get(stored) in credentials.INVITES,
        HostError.BAD_INVITE,
        "That is not this campaign's invite. Check it with the organiser.",
    )
    token = credentials.new_token(
        credentials.repeatable(session.campaign_secrets.token_secret, invite, key)
    )

    def check(campaign: AnyCampaign) -> None:
        kind = session.tokens[stored]
        require(kind != "used_invite", HostError.BAD_INVITE, "Someone has used that invite.")
        require(
            kind == "late_invite" or campaign.started_at is None,
            CampaignError.ALREADY_STARTED,
            "That invite ended when the campaign started. A late joiner needs a new one.",
        )

    def tokens(after: AnyCampaign) -> dict[str, Holder]:
        issued: dict[str, Holder] = {} if joiner.bot else {hashed(token): after.players[-1].seat}
        if after.started_at:
            issued[stored] = "used_invite"
        return issued

    request = Request("guest", joiner)
    own_key = idempotency_key("invite", key and f"{invite}\n{key}", request)
    accepted = await session.submit(request, own_key, Extras(check=check, tokens=tokens))
    (seat,) = (each.seat for each in accepted.applied.record.events if isinstance(each, SeatJoined))
    return Seated(seat, None if joiner.bot else token), accepted


async def invite_late(
    session: CampaignSession, token: str, key: str | None
) -> tuple[LateInvite, Accepted]:
    invite = credentials.new_invite(
        credentials.repeatable(session.campaign_secrets.token_secret, token, key)
    )
    issued: dict[str, Holder] = {hashed(credentials.as_issued(invite)): "late_invite"}
    request = Request("organiser", Invite())
    # Keyed by the token too, since a retry under a new one could not be given the same invite.
    own_key = idempotency_key("organiser", key and f"{token}\n{key}", request)
    accepted = await session.submit(
        request, own_key, Extras(hashed(token), tokens=lambda _: issued)
    )
    return LateInvite(invite), accepted


def successor(session: CampaignSession, token: str, key: str | None) -> str:
    """The token that this one and this key are exchanged for."""
    return credentials.new_token(
        credentials.repeatable(session.campaign_secrets.token_secret, token, key)
    )


async def _exchange(
    bearer: Bearer, asked: Struct, holder: Holder, issue: bool
) -> tuple[str, Accepted]:
    session, old, key = bearer.session, bearer.token, bearer.key
    request, new = Request(bearer.holder, asked), successor(session, old, key)
    issued = {hashed(new): holder} if issue else {}
    own_key = idempotency_key(bearer.holder, key and f"{old}\n{key}", request)
    return new, await session.submit(
        request, own_key, Extras(hashed(old), None, lambda _: issued, holder)
    )


async def replace_seat(bearer: Bearer, asked: Replace) -> tuple[Seated, Accepted]:
    token, accepted = await _exchange(bearer, asked, asked.seat, issue=not asked.bot)
    return Seated(asked.seat, None if asked.bot else token), accepted


async def rotate(bearer: Bearer) -> tuple[Token, Accepted]:
    token, accepted = await _exchange(bearer, Rotate(), bearer.holder, issue=True)
    return Token(token), accepted


def reissue(history: History, clock: Clock) -> str:
    """For the operator, beside any server: the alarm makes that read the new record. It blocks."""
    store, token = history.store, credentials.new_token()
    while True:
        head = store.head(history.id)
        campaign, previous, pending_entries = history.resumed(head)
        secret = history.campaign_secrets().dice.back_to(campaign.secret_index)
        now, request = max(clock(), campaign.at), Request("host", Rotate())
        stored = salted(
            decide(DecisionContext(history.game.rules, campaign, request, now, secret, history.at)),
            previous,
        )
        _, snapshot = pending_entries.with_record(
            AppliedRecord(history.game, campaign, stored, history.at)
        )
        tokens: dict[str, Holder] = {hashed(token): "organiser"}
        try:
            store.append(
                [
                    [
                        Append(
                            history.id,
                            head + 1,
                            stored,
                            None,
                            tokens,
                            snapshot,
                            AT_ONCE,
                            revoked="organiser",
                        )
                    ]
                ]
            )
        except Conflict:
            continue
        return token
