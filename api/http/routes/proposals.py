"""Decisions that belong to the table: rewinds, amendments, replacements, the dice and closing."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.json import encode
from msgspec.structs import replace

from api import limits, parsing
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.campaigns import HELD, command, read_changes
from api.http.routes.queries import After, Limit
from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError, require
from domain.campaign.events import Verdict
from domain.campaign.governance.rewinds import rewind_target
from domain.campaign.log.timeline import covers, within
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Input, Seq, Text
from infra.errors import HostError
from infra.history.log_view import LogView, require_record
from projections.log.applied import SeenRecord
from projections.views.rewind_preview import RewindPreview, add_undone, preview

PROPOSAL = f"{CAMPAIGN}/proposals/{{proposal}}"
AMENDING = (
    CampaignError.CANNOT_AMEND,
    CampaignError.BAD_SETTINGS,
    CampaignError.BAD_NAME,
    CampaignError.GAME_OVER,
    HostError.UNKNOWN_ZONE,
)
TARGETING = (CampaignError.NOT_STARTED, CampaignError.NO_SUCH_RECORD, CampaignError.BAD_TARGET)


class ProposalStatus(Struct, frozen=True):
    """What has become of a proposal."""

    id: int
    """The number of the record that opened it."""
    status: Literal["open", Verdict]
    """`open` while it waits for votes. Only an `upheld` one has taken effect."""


class Ballot(Input, frozen=True):
    """A seat's one vote on a proposal."""

    agree: bool
    """True is for the motion, and false against. It cannot be changed afterwards."""


class Ruling(Input, frozen=True):
    """The referee's verdict on a proposal."""

    uphold: bool
    """True carries the motion out at once, and false rejects it, whatever the votes."""
    reason: Text
    """Why, in words that everyone will read."""


class PreviewQuery(Input, frozen=True):
    to: Annotated[Seq, Meta(description="The record to rewind to.")]
    after: After = 0
    limit: Limit = 1000


def _number(call: Call[Any, Any]) -> int:
    number: int = parsing.convert(parsing.scalar(call.path["proposal"]), Seq, "proposal")
    return number


def _status(campaign: AnyCampaign, number: int) -> ProposalStatus:
    verdicts = dict(campaign.verdicts)
    is_open = any(each.opened.proposal == number for each in campaign.proposals)
    require(
        is_open or number in verdicts,
        CampaignError.PROPOSAL_NOT_OPEN,
        f"Record {number} did not open a recent proposal. The log has every verdict.",
    )
    return ProposalStatus(number, "open" if is_open else verdicts[number])


async def _move(call: Call[Nothing, Any], asked: cmd.ProposalCommand) -> ProposalStatus:
    applied = (await call.submit(Request(call.caller.actor, asked))).applied
    return _status(applied.after, applied.seq if isinstance(asked, cmd.Propose) else asked.proposal)


@operation(
    "POST",
    f"{CAMPAIGN}/proposals",
    roles=["seat"],
    body=cmd.Motion,
    answer=ProposalStatus,
    refusals=[
        *TARGETING,
        CampaignError.DISPUTE_OPEN,
        CampaignError.DISPUTE_FAILED,
        CampaignError.PROPOSAL_OPEN,
        CampaignError.DICE_SPENT,
        CampaignError.DICE_PROVED,
        CampaignError.TOO_MANY_PROPOSALS,
        CampaignError.NO_SUCH_SEAT,
        CampaignError.NOT_A_VOTER,
        CampaignError.SEAT_AWAY,
        *AMENDING,
    ],
)
async def open_proposal(call: Call[Nothing, cmd.Motion]) -> ProposalStatus:
    """Put a motion to the table, and vote for it.

    A `rewind` holds play until it is settled. An upheld motion takes effect at once.
    """
    motion = call.body
    if isinstance(motion, cmd.AmendMotion):
        motion = await read_changes(call, motion)
    return await _move(call, cmd.Propose(motion))


@operation(
    "GET",
    PROPOSAL,
    roles=ANY_TOKEN,
    answer=ProposalStatus,
    refusals=[CampaignError.PROPOSAL_NOT_OPEN],
)
async def get_proposal(call: Call[Nothing, Nothing]) -> ProposalStatus:
    """See what became of one of the last 50 proposals. The view has the details of open ones."""
    return _status(call.caller.session.campaign, _number(call))


@operation(
    "POST",
    f"{PROPOSAL}/votes",
    roles=["seat"],
    body=Ballot,
    answer=ProposalStatus,
    refusals=[
        CampaignError.PROPOSAL_NOT_OPEN,
        CampaignError.NOT_A_VOTER,
        CampaignError.ALREADY_VOTED,
        CampaignError.DISPUTE_OPEN,
        *AMENDING,
    ],
)
async def vote(call: Call[Nothing, Ballot]) -> ProposalStatus:
    """Vote on an open proposal."""
    return await _move(call, cmd.Vote(_number(call), call.body.agree))


@operation(
    "POST",
    f"{PROPOSAL}/ruling",
    roles=["referee"],
    body=Ruling,
    answer=ProposalStatus,
    refusals=[CampaignError.PROPOSAL_NOT_OPEN, CampaignError.DISPUTE_OPEN, *AMENDING],
)
async def rule(call: Call[Nothing, Ruling]) -> ProposalStatus:
    """Settle an open proposal as the referee, under any vote policy."""
    return await _move(call, cmd.Rule(_number(call), call.body.uphold, call.body.reason))


@operation(
    "POST",
    f"{PROPOSAL}/withdrawal",
    roles=["seat"],
    answer=ProposalStatus,
    refusals=[
        CampaignError.PROPOSAL_NOT_OPEN,
        CampaignError.NOT_THE_PROPOSER,
        CampaignError.PROPOSAL_SECONDED,
    ],
)
async def withdraw_proposal(call: Call[Nothing, Nothing]) -> ProposalStatus:
    """Take back your own proposal. It counts as a failed one."""
    return await _move(call, cmd.Withdraw(_number(call)))


@operation(
    "POST",
    f"{CAMPAIGN}/take-back",
    roles=["seat"],
    scope="act",
    answer=SeenRecord,
    refusals=[*HELD, CampaignError.NO_TAKE_BACK],
)
async def take_back(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Undo your last action with no vote, if nothing was rolled, learned or answered.

    The campaign needs the term `take_back`. The view's `can_take_back` says whether it would work.
    """
    require(
        not call.caller.is_referee_for_seat,
        CampaignError.WRONG_ROLE,
        "A referee undoes an action by a decree, so that the record says who did it.",
    )
    return await command(call, cmd.TakeBack())


@operation(
    "POST",
    f"{CAMPAIGN}/close",
    roles=["seat", "organiser"],
    answer=SeenRecord,
    refusals=[CampaignError.TOO_EARLY_TO_CLOSE, CampaignError.DISPUTE_OPEN],
)
async def close_campaign(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Close a finished game after its grace period. This opens the whole log, and ends rewinds."""
    return await command(call, cmd.Close())


@operation(
    "GET",
    f"{CAMPAIGN}/rewind-preview",
    roles=ANY_TOKEN,
    query=PreviewQuery,
    answer=RewindPreview,
    refusals=TARGETING,
)
async def preview_rewind(call: Call[PreviewQuery, Nothing]) -> bytes:
    """See what a rewind would undo and restore, as far as you may know it."""
    query, viewer = call.query, call.caller.viewer

    def read(log: LogView) -> Iterator[bytes]:
        campaign, history = log.campaign, log.history
        require_record(query.after, campaign.seq)
        target = rewind_target(campaign, query.to, history.at)
        page, size, last = preview(log.game, campaign, target, viewer), 0, None
        changed = sorted((*page.undone, *page.restored), key=lambda span: span.first)
        spans = within(tuple(changed), query.after + 1, campaign.seq)
        for count, applied in enumerate(log.in_spans(spans)):
            # Half, since its rolls and discoveries are given twice.
            if count == query.limit or size >= limits.PAGE_BYTES // 2:
                page = replace(page, next=last)
                break
            if applied.is_play:
                size += len(applied.json_for(viewer))
                if covers(page.undone, applied.seq):
                    add_undone(page, campaign, applied, viewer)
                else:
                    page.restored_records.append(applied.seen_by(viewer))
            last = applied.seq
            yield b""
        yield encode(page)

    return await call.read(read)
