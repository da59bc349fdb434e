"""Messages, extending deadlines, and seats and tokens that change hands."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from api import parsing
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.campaigns import command
from api.names import require_own_name
from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Input, Name, Period, Seat, SeatNumber, Text
from infra.auth.issuing import Seated, Token, replace_seat, rotate, rotate_spectators
from infra.errors import HostError
from infra.runtime.battles import extend_battles
from projections.log.applied import SeenRecord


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


@operation(
    "POST",
    f"{CAMPAIGN}/messages",
    roles=["seat", "organiser"],
    body=Message,
    answer=SeenRecord,
    refusals=[CampaignError.NO_SUCH_SEAT, HostError.TOO_MANY_MESSAGES],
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
    refusals=[CampaignError.NO_DEADLINE],
)
async def extend_deadlines(call: Call[Nothing, Extension]) -> SeenRecord:
    """Add time to every deadline that is running, in the campaign's linked battles too."""
    accepted = await call.submit(Request("organiser", cmd.Extend(call.body.seconds)))
    await extend_battles(accepted.applied, call.context.runtime.sessions.open)
    return accepted.applied.seen_by(call.caller.viewer)


@operation(
    "POST",
    f"{CAMPAIGN}/seats/{{seat}}/replacement",
    roles=["seat", "organiser"],
    body=Successor,
    answer=Seated,
    refusals=[
        CampaignError.NO_SUCH_SEAT,
        CampaignError.NAME_TAKEN,
        CampaignError.BAD_NAME,
        CampaignError.VOTE_FIRST,
    ],
    ends_token=True,
)
async def replace_player(call: Call[Nothing, Successor]) -> Seated:
    """Hand a seat to a new player or a bot. Its old token, sockets and webhook stop at once.

    The seat and the referee may always. The organiser needs the table to have voted for `replace`.
    """
    seat: int = parsing.convert(parsing.scalar(call.path["seat"]), SeatNumber, "seat")
    name = call.body.name and call.body.name.strip()

    def guard(campaign: AnyCampaign) -> None:
        if name is not None:
            require_own_name(campaign, seat, name)

    asked = cmd.Replace(seat, name, call.body.bot)
    seated, accepted = await replace_seat(call.bearer(), asked, guard)
    call.mark(accepted)
    return seated


class TokenRole(Struct, frozen=True):
    """`seat` is null unless the token is a seat's. A referee has the organiser's token."""

    role: Literal["seat", "organiser", "spectator"]
    seat: Seat | None


@operation("GET", f"{CAMPAIGN}/role", roles=ANY_TOKEN, answer=TokenRole)
async def get_role(call: Call[Nothing, Nothing]) -> TokenRole:
    """Ask whose token this is. A view cannot tell an organiser's from a spectator's."""
    holder = call.caller.holder
    if isinstance(holder, int):
        return TokenRole("seat", holder)
    return TokenRole("organiser" if holder == "organiser" else "spectator", None)


@operation("POST", f"{CAMPAIGN}/token", roles=["seat", "organiser"], answer=Token, ends_token=True)
async def rotate_token(call: Call[Nothing, Nothing]) -> Token:
    """Swap your token for a new one. The old one, its sockets and your webhook stop at once."""
    token, accepted = await rotate(call.bearer())
    call.mark(accepted)
    return token


@operation("POST", f"{CAMPAIGN}/spectator-token", roles=["organiser"], answer=Token)
async def rotate_spectator_token(call: Call[Nothing, Nothing]) -> Token:
    """Get a new token for spectators. The old one and its sockets stop at once.

    The table is told, unless the campaign is closed.
    """
    token, accepted = await rotate_spectators(call.bearer())
    if accepted:
        call.mark(accepted)
    return token
