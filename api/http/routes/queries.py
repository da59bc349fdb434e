"""Query parameters that several routes share."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.json import encode

from api import limits
from api.callers import Caller
from api.http.operation import Call
from domain.campaign.errors import require
from domain.campaign.state import AnyCampaign
from domain.campaign.types import MAX_NUMBER, REFEREE, Input, Seq, Viewer
from infra.errors import HostError
from infra.history.log_view import LogView
from projections.game import AnyGame

After = Annotated[int, Meta(ge=0, le=MAX_NUMBER, description="Begin after this record.")]
Limit = Annotated[
    int,
    Meta(
        ge=1,
        le=limits.PAGE_RECORDS,
        description="The most records to give. A page also ends once it has 2 MiB.",
    ),
]


class Seen(Input, frozen=True):
    unsealed: Annotated[bool, Meta(description="In a closed campaign: show everything.")] = False
    seen_as: Annotated[
        Literal["spectator"] | None,
        Meta(description="Show only what the public knows, whatever your token."),
    ] = field(default=None, name="as")

    def viewer(self, caller: Caller) -> Viewer:
        require(
            not self.unsealed or caller.session.campaign.closed,
            HostError.STILL_SEALED,
            "The whole log is opened only when the campaign is closed.",
        )
        return self.seen_as or (REFEREE if self.unsealed else caller.viewer)


class At(Seen, frozen=True):
    at: Annotated[Seq | None, Meta(description="As it stood after this record.")] = None


AtT = TypeVar("AtT", bound=At)


async def read_at(
    call: Call[AtT, Any], project: Callable[[AnyGame, AnyCampaign, Viewer], Struct | bytes]
) -> bytes:
    """Answer with a projection of the campaign, as the caller knew it at the record asked for."""
    viewer = call.query.viewer(call.caller)

    def read(log: LogView) -> Iterator[bytes]:
        answer = project(log.game, log.at(call.query.at), viewer)
        yield answer if isinstance(answer, bytes) else encode(answer)

    return await call.read(read)
