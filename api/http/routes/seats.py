"""Messages, extending deadlines, and seats and tokens that change hands."""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from api import parsing
from api.callers import Caller
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.campaigns import command
from api.names import require_own_name
from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError, require
from domain.campaign.state import AnyCampaign
from domain.campaign.types import BotLevel, Date, Input, Name, Period, Seat, SeatNumber, Seq, Text
from infra.auth.credentials import Scope
from infra.auth.issuing import Seated, Token, replace_seat, rotate, rotate_spectators
from infra.errors import HostError
from infra.runtime.battles import follow_in_battles
from projections.log.applied import SeenRecord
from projections.narrative.notifications import known_to_be_awaited
from projections.narrative.phrases import Names


class Message(Input, frozen=True):
    """Words for the log. They are opened to everyone when the campaign closes."""

    text: Text
    """Plain words, in which line breaks are kept."""
    to: Annotated[
        Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=60)] | None,
        Meta(description="The seats that may read it. Null is everyone, spectators too."),
    ] = None


class Extension(Input, frozen=True):
    """Time to add to every running deadline."""

    seconds: Period
    """How much later each one ends."""


class NewDeadline(Input, frozen=True):
    """A date for what the game is waiting for now. Later turns have their usual time."""

    ends: Date
    """When the clock is to pass. Without a referee it must be an hour ahead, or a turn's time."""
    seat: SeatNumber | None = None
    """One that is awaited. Null is all of them."""


class Successor(Input, frozen=True):
    """Who takes the seat over."""

    name: Annotated[Name | None, Meta(description="Null keeps the seat's name.")] = None
    bot: bool = False
    """The server plays the seat from now on, and no token is made."""
    level: BotLevel | UnsetType = UNSET
    """How well the bot plays, which is `normal` if it is left out. Send it only with `bot`."""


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
    f"{CAMPAIGN}/messages/{{message}}/withdrawal",
    roles=["seat", "organiser"],
    answer=SeenRecord,
    refusals=[CampaignError.NO_SUCH_MESSAGE],
)
async def withdraw_message(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Take your own message, or as the referee anyone's, out of the story and the reports.

    The log keeps its record, and so does every export.
    """
    number: int = parsing.convert(parsing.scalar(call.path["message"]), Seq, "message")
    return await command(call, cmd.WithdrawMessage(number))


@operation(
    "POST",
    f"{CAMPAIGN}/deadline",
    roles=["organiser"],
    body=NewDeadline,
    answer=SeenRecord,
    refusals=[
        CampaignError.BAD_DATE,
        CampaignError.NO_DEADLINE,
        CampaignError.NO_SUCH_SEAT,
        CampaignError.NOT_STARTED,
        CampaignError.GAME_OVER,
    ],
)
async def set_deadline(call: Call[Nothing, NewDeadline]) -> SeenRecord:
    """Set a deadline to a date, for one seat or all, in the campaign's linked battles too.

    It works in a campaign that has no deadlines of its own.
    """
    seat, caller = call.body.seat, call.caller

    def guard(campaign: AnyCampaign) -> None:
        if seat and campaign.phase == "playing" and campaign.is_seat(seat):
            sides = [s for each in campaign.battles for s in each.opened.commanders]
            known = known_to_be_awaited(caller.session.game, campaign, caller.viewer)
            require(
                seat in known or (campaign.terms.refereed and seat in sides),
                CampaignError.NO_DEADLINE,
                f"The game is not waiting for {Names.at(campaign)(seat)}, as far as you may know.",
                at="seat",
            )

    request = Request("organiser", cmd.SetDeadline(call.body.ends, seat))
    accepted = call.mark(await caller.submit(request, call.key, guard))
    await follow_in_battles(accepted.applied, call.context.runtime.sessions.open)
    return accepted.applied.seen_by(caller.viewer)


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
    await follow_in_battles(accepted.applied, call.context.runtime.sessions.open)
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
        CampaignError.NOT_A_BOT,
        CampaignError.VOTE_FIRST,
    ],
    ends_token=True,
)
async def replace_player(call: Call[Nothing, Successor]) -> Seated:
    """Hand a seat to a new player or a bot.

    Its old token, keys, grants, sockets and webhooks stop at once. The seat and the referee may
    always. The organiser needs the table to have voted for `replace`.
    """
    seat: int = parsing.convert(parsing.scalar(call.path["seat"]), SeatNumber, "seat")
    name = call.body.name and call.body.name.strip()

    def guard(campaign: AnyCampaign) -> None:
        if name is not None:
            require_own_name(campaign, seat, name)

    asked = cmd.Replace(seat, name, call.body.bot, call.body.level)
    seated, accepted = await replace_seat(call.bearer(), asked, guard)
    call.mark(accepted)
    return seated


class TokenRole(Struct, frozen=True):
    """Whose token, key or grant was sent."""

    role: Literal["seat", "organiser", "spectator"]
    """A referee has the organiser's token."""
    seat: Seat | None
    """Its number, if the role is `seat`."""
    scope: Scope
    """`full`, unless it is a grant, or the referee's token in a seat's role."""
    by_key: bool
    """Whether it is a player key, which may open other campaigns too."""

    @classmethod
    def of(cls, caller: Caller) -> "TokenRole":
        holder, held = caller.holder, caller.credential
        if isinstance(holder, int):
            return cls("seat", holder, caller.scope, held.kind == "key")
        role: Final = "organiser" if holder == "organiser" else "spectator"
        return cls(role, None, held.scope, held.kind == "key")


@operation("GET", f"{CAMPAIGN}/role", roles=ANY_TOKEN, answer=TokenRole)
async def get_role(call: Call[Nothing, Nothing]) -> TokenRole:
    """Ask whose token this is. A view cannot tell an organiser's from a spectator's."""
    return TokenRole.of(call.caller)


@operation("POST", f"{CAMPAIGN}/token", roles=["seat", "organiser"], answer=Token, ends_token=True)
async def rotate_token(call: Call[Nothing, Nothing]) -> Token:
    """Swap your role's token for a new one.

    The old one stops at once, and so do the role's keys, grants, sockets and webhooks.
    """
    token, accepted = await rotate(call.bearer())
    call.mark(accepted)
    return token


@operation("POST", f"{CAMPAIGN}/spectator-token", roles=["organiser"], answer=Token)
async def rotate_spectator_token(call: Call[Nothing, Nothing]) -> Token:
    """Get a new token for spectators.

    The old one stops at once, and so do their keys, sockets and webhooks. The table is told, unless
    the campaign is closed.
    """
    token, accepted = await rotate_spectators(call.bearer())
    if accepted:
        call.mark(accepted)
    return token
