"""Looking at the game, and acting in it."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from api import limits
from api.context import ApiContext, Caller
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, Role, operation
from api.http.routes.campaigns import HELD
from api.http.routes.queries import After, At, Limit, Seen
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError
from domain.campaign.types import AnyAction, Input, Seq
from infra.errors import HostError
from projections import views
from projections.game import LegalActions
from projections.log.applied import SeenRecord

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
    expected_seq: Annotated[
        Seq | None, Meta(description="Refuse the action if the game has moved since this record.")
    ] = None
    faces: Faces | None = None

    def request(self, context: ApiContext, caller: Caller) -> Request:
        return Request(
            caller.actor,
            context.read_action(self.action, caller.session.game),
            self.faces,
            self.expected_seq,
        )


class Hint(Struct, frozen=True):
    """What the bot would do. It can be sent as it is."""

    action: AnyAction


class LogQuery(Seen, frozen=True):
    after: After = 0
    limit: Limit = 100


class LogPage(Struct, frozen=True):
    """`head` is the newest record's number."""

    records: Sequence[SeenRecord]
    head: int


@operation(
    "GET", f"{CAMPAIGN}/view", roles=ANY_TOKEN, query=At, answer=views.View, refusals=READING
)
async def get_view(call: Call[At, Nothing]) -> views.View:
    """See the campaign through your own fog, now or at any record."""
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    return views.view(session.game, await session.at(call.query.at), viewer)


@operation("GET", f"{CAMPAIGN}/legal-actions", roles=ANY_TOKEN, answer=LegalActions)
async def get_legal_actions(call: Call[Nothing, Nothing]) -> LegalActions:
    """List what you can do now.

    `resign` is accepted out of turn too, but is listed only when the game awaits you.
    """
    session = call.caller.session
    return views.legal_actions(session.game, session.campaign, call.caller.viewer)


@operation("GET", f"{CAMPAIGN}/hint", roles=["seat"], answer=Hint, refusals=NOT_IN_PLAY)
async def get_hint(call: Call[Nothing, Nothing]) -> Hint:
    """Ask what the bot would do with your view."""
    session, seat = call.caller.session, int(call.caller.holder)
    return Hint(await session.read(lambda: views.hint(session.game, session.campaign, seat)))


@operation(
    "POST",
    f"{CAMPAIGN}/actions",
    roles=MOVERS,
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
    ],
)
async def act(call: Call[Nothing, Act]) -> bytes:
    """Take an action. The answer comes once its record is on disk."""
    accepted = await call.submit(call.body.request(call.context, call.caller))
    return accepted.applied.json_for(call.caller.viewer)


@operation(
    "GET", f"{CAMPAIGN}/log", roles=ANY_TOKEN, query=LogQuery, answer=LogPage, refusals=READING
)
async def get_log(call: Call[LogQuery, Nothing]) -> bytes:
    """Read the records in order, undone ones too, as far as you may know them."""
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    applied_records = await session.records(call.query.after, call.query.limit)
    head = session.campaign.seq
    return await session.read(
        lambda: msgspec.json.encode(
            LogPage([each.seen_by(viewer) for each in applied_records], head)
        )
    )
