"""The organiser's index box, and each empire's own books."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.jump.actions import Orders, Retreat, SideResult
from domain.games.jump.settings import Category, Settings

Stage: TypeAlias = Literal["lobby", "setup", "orders", "resolving", "over"]


class Hull(Struct, frozen=True):
    """A ship as it was bought. Its `id` is its owner's count, so it says nothing of others'."""

    id: int
    kind: str
    category: Category
    points: int
    jumps: bool


class Ship(Struct, frozen=True):
    """`way_back` is the jump point that it last came in by, if that works both ways."""

    hull: Hull
    system: int
    arrived_turn: int | None = None
    way_back: int | None = None


class Keel(Struct, frozen=True):
    """A ship that has been laid down."""

    hull: Hull
    system: int
    due_turn: int


class Neutrals(Struct, frozen=True):
    """A fleet that belongs to no seat."""

    race: str
    ships: tuple[Hull, ...]


class Card(Struct, frozen=True, kw_only=True):
    """A Planet Reference Card. `exits[n - 1]` is where jump point n leads, once anyone knows."""

    system: int
    name: str | None = None
    discoverer: Seat
    eu: int
    neutrals: Neutrals | None = None
    exits: tuple[int | None, ...]
    one_way_from: tuple[int, ...] = ()
    homeworld_of: Seat | None = None
    owner: Seat | None = None
    starport: bool = False
    colony_cost: int | None = None
    notes: tuple[str, ...] = ()

    @property
    def is_yard(self) -> bool:
        return self.starport or (self.owner is not None and self.owner == self.homeworld_of)


class Presence(Struct, frozen=True):
    """A side's ships, counted by upkeep category. `seat` is null for neutrals."""

    seat: Seat | None
    capital: int
    cruiser: int
    destroyer: int

    @classmethod
    def of(cls, seat: Seat | None, hulls: Iterable[Hull]) -> "Presence":
        counts = Counter(hull.category for hull in hulls)
        return cls(seat, counts["capital"], counts["cruiser"], counts["destroyer"])


class Page(Struct, frozen=True, kw_only=True):
    """A card as one seat knows it. What it has never learned is null.

    `seen_turn` dates the ships, and is null while the seat has a ship or a colony there.
    `card_turn` dates `eu` and `starport`, and is null unless they may be out of date. `yard` and
    `occupied` are told only of the seat's own colonies.
    """

    system: int
    seen_turn: int | None = None
    card_turn: int | None = None
    jump_points: int
    owner: Seat | None = None
    rivals: tuple[Presence, ...] = ()
    name: str | None = None
    discoverer: Seat | None = None
    eu: int | None = None
    neutrals: Neutrals | None = None
    starport: bool | None = None
    notes: tuple[str, ...] = ()
    colony_cost: int | None = None
    yard: bool = False
    occupied: bool = False


class Route(Struct, frozen=True):
    """A jump point whose far end a seat knows."""

    system: int
    exit: int
    to: int
    two_way: bool


class Empire(Struct, frozen=True):
    """All of this is its own seat's knowledge, so orders checked against it can reveal nothing."""

    seat: Seat
    homeworld: int
    first_turn: int
    race: str | None = None
    treasury: int = 0
    ships: dict[int, Ship] = {}
    keels: tuple[Keel, ...] = ()
    hulls_made: int = 0
    notebook: dict[int, Page] = {}
    routes: dict[tuple[int, int], Route] = {}
    met: tuple[Seat, ...] = ()
    peace_with: tuple[Seat, ...] = ()
    retreat: Retreat = "never"
    orders: Orders | None = None
    out: bool = False

    @property
    def account(self) -> str:
        return f"treasury:{self.seat}"

    @property
    def colonies(self) -> list[Page]:
        return [page for page in self.notebook.values() if page.owner == self.seat]

    def unexplored(self, system: int) -> list[int]:
        exits = range(1, self.notebook[system].jump_points + 1)
        return [number for number in exits if (system, number) not in self.routes]


class Force(Struct, frozen=True):
    """`seat` is null for neutrals."""

    seat: Seat | None
    ships: tuple[Hull, ...]


class Report(Struct, frozen=True):
    """A reported result of a battle, and the seats that have agreed to it."""

    number: int
    results: tuple[SideResult, ...]
    agreed: tuple[Seat, ...]


class Battle(Struct, frozen=True):
    """`stand_in` is a seat that answers for the neutrals."""

    id: str
    system: int
    forces: tuple[Force, ...]
    stand_in: Seat | None = None
    report: Report | None = None
    reports_made: int = 0
    left_to_dice: tuple[Seat, ...] = ()
    linked: Literal["open", "begun"] | None = None

    @property
    def fighters(self) -> tuple[Seat, ...]:
        return tuple(force.seat for force in self.forces if force.seat)

    @property
    def parties(self) -> tuple[Seat, ...]:
        return (*self.fighters, self.stand_in) if self.stand_in else self.fighters

    @property
    def awaiting(self) -> tuple[Seat, ...]:
        done = self.report.agreed if self.report else self.left_to_dice
        return tuple(seat for seat in self.parties if seat not in done)


class Galaxy(Struct, frozen=True):
    settings: Settings
    stage: Stage = "lobby"
    turn: int = 0
    cards: dict[int, Card] = {}
    empires: dict[Seat, Empire] = {}
    battles: tuple[Battle, ...] = ()
    outcome: GameEnded | None = None

    @property
    def survivors(self) -> list[Empire]:
        return [empire for empire in self.empires.values() if not empire.out]

    def at_war(self, one: Seat | None, other: Seat | None) -> bool:
        """Neutrals, which are None, fight every seat. Peace takes both seats' word."""
        if one is None or other is None:
            return one != other
        ours, theirs = self.empires[one].peace_with, self.empires[other].peace_with
        return one != other and not (other in ours and one in theirs)

    def forces(self) -> dict[int, list[Force]]:
        """Everyone's ships, by system."""
        found = {n: [Force(None, c.neutrals.ships)] for n, c in self.cards.items() if c.neutrals}
        for empire in self.empires.values():
            hulls: dict[int, list[Hull]] = {}
            for ship in empire.ships.values():
                hulls.setdefault(ship.system, []).append(ship.hull)
            for system, here in hulls.items():
                found.setdefault(system, []).append(Force(empire.seat, tuple(here)))
        return found

    def hostile_to(self, seat: Seat | None, forces: Iterable[Force]) -> list[Force]:
        return [force for force in forces if self.at_war(seat, force.seat)]

    def under_truce(self, card: Card) -> bool:
        if card.owner is None or card.owner != card.homeworld_of:
            return False
        return self.turn < self.empires[card.owner].first_turn + self.settings.truce_turns

    def is_occupied(self, card: Card, forces: list[Force]) -> bool:
        """An enemy seat's ships are at a colony, and none of its owner's."""
        if card.owner is None or self.under_truce(card):
            return False
        defended = any(force.seat == card.owner for force in forces)
        return not defended and any(force.seat for force in self.hostile_to(card.owner, forces))


def points(hulls: Iterable[Hull]) -> int:
    return sum(hull.points for hull in hulls)
