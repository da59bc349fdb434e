"""A seat's grants."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from api.names import require_plain_names
from domain.campaign.errors import CampaignError, require
from infra.auth import grants
from infra.auth.changes import Owner
from infra.auth.grants import Grant, GrantRequest, IssuedGrant
from infra.errors import HostError

GRANTS: Final = f"{CAMPAIGN}/grants"


class GrantList(Struct, frozen=True):
    """A seat's grants, without their tokens."""

    grants: list[Grant]
    """Oldest first."""


def _seat(call: Call[Nothing, Nothing] | Call[Nothing, GrantRequest]) -> Owner:
    """A referee can have a seat in a linked battle, but has none in its parent."""
    owner = call.caller.owner
    require(
        isinstance(owner.credential.holder, int),
        CampaignError.WRONG_ROLE,
        "Only a seat has grants.",
    )
    return owner


@operation(
    "POST",
    GRANTS,
    roles=["seat"],
    body=GrantRequest,
    answer=IssuedGrant,
    refusals=[HostError.TOO_MANY_GRANTS, CampaignError.BAD_NAME],
)
async def create_grant(call: Call[Nothing, GrantRequest]) -> IssuedGrant:
    """Make a lesser token for your seat, to give to a bot or a helper.

    Nobody else is told. It ends when you revoke it, change your token or hand on your seat.
    """
    require_plain_names(call.body)
    owner, asked = _seat(call), replace(call.body, label=call.body.label.strip())
    seed, now = call.seed(), call.context.runtime.clock()
    grant, is_repeat = await call.change_access(lambda: grants.issue(owner, asked, seed, now))
    call.mark_repeat(is_repeat)
    return grant


@operation("GET", GRANTS, roles=["seat"], scope="full", answer=GrantList)
async def list_grants(call: Call[Nothing, Nothing]) -> GrantList:
    """See your seat's grants."""
    return await _listed(call)


@operation(
    "DELETE",
    f"{GRANTS}/{{grant}}",
    roles=["seat"],
    answer=GrantList,
    refusals=[HostError.UNKNOWN_GRANT],
)
async def revoke_grant(call: Call[Nothing, Nothing]) -> GrantList:
    """End a grant and its sockets. The answer lists the rest."""
    owner, grant = _seat(call), call.path_id("grant")
    await call.change_access(lambda: grants.revoke(owner, grant))
    return await _listed(call)


async def _listed(call: Call[Nothing, Nothing]) -> GrantList:
    owner, readers = _seat(call), call.context.runtime.readers
    return GrantList(await readers.run(call.reader, lambda: grants.listed(owner)))
