"""Galaxies built by hand. Seat 1's homeworld is system 1, seat 2's is 2, and so on."""

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass, TurnStarted
from domain.games.jump import events as ev
from domain.games.jump.actions import ByExit, FleetOrder, Found, Orders, Purchase
from domain.games.jump.notebook import survey
from domain.games.jump.settings import Settings
from domain.games.jump.ships import hulls
from domain.games.jump.state import Card, Galaxy, Neutrals, Ship
from projections.games.jump import GAME
from tests.support.scene import Scene

QUIET = (3, 4, 1, 1, 2)
"""The dice for a new system: 7 EU, no aliens, and three jump points."""


def fleet(*ships, via=(), colonize=False):
    jumps = tuple(ByExit(each) if isinstance(each, int) else each for each in via)
    return FleetOrder(ships, jumps, colonize)


def orders(*fleets, **more):
    return Orders(fleets, **more)


class Space(Scene):
    def __init__(self, seats=2, turn=9, races=("Corsair", "Imperial", "Swarm"), **settings):
        super().__init__(GAME, Galaxy(Settings(**settings)))
        self.seats = tuple(range(1, seats + 1))
        self.run(lambda dice: GAME.rules.start(self.state, self.seats, dice), self.seats)
        for seat in self.seats:
            self.do(seat, Found(races[seat - 1]))
        self.happen(TurnStarted(turn, turn))

    def happen(self, *events):
        for event in events:
            self.state = GAME.rules.evolve(self.state, event)
        self.run(lambda _: survey(self.state))
        return self

    def system(self, number, eu=7, exits=3, neutrals=(), **more):
        ships = hulls(self.state.settings, map(Purchase, neutrals), made=0)
        aliens = Neutrals("Swarm", ships) if ships else None
        card = Card(
            system=number, discoverer=2, eu=eu, exits=(None,) * exits, neutrals=aliens, **more
        )
        return self.happen(ev.CardWritten(card))

    def link(self, system, to, two_way=True):
        """By the first free jump point at each end. No seat knows of it yet."""
        number = self.card(system).exits.index(None) + 1
        back = self.card(to).exits.index(None) + 1 if two_way else None
        return self.happen(ev.Linked(system, number, to, back))

    def put(self, seat, system, *kinds):
        made = hulls(self.state.settings, map(Purchase, kinds), self.empire(seat).hulls_made)
        return self.happen(ev.Commissioned(seat, tuple(Ship(hull, system) for hull in made)))

    def set(self, seat, **changes):
        empires = {**self.state.empires, seat: replace(self.empire(seat), **changes)}
        self.state = replace(self.state, empires=empires)
        return self

    def turn(self, *given, rolls=()):
        """Seats give these orders in turn, and the rest pass."""
        actions = [*given, *[Pass()] * (len(self.seats) - len(given))]
        for seat, action in zip(self.seats, actions, strict=True):
            events = self.do(seat, action, rolls if seat == self.seats[-1] else ())
        return events

    def card(self, system):
        return self.state.cards[system]

    def empire(self, seat=1):
        return self.state.empires[seat]

    def page(self, system, seat=1):
        return self.empire(seat).notebook.get(system)

    def places(self, seat=1):
        return {number: ship.system for number, ship in self.empire(seat).ships.items()}


def failures(events):
    return [(e.seat, e.order, e.cause) for e in events if isinstance(e, ev.OrderFailed)]
