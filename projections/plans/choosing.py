"""Which of a plan's steps goes next, while its seat is awaited.

Steps with an end come first, from the top. An action, or a stop, waits for all of those before it.
A standing order waits only for those with the same subject. Orders without an end then take turns.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from projections.plans.types import Done, Plan, Progress, Send, StandingOrders, Stop, Stuck, Wait


class Choice(NamedTuple):
    """`steps` are those left once the action has been accepted. `waits` says why none can go."""

    steps: Sequence[Struct]
    rotation: int
    action: Struct | None = None
    stop: str | None = None
    waits: Sequence[str] = ()


def choose(
    orders: StandingOrders | None, seen: Struct, steps: list[Struct], plan: Plan, *, in_setup: bool
) -> Choice:
    ready = _ready(orders, seen, steps, plan.rotation, in_setup)
    for place, progress in ready:
        if isinstance(progress, Done):
            return choose(orders, seen, _without(steps, place), plan, in_setup=in_setup)
    for place, progress in ready:
        if isinstance(steps[place], Stop):
            return Choice(_without(steps, place), plan.rotation, stop="It has come to your stop.")
        if isinstance(progress, Stuck):
            return Choice(steps, plan.rotation, stop=progress.reason)
    sends = [(place, each) for place, each in ready if isinstance(each, Send)]
    merge = orders.merge if orders else None
    # Sealing orders ends a turn, so those then go only with an action of the player's own.
    if merge and not plan.ends_turns and all(_is_order(orders, steps[n]) for n, _ in sends):
        sends = []
    if not sends:
        return Choice(steps, plan.rotation, waits=[e.reason for _, e in ready if type(e) is Wait])

    (place, first), *others = sends
    action, left = first.action, dict(enumerate(steps))
    left[place] = first.order or left[place]
    for _, each in others:
        action = (merge and merge(action, each.action)) or action
    if not _is_order(orders, steps[place]):
        del left[place]
    return Choice(list(left.values()), plan.rotation + _is_endless(orders, steps[place]), action)


def _without(steps: list[Struct], place: int) -> list[Struct]:
    return steps[:place] + steps[place + 1 :]


def _is_order(orders: StandingOrders | None, step: Struct) -> bool:
    return orders is not None and isinstance(step, orders.kinds)


def _is_endless(orders: StandingOrders | None, step: Struct) -> bool:
    return orders is not None and isinstance(step, orders.endless)


def _ready(
    orders: StandingOrders | None, seen: Struct, steps: list[Struct], rotation: int, in_setup: bool
) -> list[tuple[int, Progress]]:
    """The steps that wait for no other, by their places, with what each would do."""
    ending = [n for n, step in enumerate(steps) if not _is_endless(orders, step)]
    endless = [n for n in range(len(steps)) if n not in ending]
    busy: set[object] = set()
    found: dict[int, Progress] = {}
    for place in (*ending, *endless):
        step = steps[place]
        subjects = set(orders.subjects(step)) if orders else set()
        if orders is None or not _is_order(orders, step):
            if place == ending[0]:
                found[place] = Send(step)
        elif busy.isdisjoint(subjects):
            found[place] = Wait("Set-up comes first.") if in_setup else orders.follow(seen, step)
        busy |= subjects
    taking_turns = [n for n in endless if n in found]
    first = rotation % max(1, len(taking_turns))
    order = (*(n for n in ending if n in found), *taking_turns[first:], *taking_turns[:first])
    return [(place, found[place]) for place in order]
