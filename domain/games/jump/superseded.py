"""Earlier versions of the rules, by which the audit judges old records."""

import dataclasses
from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.battles.types import BattleReturned, PendingBattle
from domain.campaign.dice.rolls import Dice
from domain.campaign.ruleset.play import Pass
from domain.campaign.ruleset.rules import BattleSource
from domain.campaign.types import REFEREE, Mover
from domain.games.jump import events as ev
from domain.games.jump import linked, reports, rules, turns
from domain.games.jump.actions import Action, LeaveToDice
from domain.games.jump.evolve import then
from domain.games.jump.state import Galaxy


def _as_then(state: Galaxy) -> Galaxy:
    """A ship that had been given up to upkeep was never kept after all."""
    return replace(state, settings=replace(state.settings, decommission="strictly_in_order"))


def _decide(state: Galaxy, mover: Mover, action: Action, dice: Dice) -> Iterator[ev.Event]:
    """A pass, or a word for the dice, set any report aside."""
    state = _as_then(state)
    fought = [each for each in state.battles if mover in each.parties]
    if mover == REFEREE or not fought or not isinstance(action, Pass | LeaveToDice):
        yield from rules.decide(state, mover, action, dice)
        return
    if isinstance(action, LeaveToDice):
        fought = [each for each in fought if each.id == action.battle]
    reports.require_not_begun(fought)
    if isinstance(action, Pass) and mover in turns.awaiting(state):
        fought = [each for each in fought if mover in each.awaiting]
    events = (ev.LeftToDice(each.id, mover) for each in fought if each.linked != "begun")
    state = yield from then(state, rules.surveyed(state, events))
    yield from turns.carry_on(state, dice)


def _pending_battles(state: Galaxy) -> tuple[PendingBattle, ...]:
    """A linked ship was as strong as its class, whatever its points."""
    return tuple(
        replace(each, sides=tuple(replace(s, points=UNSET, kinds=UNSET) for s in each.sides))
        for each in linked.pending_battles(state)
    )


def _aftermath(state: Galaxy, result: BattleReturned, dice: Dice) -> Iterator[ev.Event]:
    return rules.aftermath(_as_then(state), result, dice)


VERSION_1 = dataclasses.replace(
    rules.RULES,
    version=1,
    decide=_decide,
    battle_source=BattleSource(_pending_battles, _aftermath, linked.largest_battle),
)
