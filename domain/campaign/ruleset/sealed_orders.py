"""Orders that each seat gives in secret, and that resolve once all are in."""

from collections.abc import Iterable, Iterator

from domain.campaign.errors import CampaignError, Refusal
from domain.campaign.ruleset.play import Committed
from domain.campaign.ruleset.rules import EventT
from domain.campaign.types import Seat


def seal(seat: Seat, events: Iterable[EventT]) -> Iterator[EventT | Committed]:
    """The events that hold a seat's secret orders, then a `Committed`, which all may see.

    That comes last, which is how the engine knows that rivals' views are not stale.
    """
    yield from events
    yield Committed(seat)


def orders_must_wait(*, in_setup: bool) -> Refusal:
    waiting = "set-up is over" if in_setup else "this turn's battles are over"
    return Refusal(CampaignError.NOT_YOUR_TURN, f"Orders can be given once {waiting}.")
