"""Issuing tokens: for an invite, for a seat that changes hands, and in place of a lost one."""

from typing import Literal, NamedTuple

from msgspec import Struct

from domain.campaign.commands import Invite, Join, Replace, Rotate
from domain.campaign.events import SeatJoined
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import judge
from domain.campaign.refusal import Why, require
from domain.campaign.state import AnyCampaign
from domain.campaign.words import Seat
from infra import credentials
from infra.chores import AT_ONCE
from infra.clock import Clock
from infra.credentials import Holder, hashed
from infra.founding import salted
from infra.history import History
from infra.reasons import Trouble
from infra.store.rows import Append, Conflict
from infra.table import Accepted, Extras, Table, keyed
from projections.moments import Moment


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

    table: Table
    holder: Seat | Literal["organiser"]
    token: str
    key: str | None


async def take_seat(
    table: Table, invite: str, joiner: Join, key: str | None
) -> tuple[Seated, Accepted]:
    invite = credentials.as_issued(invite)
    stored = hashed(invite)
    require(
        table.tokens.get(stored) in credentials.INVITES,
        Trouble.BAD_INVITE,
        "That is not this campaign's invite. Check it with the organiser.",
    )
    token = credentials.new_token(credentials.repeatable(table.vault.token_secret, invite, key))

    def check(campaign: AnyCampaign) -> None:
        kind = table.tokens[stored]
        require(kind != "used_invite", Trouble.BAD_INVITE, "Someone has used that invite.")
        require(
            kind == "late_invite" or campaign.started_at is None,
            Why.ALREADY_STARTED,
            "That invite ended when the campaign started. A late joiner needs a new one.",
        )

    def tokens(after: AnyCampaign) -> dict[str, Holder]:
        issued: dict[str, Holder] = {} if joiner.bot else {hashed(token): after.players[-1].seat}
        if after.started_at:
            issued[stored] = "used_invite"
        return issued

    request = Request("guest", joiner)
    own_key = keyed("invite", key and f"{invite}\n{key}", request)
    accepted = await table.submit(request, own_key, Extras(check=check, tokens=tokens))
    (seat,) = (each.seat for each in accepted.moment.record.events if isinstance(each, SeatJoined))
    return Seated(seat, None if joiner.bot else token), accepted


async def invite_late(table: Table, token: str, key: str | None) -> tuple[LateInvite, Accepted]:
    invite = credentials.new_invite(credentials.repeatable(table.vault.token_secret, token, key))
    issued: dict[str, Holder] = {hashed(credentials.as_issued(invite)): "late_invite"}
    request = Request("organiser", Invite())
    # Keyed by the token too, since a retry under a new one could not be given the same invite.
    own_key = keyed("organiser", key and f"{token}\n{key}", request)
    accepted = await table.submit(request, own_key, Extras(hashed(token), tokens=lambda _: issued))
    return LateInvite(invite), accepted


def successor(table: Table, token: str, key: str | None) -> str:
    """The token that this one and this key are exchanged for."""
    return credentials.new_token(credentials.repeatable(table.vault.token_secret, token, key))


async def _exchange(
    bearer: Bearer, asked: Struct, holder: Holder, issue: bool
) -> tuple[str, Accepted]:
    table, old, key = bearer.table, bearer.token, bearer.key
    request, new = Request(bearer.holder, asked), successor(table, old, key)
    issued = {hashed(new): holder} if issue else {}
    own_key = keyed(bearer.holder, key and f"{old}\n{key}", request)
    return new, await table.submit(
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
        campaign, previous, unsaved = history.resumed(head)
        secret = history.vault().dice.back_to(campaign.secret_index)
        now, request = max(clock(), campaign.at), Request("host", Rotate())
        sealed = salted(
            judge(Hearing(history.game.rules, campaign, request, now, secret, history.at)),
            previous,
        )
        _, checkpoint = unsaved.with_record(Moment(history.game, campaign, sealed, history.at))
        tokens: dict[str, Holder] = {hashed(token): "organiser"}
        try:
            store.append(
                [
                    [
                        Append(
                            history.id,
                            head + 1,
                            sealed,
                            None,
                            tokens,
                            checkpoint,
                            AT_ONCE,
                            revoked="organiser",
                        )
                    ]
                ]
            )
        except Conflict:
            continue
        return token
