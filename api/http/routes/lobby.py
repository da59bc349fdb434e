"""Before the start: leaving, removing a seat, and changing the terms."""

from api import parsing
from api.http.operation import CAMPAIGN, Call, Nothing, operation
from api.http.routes.campaigns import command, read_changes
from domain.campaign import commands as cmd
from domain.campaign.errors import CampaignError
from domain.campaign.types import SeatNumber
from infra.errors import HostError
from projections.log.applied import SeenRecord

_NOT_IN_THE_LOBBY = (
    CampaignError.ALREADY_STARTED,
    CampaignError.CLOSED,
    CampaignError.FROZEN,
    HostError.CAMPAIGN_FULL,
)


@operation(
    "DELETE",
    f"{CAMPAIGN}/seats/{{seat}}",
    roles=["seat", "organiser"],
    answer=SeenRecord,
    refusals=[*_NOT_IN_THE_LOBBY, CampaignError.NO_SUCH_SEAT, CampaignError.SEATS_FIXED],
)
async def remove_seat(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Before the start, leave your own seat, or as the organiser remove anyone's.

    Its token ends. Each later seat moves up by one, and keeps its token, so ask `role` again.
    """
    seat: int = parsing.convert(parsing.scalar(call.path["seat"]), SeatNumber, "seat")
    return await command(call, cmd.Leave(seat))


@operation(
    "PUT",
    f"{CAMPAIGN}/terms",
    roles=["organiser"],
    body=cmd.TermsChange,
    answer=SeenRecord,
    refusals=[
        *_NOT_IN_THE_LOBBY,
        CampaignError.BAD_SETTINGS,
        CampaignError.BAD_NAME,
        CampaignError.TABLE_FULL,
        HostError.UNKNOWN_ZONE,
    ],
)
async def change_terms(call: Call[Nothing, cmd.TermsChange]) -> SeenRecord:
    """Before the start, change the house rules, the deadlines or the voting."""
    return await command(call, cmd.ChangeTerms(await read_changes(call, call.body)))
