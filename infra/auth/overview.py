"""Where a player key's holder stands in each of their campaigns."""

import asyncio
import logging
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.campaign.battles.linking import viewer_in
from domain.campaign.errors import Refusal
from domain.campaign.state import Phase
from infra.auth.credentials import Credential, TokenHolder, viewer_of
from infra.errors import HostError
from infra.runtime.battles import OpenSession, battles_in_view
from infra.store.errors import Conflict, StoreDown
from projections.views.waiting import Task, tasks

log = logging.getLogger(__name__)


class MyCampaign(Struct, frozen=True, kw_only=True):
    """One role of a player key. A campaign is listed once for each role that the key has there."""

    id: str
    """What stands for `{id}` in the campaign's routes, where the key is a bearer token."""
    name: str = ""
    """What the organiser called it. Empty if it is `unreadable`."""
    ruleset: str = ""
    """The game's id. Empty if it is `unreadable`."""
    role: TokenHolder
    """A seat's number, or another role. Send it as `Starledger-Role`."""
    status: Literal[Phase, "unreadable"] = "unreadable"
    """As in the view. If it is `unreadable`, asking for the view says why."""
    seq: int = 0
    """The newest record's number. Only its linked battles can change while this does not."""
    your_move: bool = False
    """Whether there are any `tasks`."""
    tasks: tuple[Task, ...] = ()
    """The actions, votes and rulings that are wanted of this role, in linked battles too."""
    deadline: datetime | None = None
    """The earliest among the `tasks`, if any has one."""
    unread: int = 0
    """How many messages the seat has been sent since its last action. Always 0 for other roles."""


async def overview(
    roles: Iterable[tuple[str, Credential]], open_session: OpenSession
) -> list[MyCampaign]:
    """What waits for its holder comes first. One damaged campaign does not hide the rest."""
    found = []
    for campaign, credential in roles:
        role = credential.holder
        assert isinstance(role, int) or role == "organiser" or role == "spectator"
        try:
            found.append(await _standing(campaign, role, open_session))
        except Refusal as refusal:
            if refusal.reason is not HostError.UNKNOWN_CAMPAIGN:
                found.append(MyCampaign(id=campaign, role=role))
        except (StoreDown, Conflict):
            raise
        except Exception:
            log.exception("Campaign %s cannot be read", campaign)
            found.append(MyCampaign(id=campaign, role=role))
        await asyncio.sleep(0)
    return sorted(found, key=lambda each: (not each.your_move, each.name))


async def _standing(campaign_id: str, role: TokenHolder, open_session: OpenSession) -> MyCampaign:
    session = await open_session(campaign_id)
    await session.refresh()
    campaign = session.campaign
    viewer = viewer_of(role, campaign)
    wanted, unread = list(tasks(session.game.rules, campaign, viewer)), 0
    if isinstance(role, int):
        unread = campaign.unread.get(role, 0)
    for battle in await battles_in_view(campaign, open_session, viewer):
        link = battle.campaign.terms.link
        if seen_as := link and viewer_in(link, viewer, closed=False):
            wanted += tasks(*battle.state, seen_as)
    return MyCampaign(
        id=campaign_id,
        name=campaign.terms.name,
        ruleset=campaign.terms.ruleset,
        role=role,
        status=campaign.phase,
        seq=campaign.seq,
        your_move=bool(wanted),
        tasks=tuple(wanted),
        deadline=min(filter(None, (each.deadline for each in wanted)), default=None),
        unread=unread,
    )
