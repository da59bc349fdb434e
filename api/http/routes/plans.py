"""A seat's plan."""

from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from domain.campaign.errors import CampaignError, require
from domain.campaign.ruleset.play import Resign
from domain.campaign.seats import require_started
from domain.campaign.types import MAX_NUMBER, AnyStep, Input, Seat
from infra.errors import HostError
from infra.plans import rows
from projections.plans import following
from projections.plans.types import MOST_STEPS, Plan, Status, StepLine

PLAN: Final = f"{CAMPAIGN}/plan"
_UNREADABLE: Final = (
    HostError.BAD_PLAN,
    CampaignError.WRONG_GAME,
    CampaignError.BAD_NAME,
    CampaignError.NOT_STARTED,
    CampaignError.GAME_OVER,
    CampaignError.OUT_OF_THE_GAME,
    CampaignError.FOR_THE_PARENT,
)


class PlanRequest(Input, frozen=True):
    """What the server is to do for a seat whenever the game waits for it."""

    steps: Annotated[tuple[AnyStep, ...], Meta(min_length=1, max_length=MOST_STEPS)]
    """Actions, each sent once, and standing orders, in order of priority."""
    ends_turns: bool = True
    """Pass, or seal its orders, when it has done all that it can in a turn."""
    until_round: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] | None = None
    """Stop at the seat's first turn in this round. Null is no limit."""


class PlanStatus(Struct, frozen=True, kw_only=True):
    """A seat's plan as it stands."""

    status: Literal["none", Status]
    """A plan that has `stopped` sends nothing until it is set again."""
    reason: str | None = None
    """Why it has stopped, in sentences. Otherwise null."""
    steps: Sequence[AnyStep] = ()
    """Those that are left. Send them again to go on."""
    lines: Sequence[StepLine] = ()
    """Each of the `steps` in words, with its way on the map."""
    ends_turns: bool = True
    """As it was set."""
    until_round: int | None = None
    """As it was set."""


def _seat(call: Call[Nothing, Any]) -> Seat:
    require(
        not call.caller.in_parent,
        CampaignError.FOR_THE_PARENT,
        "A linked battle takes no plan. To have a bot fight it, be away in its parent campaign.",
    )
    return int(call.caller.holder)


async def _read(call: Call[Nothing, PlanRequest]) -> Plan:
    seat, body, runtime = _seat(call), call.body, call.context.runtime
    game, campaign = call.caller.session.game, call.caller.session.campaign
    position = campaign.position
    require_started(campaign)
    require(not (position.outcome or campaign.closed), CampaignError.GAME_OVER, "The game is over.")
    require(
        seat in position.entered and seat not in position.out,
        CampaignError.OUT_OF_THE_GAME,
        "You are out of the game.",
    )
    require(
        not (body.until_round and position.turn and body.until_round <= position.turn.round),
        HostError.BAD_PLAN,
        f"{game.round_name} {body.until_round} has come already. Name a later `until_round`.",
        at="until_round",
    )

    def checked() -> Plan:
        steps = call.context.read_steps(body.steps, game)
        for place, step in enumerate(steps):
            require(
                not isinstance(step, Resign),
                HostError.BAD_PLAN,
                f"Step {place + 1} resigns, which must be done in person.",
                at=f"steps/{place}",
            )
        return Plan(
            steps=msgspec.to_builtins(steps),
            ends_turns=body.ends_turns,
            until_round=body.until_round,
            set_at=campaign.seq,
            watch=following.watch(game, campaign, seat),
        )

    return await runtime.readers.run(call.reader, checked)


async def _status(call: Call[Nothing, Any], plan: Plan | None = None) -> PlanStatus:
    seat, session = _seat(call), call.caller.session

    def read() -> PlanStatus:
        found = plan or rows.read(session.history.store, session.id, seat)
        if found is None:
            return PlanStatus(status="none")
        return PlanStatus(
            status=found.status,
            reason=found.reason,
            steps=found.steps,
            lines=list(following.lines(session.game, session.campaign, seat, found)),
            ends_turns=found.ends_turns,
            until_round=found.until_round,
        )

    return await call.context.runtime.readers.run(call.reader, read)


@operation(
    "PUT",
    PLAN,
    roles=["seat"],
    body=PlanRequest,
    answer=PlanStatus,
    refusals=_UNREADABLE,
)
async def set_plan(call: Call[Nothing, PlanRequest]) -> PlanStatus:
    """Replace your plan, and start it. Nobody else can read it, not even the referee.

    Its steps are sent as your own actions, marked `via: "plan"`. It stops at the first refusal, new
    contact, loss, dispute or rewind.
    """
    plan = await _read(call)
    status = await _status(call, plan)
    await call.change_access(lambda: rows.put(call.caller.owner, plan))
    call.context.runtime.wake_scheduler(call.caller.session.id)
    return status


@operation(
    "POST",
    f"{PLAN}/check",
    roles=["seat"],
    body=PlanRequest,
    answer=PlanStatus,
    refusals=_UNREADABLE,
    only_asks=True,
)
async def check_plan(call: Call[Nothing, PlanRequest]) -> PlanStatus:
    """See a plan's steps in words and on the map, without setting it. Its `status` is `none`."""
    return msgspec.structs.replace(await _status(call, await _read(call)), status="none")


@operation(
    "GET",
    PLAN,
    roles=["seat"],
    scope="full",
    answer=PlanStatus,
    refusals=[CampaignError.FOR_THE_PARENT],
)
async def get_plan(call: Call[Nothing, Nothing]) -> PlanStatus:
    """See what is left of your plan, and why it has stopped if it has."""
    return await _status(call)


@operation(
    "DELETE", PLAN, roles=["seat"], answer=PlanStatus, refusals=[CampaignError.FOR_THE_PARENT]
)
async def delete_plan(call: Call[Nothing, Nothing]) -> PlanStatus:
    """Drop your plan. No step of it is sent after this is answered."""
    _seat(call)
    await call.change_access(lambda: rows.delete(call.caller.owner))
    return PlanStatus(status="none")
