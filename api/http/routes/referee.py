"""What a referee does on their own authority."""

from typing import Annotated

from msgspec import Meta

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from api.http.routes.campaigns import HELD, command, read_changes
from api.http.routes.proposals import AMENDING, TARGETING
from domain.campaign import commands as cmd
from domain.campaign.errors import CampaignError, require
from domain.campaign.seats import require_started
from domain.campaign.text import listed
from domain.campaign.types import MAX_NAME, REFEREE, Input, Text
from infra.errors import HostError
from projections.explanations.standings import standings
from projections.log.applied import SeenRecord


class Resolution(Input, frozen=True):
    """Why the referee will wait no longer."""

    reason: Text | None = None
    """Everyone can read it. Null gives none."""


class Publication(Input, frozen=True):
    """What the referee tells everyone of the standings."""

    measures: (
        Annotated[tuple[Annotated[str, Meta(max_length=MAX_NAME)], ...], Meta(max_length=50)] | None
    ) = None
    """The `name` of each figure to give, from the referee's own standings. Null is all of them."""
    text: Text | None = None
    """Words to go with them."""


@operation(
    "POST",
    f"{CAMPAIGN}/decrees",
    roles=["referee"],
    body=cmd.Decreeable,
    answer=SeenRecord,
    refusals=[*TARGETING, *AMENDING, CampaignError.REASON_NEEDED, CampaignError.DISPUTE_OPEN],
)
async def decree(call: Call[Nothing, cmd.Decreeable]) -> SeenRecord:
    """Rewind, amend or close with no vote. It needs a `reason`, which everyone reads."""
    motion = call.body
    if isinstance(motion, cmd.AmendMotion):
        motion = await read_changes(call, motion)
    return await command(call, cmd.Decree(motion))


@operation(
    "POST",
    f"{CAMPAIGN}/resolution",
    roles=["referee"],
    body=Resolution,
    answer=SeenRecord,
    refusals=[*HELD, CampaignError.NOT_YOUR_TURN],
)
async def resolve_turn(call: Call[Nothing, Resolution]) -> SeenRecord:
    """Resolve the turn now, by passing for every seat that the game is waiting for."""
    return await command(call, cmd.ResolveTurn(call.body.reason))


@operation(
    "POST",
    f"{CAMPAIGN}/standings",
    roles=["referee"],
    body=Publication,
    answer=SeenRecord,
    refusals=[CampaignError.NOT_STARTED, HostError.UNKNOWN_MEASURE],
)
async def publish_standings(call: Call[Nothing, Publication]) -> SeenRecord:
    """Tell everyone how the seats stand, as the referee sees it. This gives away what fog hid."""
    game, campaign, wanted = (
        call.caller.session.game,
        call.caller.session.campaign,
        call.body.measures,
    )
    require_started(campaign)
    found = await call.context.runtime.readers.run(
        call.reader, lambda: standings(game, campaign, REFEREE).seats
    )
    names = list(dict.fromkeys(measure.name for each in found for measure in each.measures))
    for name in wanted or ():
        require(
            name in names,
            HostError.UNKNOWN_MEASURE,
            f"The standings have no figure {name!r}. They have {listed(names) or 'none yet'}.",
            at="measures",
        )
    seats = tuple(
        cmd.SeatScores(
            each.seat,
            tuple(cmd.Score(m.name, m.value) for m in each.measures if m.name in (wanted or names)),
        )
        for each in found
        if not each.out
    )
    return await command(call, cmd.PublishStandings(seats, call.body.text))
