"""What travels over the stream."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from api import limits
from api.http.routes.play import Act
from api.http.routes.queries import After
from api.problems import Problem
from domain.campaign.types import Input
from projections.log.applied import SeenRecord
from projections.views import View


class HelloFrame(Input, frozen=True, tag="hello"):
    """The client's first frame. Without `after`, records begin after the welcome's view."""

    token: str
    after: After | None = None
    views: bool = False


class ActFrame(Act, frozen=True, kw_only=True, tag="act"):
    """An action. `key` is its idempotency key, shared with HTTP, and comes back in the reply."""

    key: Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]


class WelcomeFrame(Struct, frozen=True, tag="welcome"):
    """The server's first frame."""

    view: View


class RecordFrame(Struct, frozen=True, tag="record"):
    """The next record, exactly as the log gives it."""

    record: SeenRecord


class ViewFrame(Struct, frozen=True, tag="view"):
    """The view after a burst of records, for a client that asked for `views`."""

    view: View


class AcceptedFrame(Struct, frozen=True, omit_defaults=True, tag="accepted"):
    """The action is record `seq`. A repeat says if a rewind has since `undone` it."""

    key: str
    seq: int
    undone: bool = False


class RefusedFrame(Struct, frozen=True, tag="refused"):
    """Nothing was appended. `key` is null if the frame had none that could be read."""

    key: str | None
    problem: Problem


ClientFrame: TypeAlias = HelloFrame | ActFrame
ServerFrame: TypeAlias = WelcomeFrame | RecordFrame | ViewFrame | AcceptedFrame | RefusedFrame
