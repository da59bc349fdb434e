"""Tasks that are repeated every turn, and what makes a plan stop."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.campaign.text import listed
from domain.campaign.types import Input
from domain.games.builder import actions as act
from projections.games.builder import known, words
from projections.games.builder.view import View
from projections.narrative.phrases import Names
from projections.plans.types import Progress, Send, StandingOrders, StepLine, Wait, Watch


class Repeat(Input, frozen=True, tag="builder.repeat"):
    """Give the same tasks every turn, until told otherwise."""

    tasks: Annotated[tuple[act.Task, ...], Meta(min_length=1, max_length=20)]
    """As in `builder.orders`. They also fill in queued orders that have no tasks."""


def follow(seen: View, order: Repeat) -> Progress:
    battle = known.battle_of(seen, seen.you)
    if seen.stage != "orders" or (battle and seen.you in battle.awaiting):
        return Wait("A battle must be fought first.")
    return Send(act.Orders(order.tasks))


def merge(first: Struct, second: Struct) -> Struct | None:
    if isinstance(first, act.Orders) and isinstance(second, act.Orders):
        return replace(first, tasks=first.tasks or second.tasks)
    return None


def describe(seen: View, order: Repeat, who: Names) -> StepLine:
    fleet = known.fleet_of(seen, seen.you)
    tasks = [
        words.task(each, fleet, who) + (f" with {dice} dice" if dice > 1 else "")
        for each in order.tasks
        for dice in [getattr(each, "dice", 1)]
    ]
    return StepLine(f"Every turn: {listed(tasks)}")


def watch(seen: View, who: Names) -> Watch:
    battle = known.battle_of(seen, seen.you)
    return Watch(
        {ship.numbered: ship.hp for ship in known.fleet_of(seen, seen.you)},
        {each.name: f"You have met {words.party(each.name, who)}." for each in seen.npcs}
        | ({f"battle {seen.turn} {battle.id}": "You are in a battle."} if battle else {}),
    )


STANDING_ORDERS = StandingOrders(
    kinds=(Repeat,),
    endless=(Repeat,),
    follow=follow,
    describe=describe,
    subjects=lambda step: ["tasks"] if isinstance(step, Repeat) else [],
    merge=merge,
)
