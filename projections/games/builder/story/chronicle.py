"""How things stood just before an event, worked out from the view before its record."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from msgspec import Struct

from domain.campaign.types import Seat
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder.actions import Orders
from domain.games.builder.battle_evolve import evolve_battle
from domain.games.builder.parts import Party
from domain.games.builder.state import Battle, Build, Deposit, Project, Ship
from projections.games.builder import words
from projections.games.builder.picture import fleet_key, keys, ship_key, unit_key
from projections.games.builder.view import View
from projections.narrative.phrases import possessive
from projections.narrative.scene import Scene


class Position:
    """The part of what a viewer knows that sentences need, kept up event by event."""

    def __init__(self, seen: View) -> None:
        self.fleets = {each.seat: {ship.id: ship for ship in each.ships} for each in seen.nations}
        self.battles = {each.id: each.as_fought() for each in seen.battles}
        self.builds: dict[Seat, Sequence[Build]] = {b.seat: b.builds for b in seen.books}
        self.deposits: dict[Seat, Sequence[Deposit]] = {b.seat: b.deposits for b in seen.books}
        self.projects: dict[tuple[Seat, str], Project] = {
            (books.seat, each.name): each for books in seen.books for each in books.projects
        }
        self.orders: dict[Seat, Orders | None] = {b.seat: b.orders for b in seen.books}
        self.requeuing: set[Seat] = set()
        """Those whose next change of builds comes from their orders, and not from the yard."""

    def apply(self, event: Struct) -> None:
        match event:
            case ev.FleetChanged():
                fleet = self.fleets.get(event.seat, {}) | {ship.id: ship for ship in event.ships}
                self.fleets[event.seat] = {n: s for n, s in fleet.items() if n not in event.lost}
            case ev.OrdersSealed():
                self.orders[event.seat] = event.orders
            case ev.OrdersAnnounced():
                if (orders := self.orders.get(event.seat)) and (orders.builds or orders.scrap):
                    self.requeuing.add(event.seat)
            case ev.BuildsChanged():
                self.builds[event.seat] = event.builds
                self.requeuing.discard(event.seat)
            case ev.DepositsChanged():
                self.deposits[event.seat] = event.deposits
            case ev.ProjectChanged(finished=True):
                self.projects.pop((event.seat, event.project.name), None)
            case ev.ProjectChanged():
                self.projects[event.seat, event.project.name] = event.project
            case bev.BattleQueued() | bev.BattleDeclared():
                battle = Battle(event.attacker, event.defender, event.surprised)
                self.battles[battle.id] = battle
            case _ if isinstance(event, bev.InABattle):
                self.battles[event.battle] = evolve_battle(self.battles[event.battle], event)


class Chronicle:
    """One for each scene, so that a long record is followed once and not once for each event."""

    def __init__(self) -> None:
        self.heading: str | None = None
        """The battle, or the stage of the turn, that the last sentences came under."""
        self._position: Position | None = None
        self._applied = 0
        self._keys: dict[bool, set[str]] = {}

    @staticmethod
    def of(scene: Scene[View]) -> "Chronicle":
        return _CHRONICLES.get(scene) or _CHRONICLES.setdefault(scene, Chronicle())

    def position(self, scene: Scene[View]) -> Position:
        self._position = self._position or Position(scene.before)
        for event in scene.events[self._applied : scene.index]:
            self._position.apply(event)
        self._applied = scene.index
        return self._position

    def fleet(self, scene: Scene[View], party: Party) -> str:
        return self._point(scene, words.party(party, scene), fleet_key(party))

    def fleets(self, scene: Scene[View], party: Party) -> str:
        """As a possessive."""
        return possessive(self.fleet(scene, party))

    def ship(self, scene: Scene[View], party: Party, ship: Ship) -> str:
        return self._point(scene, ship.label, ship_key(party, ship.id))

    def unit(self, scene: Scene[View], party: Party, ship: Ship) -> str:
        wanted = unit_key(party, ship.id), ship_key(party, ship.id)
        return self._point(scene, ship.label, *wanted)

    def _point(self, scene: Scene[View], label: str, *wanted: str) -> str:
        """What comes and goes within one record is in neither picture."""
        for key in wanted:
            for is_after in (False, True):
                if is_after not in self._keys:
                    self._keys[is_after] = keys(scene.after if is_after else scene.before)
                if key in self._keys[is_after]:
                    return scene.thing(key, label)
        return label


_CHRONICLES: WeakKeyDictionary[Scene[View], Chronicle] = WeakKeyDictionary()
