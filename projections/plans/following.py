"""What a plan does next. It knows only what its seat does."""

from collections.abc import Iterator
from functools import cache
from types import GenericAlias
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.deadlines.clocks import is_unattended
from domain.campaign.log.codec import union
from domain.campaign.ruleset.play import Pass
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat
from projections.game import AnyGame
from projections.narrative.phrases import Names, capital
from projections.plans.choosing import choose
from projections.plans.types import Plan, StepLine, Stop, Watch
from projections.views import game_view


class Next(NamedTuple):
    """The plan as it stands once the action, if there is one, has been accepted."""

    plan: Plan
    action: Struct | None = None


def step_kinds(game: AnyGame) -> tuple[type[Struct], ...]:
    return (*game.rules.actions, *(game.standing.kinds if game.standing else ()), Stop)


@cache
def steps_type(game: AnyGame) -> Any:
    return GenericAlias(tuple, (union(step_kinds(game)), ...))


def steps_of(game: AnyGame, plan: Plan) -> list[Struct]:
    return list(msgspec.convert(plan.steps, steps_type(game)))


def watch(game: AnyGame, campaign: AnyCampaign, seat: Seat) -> Watch:
    return game.watch(game_view(game, campaign, seat), Names.at(campaign))


def lines(game: AnyGame, campaign: AnyCampaign, seat: Seat, plan: Plan) -> Iterator[StepLine]:
    seen, who = game_view(game, campaign, seat), Names.at(campaign)
    for step in steps_of(game, plan):
        if isinstance(step, Stop):
            yield StepLine("Stop, and ask me")
        elif game.standing and isinstance(step, game.standing.kinds):
            line = game.standing.describe(seen, step, who)
            yield replace(line, endless=isinstance(step, game.standing.endless))
        else:
            yield StepLine(game.describe(seen, step, who).label)


def stopped(plan: Plan, reason: str) -> Plan:
    return replace(plan, status="stopped", reason=reason)


def follow(game: AnyGame, campaign: AnyCampaign, seat: Seat, plan: Plan) -> Next:
    position = campaign.position
    if not plan.steps or campaign.closed or position.outcome or seat in position.out:
        return Next(replace(plan, status="done"))
    if reason := _interruption(campaign, seat, plan):
        return Next(stopped(plan, reason))
    if campaign.phase != "playing" or seat not in position.entered:
        return Next(plan)
    seen = game_view(game, campaign, seat)
    now = game.watch(seen, Names.at(campaign))
    if news := " ".join(_news(plan.watch, now)):
        return Next(stopped(plan, news))
    # A ship that the player knew of is no news when it drifts out of range and back.
    now = replace(now, contacts=plan.watch.contacts)
    plan, turn = replace(plan, watch=now), position.turn
    if turn is None or seat not in game.awaiting(seen):
        return Next(plan)
    if plan.until_round and turn.round >= plan.until_round:
        return Next(stopped(plan, f"{game.round_name} {turn.round} has come, as you asked."))
    if is_unattended(campaign):
        return Next(stopped(plan, "Nobody has been at the table for a very long time."))
    choice = choose(game.standing, seen, steps_of(game, plan), plan, in_setup=not turn.round)
    plan = replace(plan, steps=msgspec.to_builtins(tuple(choice.steps)), rotation=choice.rotation)
    if choice.stop:
        return Next(stopped(plan, choice.stop))
    if choice.action:
        return Next(plan, choice.action)
    if not plan.steps:
        return Next(replace(plan, status="done"))
    if not plan.ends_turns:
        return Next(plan)
    # A whole turn is never given up unasked.
    if campaign.played_at.get(seat, 0) > turn.began_at:
        return Next(plan, Pass())
    return Next(stopped(plan, " ".join(["Nothing in it can be done this turn.", *choice.waits])))


def _interruption(campaign: AnyCampaign, seat: Seat, plan: Plan) -> str | None:
    if campaign.interrupted_at > plan.set_at:
        is_rewind = campaign.line.since == campaign.interrupted_at
        return "The game was rewound." if is_rewind else "A turn was disputed."
    return "You took an action back." if campaign.took_back_at.get(seat, 0) > plan.set_at else None


def _news(then: Watch, now: Watch) -> Iterator[str]:
    for name, strength in then.holdings.items():
        if name not in now.holdings:
            yield f"You have lost {name}."
        elif now.holdings[name] < strength:
            yield f"{capital(name)} has been damaged."
    yield from (said for key, said in now.contacts.items() if key not in then.contacts)
