"""What a game says of its actions and of who is winning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from domain.campaign.types import Seat
from projections.explanations.forms import Schema


class Offer(NamedTuple):
    """Something that a seat might want to do, whether or not the rules will allow it.

    With `fields` it is a form, and `action` is its example: a real order, and a legal one if there
    is any. A field that is left out keeps the example's value. `label` and `effect` replace the
    example's own.
    """

    id: str
    """Tells it from the viewer's other offers."""
    subject: str
    """What it belongs to, in words. The page groups options by it."""
    action: Struct
    thing: str | None = None
    """The key of a `drawing.thing`. On the page, a click on that takes the option."""
    fields: Mapping[str, Schema] | None = None
    """By the names of the action's fields. `starledger.sdk.forms` makes them."""
    label: str = ""
    effect: str = ""


class Caution(NamedTuple):
    """Something legal, but probably unmeant. `at` is its field, as in `moves/2/to`."""

    code: str
    detail: str
    at: str = ""


@dataclass(frozen=True)
class Description:
    """An action in words. `label` is a command with no full stop, and `effect` is sentences."""

    label: str
    effect: str
    chapter: str
    """The id of the rulebook's chapter that covers it."""
    cost: Mapping[str, int] = field(default_factory=dict)
    """What the ledger's postings will take."""
    uses: Mapping[str, int] = field(default_factory=dict)
    """What it takes of allowances that are not in the ledger, by their names in the rules."""
    warnings: Sequence[Caution] = ()
    """The page asks the player before it sends an action that has any."""
    price: str = ""
    """`cost` and `uses` in words, if players count them in other units."""


class Measure(Struct, frozen=True, omit_defaults=True):
    """One figure of a seat's standing."""

    name: str
    """A label to show, such as `Military points`. The wording may change between releases."""
    value: int
    """The figure as it stands, in whatever `name` counts."""
    target: int | None = None
    """The `value` with which the seat can win. Absent if no value of this wins."""


class Standing(Struct, frozen=True):
    """How one seat is doing."""

    seat: Seat
    """Its player's name is in the view's `seats`."""
    measures: Sequence[Measure]
    """One that the viewer may not know is left out, so seats can have different ones."""
    out: bool = False
    """It plays no more, having been eliminated or having resigned."""
