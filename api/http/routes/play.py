"""Looking at the game, and acting in it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.json import encode

from api import limits
from api.callers import Caller, Role
from api.context import ApiContext
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.pages import json_page
from api.http.routes.campaigns import HELD
from api.http.routes.queries import After, At, Limit, Seen, read_at
from api.live_view import LiveView
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError
from domain.campaign.types import MAX_TEXT, AnyAction, Input, SeatNumber, Seq
from infra.archive.export import seen_line
from infra.errors import HostError
from infra.history.log_view import LogView
from projections import views
from projections.bots.choosing import advice
from projections.explanations.options import legal_actions
from projections.game import LegalActions
from projections.log.applied import AppliedRecord, SeenRecord

MOVERS: tuple[Role, ...] = ("seat", "referee")
NOT_IN_PLAY = (*HELD, CampaignError.NOT_YOUR_TURN)
READING = (CampaignError.NO_SUCH_RECORD, HostError.STILL_SEALED)

Faces = Annotated[
    tuple[Annotated[int, Meta(ge=1, le=1000)], ...],
    Meta(max_length=limits.DECLARED_FACES, description="With declared dice: what you rolled."),
]


class Act(Input, frozen=True):
    """One action, by the token's seat or the referee."""

    action: AnyAction
    """From the options, the legal actions or the hint, or of your own making."""
    expected_seq: Annotated[
        Seq | None, Meta(description="Refuse the action if the game has moved since this record.")
    ] = None
    faces: Faces | None = None
    """Send them once `faces_needed` has asked, with all the earlier ones for this action."""
    for_seat: SeatNumber | None = None
    """As the referee: the seat whose orders these are. The record says that you entered them."""
    why: Annotated[str, Meta(max_length=MAX_TEXT)] | UnsetType = UNSET
    """Ignored, and never stored. It is taken so that a hint can be sent as it is."""

    def request(self, context: ApiContext, caller: Caller) -> Request:
        caller = caller.for_seat(self.for_seat) if self.for_seat else caller
        return Request(
            caller.actor,
            context.read_action(self.action, caller.session.game),
            self.faces,
            self.expected_seq,
            "referee" if caller.is_referee_for_seat else None,
        )


class Hint(Struct, frozen=True):
    """What the `normal` bot would do. It can be sent as it is."""

    action: AnyAction
    """It follows from your view alone, so the same position gives the same one."""
    why: str
    """The reason for it, in a sentence for a player. The wording may change between releases."""


class PageQuery(Seen, frozen=True):
    after: After = 0
    limit: Limit = 100


class LogQuery(PageQuery, frozen=True):
    whole: Annotated[
        bool, Meta(description="Add `salt` and `stored` to each record that fog hides nothing of.")
    ] = False


class LogPage(Struct, frozen=True):
    """Some records of the log."""

    records: Sequence[SeenRecord]
    """In order, with no gaps. There may be fewer than were asked for."""
    head: int
    """The newest record's number. There is more if the last record here is before it."""


@operation(
    "GET", f"{CAMPAIGN}/view", roles=ANY_TOKEN, query=At, answer=views.View, refusals=READING
)
async def get_view(call: Call[At, Nothing]) -> bytes:
    """See the campaign through your own fog, now or at any record."""
    if call.query.at:
        return await read_at(call, views.view)
    viewer, live = call.query.viewer(call.caller), await LiveView.gather(call.context, call.caller)
    return await call.read(lambda log: [encode(live.seen_by(viewer, log))])


@operation("GET", f"{CAMPAIGN}/legal-actions", roles=ANY_TOKEN, answer=LegalActions)
async def get_legal_actions(call: Call[Nothing, Nothing]) -> bytes:
    """List what you can do now.

    `resign` is accepted out of turn too, but is listed only when the game awaits you.
    """
    viewer = call.caller.viewer
    return await call.read(lambda log: [encode(legal_actions(log.game, log.campaign, viewer))])


@operation("GET", f"{CAMPAIGN}/hint", roles=["seat"], answer=Hint, refusals=NOT_IN_PLAY)
async def get_hint(call: Call[Nothing, Nothing]) -> bytes:
    """Ask what the bot would do with your view, and why."""
    seat = int(call.caller.holder)

    def read(log: LogView) -> list[bytes]:
        chosen = advice(log.game, log.campaign, seat)
        return [encode(Hint(chosen.action, chosen.why))]

    return await call.read(read)


@operation(
    "POST",
    f"{CAMPAIGN}/actions",
    roles=MOVERS,
    scope="act",
    body=Act,
    answer=SeenRecord,
    refusals=[
        *NOT_IN_PLAY,
        CampaignError.WRONG_GAME,
        CampaignError.OUT_OF_THE_GAME,
        CampaignError.STALE_VIEW,
        CampaignError.NO_SUCH_RECORD,
        CampaignError.FACES_NEEDED,
        CampaignError.FACES_UNWANTED,
        CampaignError.BAD_FACE,
        CampaignError.BAD_NAME,
        CampaignError.NO_SUCH_SEAT,
    ],
    plays=True,
)
async def act(call: Call[Nothing, Act]) -> bytes:
    """Take an action. The answer comes once its record is on disk."""
    request = await call.parse(lambda: call.body.request(call.context, call.caller))
    accepted = call.mark(await call.caller.play(request, call.key))
    return accepted.applied.json_for(call.caller.viewer)


@operation(
    "GET", f"{CAMPAIGN}/log", roles=ANY_TOKEN, query=LogQuery, answer=LogPage, refusals=READING
)
async def get_log(call: Call[LogQuery, Nothing]) -> bytes:
    """Read the records in order, undone ones too, as far as you may know them."""
    query, viewer = call.query, call.query.viewer(call.caller)

    def read(log: LogView) -> Iterator[bytes]:
        line = seen_line if query.whole else AppliedRecord.json_for
        records = (line(each, viewer) for each in log.records(query.after, query.limit))
        return json_page("records", records, log.campaign.seq)

    return await call.read(read)
