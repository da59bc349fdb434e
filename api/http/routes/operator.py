"""What only the operator of a server may do."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from api.context import require_campaign_id
from api.http.operation import CAMPAIGN, Call, Nothing, operation
from domain.campaign.types import Input
from infra.errors import described
from infra.operator.listing import CampaignSummary, summary
from infra.runtime.runtime import Runtime
from infra.store.errors import StoreDown


class ListQuery(Input, frozen=True):
    after: Annotated[
        str, Meta(max_length=64, pattern="^[0-9a-z]*$", description="Begin after this id.")
    ] = ""
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most campaigns to give.")] = 1000


class CampaignList(Struct, frozen=True):
    """A page of the server's campaigns."""

    campaigns: list[CampaignSummary]
    """In the order of their ids, without linked battles."""
    next: str | None
    """If it is not null, pass it as `after` for more."""


class Deleted(Struct, frozen=True):
    """The campaign is gone for good."""

    id: str
    """The campaign that was removed. Its routes now answer 404."""


async def _summary(runtime: Runtime, campaign: str) -> CampaignSummary | None:
    work = partial(
        summary,
        runtime.store,
        runtime.games,
        campaign,
        runtime.caps,
        runtime.clock(),
        rebuilds=False,
    )
    try:
        return await runtime.threads.with_snapshots(lambda: runtime.threads.upkeep.run(work))
    except StoreDown:
        raise
    except Exception as error:
        # Its caches could not be rebuilt, and the other campaigns must still be listed.
        records = await runtime.threads.upkeep.run(partial(runtime.store.head, campaign))
        return CampaignSummary(id=campaign, records=records, stuck=described(error))


@operation("GET", "/v1/campaigns", query=ListQuery, answer=CampaignList, for_operator=True)
async def list_campaigns(call: Call[ListQuery, Nothing]) -> CampaignList:
    """List the server's campaigns, and see which are stuck."""
    runtime, limit = call.context.runtime, call.query.limit
    ids = await runtime.threads.upkeep.run(
        lambda: runtime.store.parents(call.query.after, limit + 1)
    )
    found = [await _summary(runtime, each) for each in ids[:limit]]
    return CampaignList([*filter(None, found)], ids[limit - 1] if len(ids) > limit else None)


@operation("DELETE", CAMPAIGN, answer=Deleted, for_operator=True)
async def delete_campaign(call: Call[Nothing, Nothing]) -> Deleted:
    """Remove a campaign for good, with its battles, tokens and webhooks. Its sockets close."""
    require_campaign_id(call.path["id"])
    await call.context.runtime.delete(call.path["id"])
    return Deleted(call.path["id"])
