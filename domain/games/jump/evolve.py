"""Applying an event to the galaxy."""

from collections.abc import Collection
from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.ruleset.sequencing import sequencer
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.state import Battle, Empire, Galaxy, Report, Route, Ship


def evolve(state: Galaxy, event: ev.Event) -> Galaxy:
    match event:
        case ev.Jumped():
            return _jump(state, event)
        case ev.Surveyed():
            for entry in event.entries:
                state = _write_up(state, entry)
            return state
        case Posted():
            for empire in state.empires.values():
                if empire.account in (event.source, event.target):
                    change = event.amount if empire.account == event.target else -event.amount
                    state = _empire(state, empire.seat, treasury=empire.treasury + change)
            return state
        case ev.OrdersSealed():
            return _empire(state, event.seat, orders=event.orders, reviewing=False)
        case ev.OrdersOpened():
            return replace(state, stage="resolving")
        case TurnStarted():
            empires = {s: replace(e, orders=None, jumped={}) for s, e in state.empires.items()}
            stage = "orders" if event.turn else "setup"
            return replace(state, turn=event.turn, stage=stage, empires=empires)
        case GameEnded():
            return replace(state, stage="over", outcome=event, battles=())
        case ev.EmpirePlaced():
            empire = Empire(event.seat, event.homeworld, event.first_turn)
            return replace(state, empires={**state.empires, event.seat: empire})
        case ev.RaceDeclared():
            return _empire(state, event.seat, race=event.race)
        case ev.PolicyChanged():
            return _empire(state, event.seat, peace_with=event.peace_with, retreat=event.retreat)
        case ev.Eliminated():
            gifts = {pair: gift for pair, gift in state.gifts.items() if event.seat not in pair}
            state = replace(state, gifts=gifts)
            return _empire(state, event.seat, out=True, orders=None, barred=None)
        case ev.CardWritten():
            return replace(state, cards={**state.cards, event.card.system: event.card})
        case ev.Linked():
            return _link(state, event)
        case ev.Unlinked():
            return _unlink(state, event)
        case ev.BuildsHeld():
            return _empire(replace(state, stage="building"), event.seat, barred=event.barred)
        case Committed() if state.stage == "building":
            return _empire(state, event.seat, barred=None)
        case ev.GiftOffered(gift):
            pair = gift.seat, gift.to
            offered = state.gifts_offered | {pair: gift.number}
            state = replace(state, gifts=state.gifts | {pair: gift}, gifts_offered=offered)
            return _meet(_meet(state, gift.seat, {gift.to}), gift.to, {gift.seat})
        case ev.GiftClosed(gift):
            gifts = {pair: g for pair, g in state.gifts.items() if pair != (gift.seat, gift.to)}
            return replace(state, gifts=gifts)
        case ev.ColonyPriced():
            return _card(state, event.system, colony_cost=event.cost)
        case ev.ColonyChanged():
            return _change_colony(state, event)
        case ev.SystemNamed():
            return _card(state, event.system, name=event.name)
        case ev.NoteAdded():
            return _card(state, event.system, notes=(*state.cards[event.system].notes, event.text))
        case ev.CardAmended():
            return _card(state, event.system, eu=event.eu, neutrals=event.neutrals)
        case ev.LaidDown():
            empire = state.empires[event.seat]
            made = max(keel.hull.id for keel in event.keels)
            return _empire(state, event.seat, keels=empire.keels + event.keels, hulls_made=made)
        case ev.Commissioned():
            return _commission(state, event)
        case ev.Decommissioned():
            return _lose(state, event.seat, event.ships)
        case ev.ShipsDestroyed():
            if event.seat:
                return _lose(state, event.seat, event.ships)
            return _lose_neutrals(state, event.system, event.ships)
        case ev.BattleJoined():
            battle = Battle(event.battle, event.system, event.forces, event.stand_in)
            return replace(state, battles=(*state.battles, battle))
        case (
            ev.BattleReported()
            | ev.ReportConfirmed()
            | ev.LeftToDice()
            | BattleOpened()
            | BattleBegun()
        ):
            battles = (_answer(b, event) if b.id == event.battle else b for b in state.battles)
            return replace(state, battles=tuple(battles))
        case ev.BattleEnded():
            return replace(state, battles=tuple(b for b in state.battles if b.id != event.battle))
        case ev.Disclosed():
            return _meet(_meet(state, event.seat, {event.to}), event.to, {event.seat})
        case Committed() | ev.OrderFailed() | ev.Corrected() | BattleReturned():
            return state
        case _:
            assert_never(event)


then = sequencer(evolve)


def _empire(state: Galaxy, seat: Seat, **changes: object) -> Galaxy:
    return replace(state, empires={**state.empires, seat: replace(state.empires[seat], **changes)})


def _card(state: Galaxy, system: int, **changes: object) -> Galaxy:
    return replace(state, cards={**state.cards, system: replace(state.cards[system], **changes)})


def _link(state: Galaxy, link: ev.Linked) -> Galaxy:
    def joined(state: Galaxy, system: int, number: int, to: int) -> Galaxy:
        exits = list(state.cards[system].exits)
        exits[number - 1] = to
        return _card(state, system, exits=tuple(exits))

    state = joined(state, link.system, link.exit, link.to)
    if link.back:
        return joined(state, link.to, link.back, link.system)
    return _card(state, link.to, one_way_from=(*state.cards[link.to].one_way_from, link.system))


def _unlink(state: Galaxy, link: ev.Unlinked) -> Galaxy:
    points = [(link.system, link.exit), *([(link.to, link.back)] if link.back else [])]
    for system, number in points:
        exits = list(state.cards[system].exits)
        exits[number - 1] = None
        state = _card(state, system, exits=tuple(exits))
    arrivals = tuple(each for each in state.cards[link.to].one_way_from if each != link.system)
    for empire in state.empires.values():
        routes = {point: route for point, route in empire.routes.items() if point not in points}
        state = _empire(state, empire.seat, routes=routes)
    return _card(state, link.to, one_way_from=arrivals)


def _jump(state: Galaxy, jump: ev.Jumped) -> Galaxy:
    empire = state.empires[jump.seat]
    moved = {n: Ship(empire.ships[n].hull, jump.to, state.turn, jump.back) for n in jump.ships}
    learned = [Route(jump.system, jump.exit, jump.to, two_way=jump.back is not None)]
    if jump.back:
        learned.append(Route(jump.to, jump.back, jump.system, two_way=True))
    routes = empire.routes | {(route.system, route.exit): route for route in learned}
    made = {n: -1 if jump.retreating else empire.jumped.get(n, 0) + 1 for n in jump.ships}
    return _empire(
        state, jump.seat, ships=empire.ships | moved, routes=routes, jumped=empire.jumped | made
    )


def _write_up(state: Galaxy, entry: ev.NotebookEntry) -> Galaxy:
    page = entry.page
    state = _meet(state, entry.seat, {page.owner, *(rival.seat for rival in page.rivals)})
    notebook = {**state.empires[entry.seat].notebook, page.system: page}
    return _empire(state, entry.seat, notebook=notebook)


def _meet(state: Galaxy, seat: Seat, others: set[Seat | None]) -> Galaxy:
    met = state.empires[seat].met
    new = {other for other in others if other and other != seat and other not in met}
    return _empire(state, seat, met=tuple(sorted({*met, *new}))) if new else state


def _change_colony(state: Galaxy, change: ev.ColonyChanged) -> Galaxy:
    last_owner = state.cards[change.system].owner
    if last_owner and last_owner != change.owner:
        keels = tuple(k for k in state.empires[last_owner].keels if k.system != change.system)
        state = _empire(state, last_owner, keels=keels)
    return _card(state, change.system, owner=change.owner, starport=change.starport)


def _commission(state: Galaxy, event: ev.Commissioned) -> Galaxy:
    empire, new = state.empires[event.seat], {ship.hull.id: ship for ship in event.ships}
    return _empire(
        state,
        event.seat,
        ships=empire.ships | new,
        keels=tuple(keel for keel in empire.keels if keel.hull.id not in new),
        hulls_made=max(empire.hulls_made, *new),
    )


def _lose(state: Galaxy, seat: Seat, lost: Collection[int]) -> Galaxy:
    ships = state.empires[seat].ships
    return _empire(state, seat, ships={n: ship for n, ship in ships.items() if n not in lost})


def _lose_neutrals(state: Galaxy, system: int, lost: Collection[int]) -> Galaxy:
    neutrals = state.cards[system].neutrals
    left = tuple(hull for hull in neutrals.ships if hull.id not in lost) if neutrals else ()
    return _card(
        state, system, neutrals=replace(neutrals, ships=left) if neutrals and left else None
    )


def _answer(
    battle: Battle,
    event: ev.BattleReported | ev.ReportConfirmed | ev.LeftToDice | BattleOpened | BattleBegun,
) -> Battle:
    if isinstance(event, BattleOpened):
        return replace(battle, linked="open")
    if isinstance(event, BattleBegun):
        return replace(battle, linked="begun")
    if isinstance(event, ev.BattleReported):
        report = Report(event.number, event.results, agreed=(event.seat,) if event.seat else ())
        rival = next((each for each in battle.reports if event.seat not in each.agreed), None)
        return replace(
            battle, report=report, rival_report=rival, reports_made=event.number, left_to_dice=()
        )
    if event.seat and event.seat in battle.jury:
        vote = (None if event.abstains else 0) if isinstance(event, ev.LeftToDice) else event.report
        return replace(battle, votes=battle.votes | {event.seat: None if vote is UNSET else vote})
    if isinstance(event, ev.LeftToDice):
        if event.appeal:
            return replace(battle, appeal=event.appeal, id=event.appeal.battle or battle.id)
        left = (*battle.left_to_dice, event.seat)
        return replace(
            battle, report=None, rival_report=None, appeal=None, votes={}, left_to_dice=left
        )
    if battle.report is None or event.seat is None:
        return battle
    return replace(
        battle, report=replace(battle.report, agreed=(*battle.report.agreed, event.seat))
    )
