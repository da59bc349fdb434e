"""Query parameters that several routes share."""

from typing import Annotated

from msgspec import Meta

from api import limits
from api.context import Caller
from domain.campaign.errors import require
from domain.campaign.types import MAX_NUMBER, REFEREE, Input, Seq, Viewer
from infra.errors import HostError

After = Annotated[int, Meta(ge=0, le=MAX_NUMBER, description="Begin after this record.")]
Limit = Annotated[int, Meta(ge=1, le=limits.PAGE_RECORDS, description="The most records to give.")]


class Seen(Input, frozen=True):
    unsealed: Annotated[bool, Meta(description="In a closed campaign: show everything.")] = False

    def viewer(self, caller: Caller) -> Viewer:
        require(
            not self.unsealed or caller.session.campaign.closed,
            HostError.STILL_SEALED,
            "The whole log is opened only when the campaign is closed.",
        )
        return REFEREE if self.unsealed else caller.viewer


class At(Seen, frozen=True):
    at: Annotated[Seq | None, Meta(description="As it stood after this record.")] = None
