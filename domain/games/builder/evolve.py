"""Applying an event to the game."""

from typing import assert_never

from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.ruleset.sequencing import sequencer
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder.actions import Raid
from domain.games.builder.battle_evolve import evolve_battle
from domain.games.builder.settings import Settings
from domain.games.builder.state import Battle, Exodus, Nation


def evolve(state: Exodus, event: ev.Event) -> Exodus:
    if isinstance(event, bev.InABattle):
        battle = evolve_battle(state.battles[event.battle], event)
        return replace(state, battles={**state.battles, event.battle: battle})
    if isinstance(event, ev.Eliminated):
        kept = (each for each in state.leases if event.seat not in (each.lender, each.hirer))
        attempts = tuple(each for each in state.attempts if each.seat != event.seat)
        deals = tuple(each for each in state.deals if each.to != event.seat)
        state = replace(state, leases=tuple(kept), attempts=attempts, deals=deals)
    if isinstance(event, ev.OfANation):
        return _with(state, _write_up(state.nations[event.seat], event))
    match event:
        case Posted():
            for nation in state.nations.values():
                if nation.account in (event.source, event.target):
                    change = event.amount if nation.account == event.target else -event.amount
                    held = getattr(nation.hold, event.resource) + change
                    hold = replace(nation.hold, **{event.resource: held})
                    state = _with(state, replace(nation, hold=hold))
            return state
        case TurnStarted():
            return replace(
                state,
                turn=event.turn,
                stage="orders" if event.turn else "setup",
                nations={
                    seat: replace(each, orders=None, reviewing=False)
                    for seat, each in state.nations.items()
                },
                leases=tuple(lease for lease in state.leases if lease.last_turn >= event.turn),
            )
        case ev.TaskRolled(task=Raid(target=int())):
            return _with(state, replace(state.nations[event.seat], raided_in=state.turn))
        case ev.OrdersOpened():
            return replace(state, stage="resolving")
        case GameEnded():
            return replace(state, stage="over", outcome=event, battles={}, attempts=())
        case ev.NationRolled():
            return _with(state, Nation(event.seat, event.stats))
        case ev.SiteFound():
            if event.seat is None:
                return replace(state, sites=(*state.sites, event.site))
            nation = state.nations[event.seat]
            return _with(state, replace(nation, sites=(*nation.sites, event.site)))
        case ev.NpcChanged():
            return replace(state, npcs={**state.npcs, event.npc.name: event.npc})
        case ev.NpcGone():
            for nation in state.nations.values():
                contacts = tuple(name for name in nation.contacts if name != event.name)
                state = _with(state, replace(nation, contacts=contacts))
            return replace(state, npcs={k: v for k, v in state.npcs.items() if k != event.name})
        case ev.TradeChanged() | ev.Traded():
            trade = event.trade
            leases = state.leases + (event.leases if isinstance(event, ev.Traded) else ())
            trades = {**state.trades, (trade.offered_by, trade.to): trade}
            return replace(state, trades=trades, leases=leases)
        case ev.TitanDefined():
            return replace(state, titan=event.hull)
        case ev.RulingSought():
            return replace(state, attempts=(*state.attempts, event.attempt))
        case ev.AttemptRuled():
            return replace(state, attempts=tuple(a for a in state.attempts if a != event.attempt))
        case ev.DealChanged(deal):
            deals = tuple(d for d in state.deals if (d.npc, d.to) != (deal.npc, deal.to))
            if event.news != "offered":
                return replace(state, deals=deals)
            nation = replace(state.nations[deal.to], deals_offered=deal.number)
            return _with(replace(state, deals=(*deals, deal)), nation)
        case ev.Defined():
            return replace(state, settings=with_defined(state.settings, event))
        case ev.EndgameBegun():
            settings = replace(state.settings, round_limit=event.last_turn)
            return replace(state, settings=settings, endgame="begun")
        case ev.RankingSought():
            return replace(state, endgame="awaits_ranking")
        case ev.ClaimsRanked():
            return replace(state, endgame="ranked")
        case ev.ConceptBanned():
            return replace(state, banned=(*state.banned, event.concept))
        case ev.ColonyClaimed():
            return replace(state, colonies=(*state.colonies, event.colony))
        case bev.BattleQueued():
            battle = Battle(event.attacker, event.defender, event.surprised)
            return replace(state, battles={**state.battles, battle.id: battle})
        case bev.BattleEnded():
            battles = {k: v for k, v in state.battles.items() if k != event.battle}
            return replace(state, battles=battles)
        case (
            Committed()
            | ev.OrdersAnnounced()
            | ev.TaskRolled()
            | ev.TaskFailed()
            | ev.TurnClosed()
            | ev.RulingGiven()
            | ev.RefereeRolled()
            | ev.Narrated()
        ):
            return state
        case _:
            assert_never(event)


then = sequencer(evolve)


def with_defined(settings: Settings, event: ev.Defined) -> Settings:
    new = {"hulls": event.hull, "weapons": event.weapon, "technologies": event.technology}
    lists = {
        name: tuple({each.name: each for each in (*getattr(settings, name), thing)}.values())
        for name, thing in new.items()
        if thing
    }
    return replace(settings, **lists)


def _with(state: Exodus, nation: Nation) -> Exodus:
    return replace(state, nations={**state.nations, nation.seat: nation})


def _write_up(nation: Nation, event: ev.OfANation) -> Nation:
    match event:
        case ev.SheetWritten():
            return replace(nation, sheet=event.sheet)
        case ev.FleetChanged():
            ships = {n: ship for n, ship in nation.ships.items() if n not in event.lost}
            ships |= {ship.id: ship for ship in event.ships}
            return replace(nation, ships=ships, ships_made=max([nation.ships_made, *ships]))
        case ev.OrdersSealed():
            return replace(nation, orders=event.orders, reviewing=False)
        case ev.ProjectChanged():
            projects = {**nation.projects, event.project.name: event.project}
            if event.finished:
                del projects[event.project.name]
            return replace(nation, projects=projects)
        case ev.TechnologyGained():
            level = nation.technology.get(event.stat, 0) + 1
            return replace(nation, technology={**nation.technology, event.stat: level})
        case ev.TechnologyLearned():
            projects = {k: each for k, each in nation.projects.items() if k != event.technology}
            return replace(nation, learned=(*nation.learned, event.technology), projects=projects)
        case ev.BonusGranted():
            kept = (
                *(each for each in nation.bonuses if each.name != event.bonus.name),
                event.bonus,
            )
            return replace(nation, bonuses=tuple(each for each in kept if each.amount))
        case ev.DepositsChanged():
            return replace(nation, deposits=event.deposits)
        case ev.NpcMet():
            return replace(nation, contacts=(*nation.contacts, event.npc.name))
        case ev.BuildsChanged():
            return replace(nation, builds=event.builds)
        case ev.ActivityChanged():
            return replace(
                nation, active=event.active, orders=nation.orders if event.active else None
            )
        case ev.Eliminated():
            return replace(nation, out=True, orders=None, builds=())
