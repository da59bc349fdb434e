"""Sending plans' steps, as jobs of the scheduler."""

import asyncio
from contextlib import suppress

from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.state import AnyCampaign
from infra.plans import rows
from infra.runtime.session import CampaignSession
from infra.runtime.threads import Lane
from infra.store.errors import Conflict
from infra.store.rows import OutboxEntry, PlanRow
from projections.plans.following import follow, stopped
from projections.plans.types import Plan
from projections.views.waiting import awaited


async def follow_one_plan(
    session: CampaignSession, campaign: AnyCampaign, lane: Lane, now: float
) -> bool:
    """Returns whether any was due. If none was, none has anything to do in `campaign`."""
    for seq, row in await asyncio.to_thread(rows.due, session.history.store, session.id):
        if seq > campaign.seq:
            await session.catch_up_to(seq)
        else:
            # The player may have changed the plan meanwhile, and then it is due again.
            with suppress(Conflict):
                await _follow(session, campaign, row, lane, now)
        return True
    return False


async def _follow(
    session: CampaignSession, campaign: AnyCampaign, row: PlanRow, lane: Lane, now: float
) -> None:
    game, seat, earlier = session.game, row.seat, rows.plan_in(row)
    plan, action = await lane.run(lambda: follow(game, campaign, seat, earlier))
    if action:
        request, after = Request(seat, action, via="plan"), rows.as_row(seat, row.revision, plan)
        try:
            await session.submit_job(request, campaign, plan=after)
            return
        except Refusal as refusal:
            plan = stopped(earlier, refusal.detail)
    is_awaited = seat in awaited(game.rules, campaign)
    notices = [OutboxEntry(seat, kind, now) for kind in _notices(plan, is_awaited)]
    changed = rows.as_row(seat, row.revision, plan)
    await asyncio.to_thread(
        rows.settle, session.history.store, session.id, campaign.seq, changed, notices
    )


def _notices(plan: Plan, is_awaited: bool) -> list[str]:
    """While a plan ends a seat's turns, its player is not called to them."""
    is_called = is_awaited and plan.ends_turns and plan.status != "running"
    return ["plan_stopped"] * (plan.status == "stopped") + ["your_turn"] * is_called
