"""The judgements that the rulebook leaves to a GM."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import astuple, replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import require
from domain.games.builder import events as ev
from domain.games.builder import holds, npcs, powers, tables, trades
from domain.games.builder.battle_events import BattleQueued
from domain.games.builder.errors import RuleError
from domain.games.builder.joining import mentions
from domain.games.builder.orders import founded
from domain.games.builder.parts import Sheet
from domain.games.builder.ships import fleet_faults, launch, own_ship, refuse_all
from domain.games.builder.state import Battle, Exodus, Nation, Npc, Project, Site

LARGEST_FIGURE = 100_000
MOST_OF_A_KIND = 50
"""Bonuses and projects a nation, and NPC fleets, sites, bans and battles in all."""


def _require_room(held: int, what: str) -> None:
    require(
        held < MOST_OF_A_KIND, RuleError.BAD_RULING, f"There are {MOST_OF_A_KIND} {what} already."
    )


def _at_peace(state: Exodus, nation: Nation) -> Nation:
    require(
        not state.battle_of(nation.seat), RuleError.IN_BATTLE, f"Seat {nation.seat} is in a battle."
    )
    return nation


def rule(state: Exodus, power: powers.Power, dice: Dice) -> Iterator[ev.Event]:
    match power:
        case powers.GrantBonus():
            others = [b for b in founded(state, power.seat).bonuses if b.name != power.bonus.name]
            _require_room(len(others), "bonuses")
            yield ev.BonusGranted(power.seat, power.bonus)
        case powers.SetProject():
            name = power.reward.name
            _require_room(len(founded(state, power.seat).projects.keys() - {name}), "projects")
            require(
                name not in tables.CORE_STATS, RuleError.BAD_RULING, f"{name!r} is a core project."
            )
            require(
                power.progress < power.needed,
                RuleError.BAD_RULING,
                "That project is finished already.",
            )
            yield ev.ProjectChanged(
                power.seat, Project(name, power.progress, power.needed, power.reward)
            )
        case powers.AdjustStock():
            yield from _adjust(founded(state, power.seat), power)
        case powers.Hazard():
            ship = own_ship(_at_peace(state, founded(state, power.seat)), power.ship)
            yield ev.RulingGiven(power.seat, power.reason)
            if power.damage >= ship.hp:
                yield ev.FleetChanged(power.seat, "hazard", lost=(ship.id,))
            else:
                yield ev.FleetChanged(
                    power.seat, "hazard", (replace(ship, hp=ship.hp - power.damage),)
                )
        case powers.CreateNpc():
            yield from _create_npc(state, power)
        case powers.DeclareBattle():
            yield _declare(state, power)
        case powers.SendPirates():
            _require_battle_room(state, founded(state, power.seat))
            yield from npcs.pirates(state, power.seat, power.bp, power.surprised, dice)
        case powers.DefineTitan():
            require(state.titan is None, RuleError.BAD_RULING, "The Titan has its stats already.")
            fields = {name: getattr(power, name) for name in power.__struct_fields__}
            yield ev.TitanDefined(tables.Hull("titan", "Titan", **fields, buildable=False))
        case powers.BlockTrade():
            trade = trades.pending(state, power.offered_by, power.to)
            yield ev.TradeChanged(replace(trade, status="closed"), "blocked", power.reason)
        case powers.BanConcept():
            yield from _ban(state, power.concept)
        case powers.AddSite():
            _require_room(len((founded(state, power.seat) if power.seat else state).sites), "sites")
            yield ev.SiteFound(power.seat, Site(power.name, power.value))
        case powers.SetActive():
            nation = state.nations.get(power.seat) or founded(state, power.seat)
            require(
                not nation.out, RuleError.UNKNOWN_SEAT, f"Seat {nation.seat} is out of the game."
            )
            yield ev.ActivityChanged(nation.seat, power.active)
        case _:
            assert_never(power)


def _adjust(nation: Nation, power: powers.AdjustStock) -> Iterator[ev.Event]:
    resource, held = power.resource, nation.hold[power.resource]
    require(
        held + power.amount >= 0,
        RuleError.BAD_RULING,
        f"Seat {nation.seat} has only {held} {resource}.",
    )
    yield ev.RulingGiven(nation.seat, power.reason)
    yield from holds.post("source:referee", nation.account, resource, power.amount, "ruling")
    yield from holds.post(nation.account, "sink:referee", resource, -power.amount, "ruling")


def _create_npc(state: Exodus, power: powers.CreateNpc) -> Iterator[ev.Event]:
    _require_room(
        sum(not npc.name.startswith("Convoy ") for npc in state.npcs.values()), "NPC fleets"
    )
    require(
        power.name not in state.npcs,
        RuleError.BAD_RULING,
        f"There is a fleet {power.name!r} already.",
    )
    refuse_all(list(fleet_faults(power.ships, state.titan, first=1)), RuleError.BAD_FLEET)
    require(
        max(*astuple(power.stats), *astuple(power.loot)) <= LARGEST_FIGURE,
        RuleError.BAD_RULING,
        f"An NPC fleet's stats and loot are at most {LARGEST_FIGURE}.",
    )
    seats = [founded(state, seat).seat for seat in dict.fromkeys(power.met_by)]
    ships = launch(power.ships, state.titan, 1, "trained")
    npc = Npc(power.name, power.stats, ships, power.loot, referee_commands=power.referee_commands)
    yield ev.NpcChanged(npc)
    yield from (ev.NpcMet(seat, npc) for seat in seats)


def _require_battle_room(state: Exodus, nation: Nation) -> None:
    require(state.turn, RuleError.BAD_RULING, "Battles can be fought once set-up is over.")
    require(
        nation.active, RuleError.BAD_RULING, f"Seat {nation.seat} is inactive, so it is held back."
    )
    _require_room(len(state.battles), "battles")


def _declare(state: Exodus, power: powers.DeclareBattle) -> BattleQueued:
    battle = Battle(power.attacker, power.defender, power.surprised)
    for party in (power.attacker, power.defender):
        if isinstance(party, int):
            _require_battle_room(state, founded(state, party))
        else:
            require(party in state.npcs, RuleError.UNKNOWN_FLEET, f"There is no fleet {party!r}.")
    require(
        battle.seats and power.attacker != power.defender,
        RuleError.BAD_RULING,
        "A battle is between a nation and someone else.",
    )
    require(
        battle.id not in state.battles,
        RuleError.BAD_RULING,
        "That battle has been declared already.",
    )
    return BattleQueued(power.attacker, power.defender, power.surprised)


def _ban(state: Exodus, concept: str) -> Iterator[ev.Event]:
    _require_room(len(state.banned), "bans")
    yield ev.ConceptBanned(concept)
    for nation in state.survivors:
        if sheet := nation.sheet:
            struck = Sheet(
                f"Nation {nation.seat}" if mentions(sheet.name, concept) else sheet.name,
                tuple(race for race in sheet.races if not mentions(race, concept)),
                "" if mentions(sheet.history, concept) else sheet.history,
            )
            if struck != sheet:
                yield ev.SheetWritten(nation.seat, struck)
