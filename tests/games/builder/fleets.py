"""Nations built by hand. Each has 6/6/6, shields of 10, and its Colony ship as ship 1."""

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import REFEREE
from domain.games.builder import battle_events as bev
from domain.games.builder.actions import Command, DeclareForces, Found, Orders
from domain.games.builder.parts import Design, Sheet, Stats
from domain.games.builder.powers import DeclareBattle
from domain.games.builder.settings import Settings
from domain.games.builder.state import Exodus
from projections.games.builder import GAME
from tests.support.scene import Scene, of_type, refused


def ship(hull, *modules):
    weapons = tuple(
        each
        for each in modules
        if each.endswith(("laser", "railgun")) or each in ("missile", "heavy_missile")
    )
    wings = tuple(each for each in modules if each in ("fighter", "bomber"))
    defences = tuple(each for each in modules if each not in weapons + wings)
    return Design(hull, weapons, defences, wings)


class Fleets(Scene):
    def __init__(self, *fleets, refereed=True, found=True, **settings):
        settings = {
            "starting_bp": 99,
            "pirate_risk": 0,
            "truce_turns": 0,
            "raid_rest": 0,
        } | settings
        super().__init__(GAME, Exodus(Settings(**settings), refereed))
        self.seats = tuple(range(1, len(fleets) + 1))
        rolls = [6, 6, 6, 10] * len(fleets)
        self.run(lambda dice: GAME.rules.start(self.state, self.seats, dice), rolls)
        for seat, fleet in zip(self.seats, fleets, strict=True) if found else ():
            designs = tuple(ship(each) if isinstance(each, str) else each for each in fleet)
            self.do(seat, Found(Sheet(f"Nation {seat}"), designs))

    def nation(self, seat=1):
        return self.state.nations[seat]

    def set(self, seat=1, **changes):
        nations = {**self.state.nations, seat: replace(self.nation(seat), **changes)}
        self.state = replace(self.state, nations=nations)
        return self

    def stats(self, seat, *values):
        return self.set(seat, rolled=Stats(*values))

    def stock(self, seat=1, **amounts):
        return self.set(seat, hold=replace(self.nation(seat).hold, **amounts))

    def refit(self, number, seat=1, **changes):
        ships = self.nation(seat).ships
        return self.set(seat, ships={**ships, number: replace(ships[number], **changes)})

    def turn(self, *tasks, rolls=(), **more):
        """The other seats pass, and then seat 1 gives these orders."""
        for seat in self.seats[1:]:
            if self.nation(seat).active and not self.nation(seat).out:
                self.do(seat, Pass())
        return self.do(1, Orders(tasks, **more), rolls)

    def fight(self, in_formation=False):
        """Seat 2 attacks seat 1, which goes first. Both hold their Colony ships back."""
        self.do(REFEREE, DeclareBattle(2, 1))
        for seat in (1, 2):
            self.do(seat, DeclareForces(tuple(self.nation(seat).ships)[1:], in_formation))
        return self

    def order(self, seat, *orders, rolls=(), **more):
        return self.do(seat, Command(orders, **more), rolls)

    def faults(self, mover, action, code):
        """Each fault's place in the action, and its sentence."""
        with refused(code) as caught:
            self.do(mover, action)
        return [(each.at, each.detail) for each in caught.value.faults]

    def side(self, seat):
        battle = self.state.battle_of(seat)
        return battle.sides[battle.role_of(seat)]

    def unit(self, seat, number=2):
        return next(unit for unit in self.side(seat).units if unit.ship.id == number)


def hull_lost(events):
    return [event.hull_lost for event in of_type(events, bev.Damaged)]


def first_sentences(faults):
    return [(at, detail.partition(". ")[0]) for at, detail in faults]
