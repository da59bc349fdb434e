"""A campaign as the operator's list shows it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Final, Literal

from msgspec import Struct

from domain.campaign.commands import Pause
from domain.campaign.deadlines import clocks
from domain.campaign.errors import Refusal
from domain.campaign.log.codec import time_of
from domain.campaign.state import AnyCampaign, Phase
from domain.campaign.types import Seat
from infra.errors import HostError, described
from infra.history.reader import History, SnapshotMissing
from infra.runtime.caps import Caps
from infra.store.base import Store
from infra.store.errors import StoreDown
from projections.game import AnyGame

_OVERDUE_SECONDS: Final = 60


class CampaignSummary(Struct, frozen=True, kw_only=True):
    """A campaign, for the operator."""

    id: str
    """What stands for `{id}` in its routes, and in the operator's commands."""
    name: str | None = None
    """What the organiser called it. Null if it is `unreadable`."""
    ruleset: str | None = None
    """The game's id. Null if it is `unreadable`."""
    status: Literal[Phase, "unreadable"] = "unreadable"
    """As in its view, or `unreadable`, and then `stuck` says why."""
    records: int
    """How many its own log has, without those of its linked battles."""
    bytes: int | None = None
    """What its records, caches and linked battles take. Null if it is `unreadable`."""
    last_active: datetime | None = None
    """When its last record was made. Null if it is `unreadable`."""
    awaiting: tuple[Seat, ...] = ()
    """Every seat that the game waits for, even in secret."""
    stuck: str | None = None
    """Why play cannot go on by itself, if it cannot."""


def summary(
    store: Store,
    games: Mapping[str, AnyGame],
    campaign_id: str,
    caps: Caps,
    now: datetime,
    *,
    rebuilds: bool = True,
) -> CampaignSummary | None:
    """None if there is no such campaign."""
    records = store.head(campaign_id)
    try:
        history = History.open(store, games, campaign_id, rebuilds=rebuilds)
        (campaign, _), pending = history.resumed(records)
        assert campaign is not None
        status = history.game.rules.status(campaign.position.game)
    except (StoreDown, SnapshotMissing):
        raise
    except Exception as error:
        if isinstance(error, Refusal) and error.reason is HostError.UNKNOWN_CAMPAIGN:
            return None
        return CampaignSummary(id=campaign_id, records=records, stuck=described(error))
    size = pending.usage.total + store.bytes_in_battles(campaign_id)
    return CampaignSummary(
        id=campaign_id,
        name=campaign.terms.name,
        ruleset=campaign.terms.ruleset,
        status=campaign.phase,
        records=records,
        bytes=size,
        last_active=campaign.at,
        awaiting=status.awaiting if campaign.phase == "playing" else (),
        stuck=None if campaign.closed else _why_stuck(history, campaign, caps.is_full(size), now),
    )


def _why_stuck(history: History, campaign: AnyCampaign, is_full: bool, now: datetime) -> str | None:
    if is_full:
        return "It is at the cap on its size."
    store = history.store
    if campaign.paused and campaign.attended_at < campaign.seq:
        latest = history.records(campaign.seq - 1, campaign.seq)
        if any(each.record.actor == "host" and each.record.action == Pause() for each in latest):
            return "It reached the cap on its size, and has not been resumed."
    for log, due in store.jobs_due(campaign.terms.id).items():
        # A job that is due at once has been waiting since the last record.
        (last,) = store.records(log, (head := store.head(log)) - 1, head)
        if now.timestamp() - max(due, time_of(last.body).timestamp()) > _OVERDUE_SECONDS:
            return "A job is overdue. Either no server is running, or its log has the fault."
    if campaign.phase == "playing" and clocks.is_resting(campaign):
        return "Nobody has been there for so long that its clocks and bots have stopped."
    return None
