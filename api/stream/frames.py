"""What travels over the stream."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct

from api import limits
from api.http.routes.audit import RollProof
from api.http.routes.play import Act
from api.http.routes.queries import After
from api.problems import Problem
from domain.campaign.types import AnyJson, Input
from infra.auth.credentials import TokenHolder
from infra.auth.signing import Receipt
from projections.explanations.options import Option
from projections.explanations.standings import Standings
from projections.game import LegalActions
from projections.log.applied import SeenRecord
from projections.narrative.story import Passage
from projections.views import View


class HelloFrame(Input, frozen=True, tag="hello"):
    """The client's first frame."""

    token: str
    """A token or grant of the campaign, or a player key that is attached there."""
    after: After | None = None
    """The last record that you have. Without it, records begin after the welcome's view."""
    views: bool = False
    """Also send a `view` frame whenever the view has changed and the socket has caught up."""
    patches: bool = False
    """Also send `patch` frames, which keep the welcome's view current in fewer bytes."""
    heartbeat: bool = False
    """Also send a `heartbeat` frame at least every 20 seconds, so that silence means a drop."""
    role: TokenHolder | None = None
    """Picks among a player key's roles in the campaign, as `Starledger-Role` does."""
    screen: bool = False
    """Also send a `screen` frame after the welcome, and whenever the view has changed."""


class ActFrame(Act, frozen=True, kw_only=True, tag="act"):
    """An action, by the socket's seat or the referee."""

    key: Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]
    """Its idempotency key, which is shared with HTTP, and comes back in the reply."""


class WelcomeFrame(Struct, frozen=True, tag="welcome"):
    """The server's first frame."""

    view: View
    """As of now, whatever the hello's `after`. Patches start from it."""


class RecordFrame(Struct, frozen=True, tag="record"):
    """The next record."""

    record: SeenRecord
    """Exactly as the log gives it."""


class ViewFrame(Struct, frozen=True, tag="view"):
    """The view after a burst of records, for a client that asked for `views`."""

    view: View
    """It never comes before the records that lead to it."""


class PatchOperation(Struct, frozen=True, omit_defaults=True):
    """One step of a JSON Patch, as RFC 6902 defines it."""

    op: Literal["add", "remove", "replace"]
    """What to do at `path`."""
    path: str
    """A JSON Pointer into the view, or the screen. An empty one is the whole of it."""
    value: AnyJson = UNSET
    """What to put there. It is absent from a `remove`."""


class PatchFrame(Struct, frozen=True, tag="patch"):
    """What has changed in the view, for a client that asked for `patches`."""

    seq: int
    """The view's once it is patched. It stays the same if only a linked battle has moved."""
    ops: list[PatchOperation]
    """Apply them in order to the view that the welcome and the earlier patches have made."""


class Screen(Struct, frozen=True):
    """What is needed beside the view to show the game. Each part is what its route gives."""

    picture: list[str]
    """Joined with nothing between, these are `map.svg`."""
    standings: Standings
    """As `standings` gives them."""
    legal_actions: LegalActions
    """As `legal-actions` gives them."""
    options: list[Option]
    """As `options` gives them."""


class ScreenFrame(Struct, frozen=True, omit_defaults=True, tag="screen"):
    """For a client that asked for the `screen`. It follows any view or patch of the same moment."""

    seq: int
    """It shows the game after this record."""
    screen: Screen | None = None
    """All of it, in the first such frame of a socket. Absent from the rest."""
    ops: Sequence[PatchOperation] = ()
    """Apply them in order to the screen that the earlier frames have made."""
    passages: Sequence[Passage] = ()
    """The story of the records since the last such frame. After many, it has only the latest."""
    proofs: Sequence[RollProof] = ()
    """With proved dice: for those records' rolls. A record with many is left out whole."""
    receipt: Receipt | None = None
    """For record `seq`, if that is among them."""


class HeartbeatFrame(Struct, frozen=True, tag="heartbeat"):
    """A sign of life, for a client that asked for a `heartbeat`."""

    seq: int
    """The last record that this socket has been sent, or that it began after."""


class AcceptedFrame(Struct, frozen=True, omit_defaults=True, tag="accepted"):
    """An action has been stored."""

    key: str
    """The one that the `act` frame had."""
    seq: int
    """The record that the action made."""
    undone: bool = False
    """On a repeat: a rewind has since taken the action back."""


class RefusedFrame(Struct, frozen=True, tag="refused"):
    """An action has been refused, and nothing was appended."""

    key: str | None
    """The one that the frame had. Null if it had none that could be read."""
    problem: Problem
    """What HTTP would have answered."""


ClientFrame: TypeAlias = HelloFrame | ActFrame
ServerFrame: TypeAlias = (
    WelcomeFrame
    | RecordFrame
    | ViewFrame
    | PatchFrame
    | ScreenFrame
    | HeartbeatFrame
    | AcceptedFrame
    | RefusedFrame
)
