"""Turning an invite into a seat and a token."""

from msgspec import Struct

from domain.campaign.commands import Join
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


async def take_seat(
    table: Table, invite: str, joiner: Join, key: str | None
) -> tuple[Seated, Accepted]:
    invite = credentials.as_issued(invite)
    require(
        table.tokens.get(hashed(invite)) == "invite",
        Trouble.BAD_INVITE,
        "That is not this campaign's invite. Check it with the organiser.",
    )
    token: str | None = None
    if key is not None and not joiner.bot:
        token = credentials.repeatable_token(table.vault.token_secret, invite, key)
    elif not joiner.bot:
        token = credentials.new_token()

    def check(campaign: AnyCampaign) -> None:
        require(
            campaign.started_at is None,
            Why.ALREADY_STARTED,
            "That invite ended when the campaign started.",
        )

    def tokens(after: AnyCampaign) -> dict[str, Holder]:
        return {hashed(token): after.players[-1].seat} if token else {}

    request = Request("guest", joiner)
    own_key = keyed("invite", key and f"{invite}\n{key}", request)
    accepted = await table.submit(request, own_key, Extras(check, tokens))
    (seat,) = (each.seat for each in accepted.moment.record.events if isinstance(each, SeatJoined))
    return Seated(seat, token), accepted
