"""Turning an invite into a seat and a token."""

from msgspec import Struct

from domain.campaign.commands import Invite, Join
from domain.campaign.events import SeatJoined
from domain.campaign.hearing import Request
from domain.campaign.refusal import Why, require
from domain.campaign.state import AnyCampaign
from domain.campaign.words import Seat
from infra import credentials
from infra.credentials import Holder, hashed
from infra.reasons import Trouble
from infra.table import Accepted, Extras, Table, keyed


class Seated(Struct, frozen=True, omit_defaults=True):
    """A bot's seat has no token."""

    seat: Seat
    token: str | None = None


class LateInvite(Struct, frozen=True):
    """Good for one seat."""

    invite: str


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
    accepted = await table.submit(request, own_key, Extras(check, tokens))
    (seat,) = (each.seat for each in accepted.moment.record.events if isinstance(each, SeatJoined))
    return Seated(seat, None if joiner.bot else token), accepted


async def invite_late(table: Table, token: str, key: str | None) -> tuple[LateInvite, Accepted]:
    invite = credentials.new_invite(credentials.repeatable(table.vault.token_secret, token, key))
    issued: dict[str, Holder] = {hashed(credentials.as_issued(invite)): "late_invite"}
    request = Request("organiser", Invite())
    # Keyed by the token too, since a retry under a new one could not be given the same invite.
    own_key = keyed("organiser", key and f"{token}\n{key}", request)
    accepted = await table.submit(request, own_key, Extras(lambda _: None, lambda _: issued))
    return LateInvite(invite), accepted
