"""Being away, and coming back."""

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from api.http.routes.campaigns import command
from domain.campaign import commands as cmd
from domain.campaign.errors import CampaignError
from domain.campaign.types import Date, Input
from infra.errors import HostError
from projections.log.applied import SeenRecord

_NO_ABSENCE = (
    CampaignError.NOT_STARTED,
    CampaignError.CLOSED,
    CampaignError.FOR_THE_PARENT,
    HostError.CAMPAIGN_FULL,
)


class Away(Input, frozen=True):
    """How long a player is away, and what happens on their turns meanwhile."""

    until: Date
    """When the game is to wait for you again. At most 90 days from now."""
    stand_in: cmd.StandIn
    """A `bot` plays with what your seat knows, or the seat will `pass`. Your plan goes first."""


@operation(
    "PUT",
    f"{CAMPAIGN}/away",
    roles=["seat"],
    body=Away,
    answer=SeenRecord,
    refusals=[*_NO_ABSENCE, CampaignError.GAME_OVER, CampaignError.BAD_DATE],
)
async def go_away(call: Call[Nothing, Away]) -> SeenRecord:
    """Say that you are away, so that the table need not wait. You keep your seat and token."""
    seat = int(call.bearer().holder)
    return await command(call, cmd.GoAway(seat, call.body.until, call.body.stand_in))


@operation(
    "DELETE",
    f"{CAMPAIGN}/away",
    roles=["seat"],
    answer=SeenRecord,
    refusals=[*_NO_ABSENCE, CampaignError.NOT_AWAY],
)
async def come_back(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Say that you are back, early or after missing deadlines."""
    return await command(call, cmd.ComeBack(int(call.bearer().holder)))
