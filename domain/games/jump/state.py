"""The organiser's index box, and each empire's own books."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.jump.actions import Orders, Retreat, SideResult
from domain.games.jump.settings import Settings
from domain.games.jump.tables import UPKEEP, Category

Stage: TypeAlias = Literal["lobby", "setup", "orders", "resolving", "building", "over"]


class Hull(Struct, frozen=True):
    """A ship as it was bought."""

    id: int
    """From 1, and never reused. Each seat numbers its own ships, as does each neutral fleet."""
    kind: str
    """The `kind` of its design, among the settings' `ships`."""
    category: Category
    """What the rules call its class. It sets the usual upkeep, and is what rivals see."""
    points: int
    """Its price. When dice settle a battle, also its firepower and the damage that destroys it."""
    jumps: bool
    """If false, the ship can neither leave its system nor retreat."""
    upkeep: int | UnsetType = UNSET
    """In points, on each economic turn. Absent if it is that of its `category`."""

    @property
    def upkeep_points(self) -> int:
        return UPKEEP[self.category] if self.upkeep is UNSET else self.upkeep


class Ship(Struct, frozen=True):
    """A seat's ship that is in service."""

    hull: Hull
    """What it was bought as, with the `id` that orders call it by."""
    system: int
    """The number of the system that it is now in."""
    arrived_turn: int | None = None
    """The turn of its last jump. Null if it has made none since it was built, or placed by the
    referee.
    """
    way_back: int | None = None
    """The jump point here that it came in by, and its only retreat during `arrived_turn`. Null if
    that link is one-way, or it did not jump here.
    """


class Keel(Struct, frozen=True):
    """A ship that has been laid down."""

    hull: Hull
    """The ship that it will be, which already has its `id`."""
    system: int
    """The number of the colony that is building it. If the colony is lost, so is the ship."""
    due_turn: int
    """The economic turn at whose end it enters service."""


class Neutrals(Struct, frozen=True):
    """A fleet that belongs to no seat."""

    race: str
    """One of the settings' `races`. It has no effect on play."""
    ships: tuple[Hull, ...]
    """Those that survive, at least one. Their `id`s are unique only within this fleet."""


class Card(Struct, frozen=True, kw_only=True):
    """A Planet Reference Card: the truth about a system, which only the referee sees."""

    system: int
    """The number that identifies it everywhere. It is rolled, so says nothing of where it lies."""
    name: str | None = None
    """What its discoverer has called it. Null until then."""
    discoverer: Seat
    """The seat that can name it: the first to reach it, by a roll if tied, or to start there."""
    eu: int
    """What a colony here earns each economic turn, in EU and not points."""
    neutrals: Neutrals | None = None
    """The ships here that fight every seat. Null if there are none, or none left."""
    exits: tuple[int | None, ...]
    """For each jump point, from number 1, the system that it leads to. Null until it is linked."""
    one_way_from: tuple[int, ...] = ()
    """The numbers of the systems that lead here by a link with no way back."""
    homeworld_of: Seat | None = None
    """The seat that started here, even if it has since lost the colony. Null for other systems."""
    owner: Seat | None = None
    """The seat that has a colony here. Null if the system is free."""
    starport: bool = False
    """Whether the colony has one, which makes it a yard. A seat's own homeworld needs none."""
    colony_cost: int | None = None
    """The points that settling here costs while it is free. Null until an attempt has it rolled."""
    notes: tuple[str, ...] = ()
    """What the referee has written on it, oldest first."""

    @property
    def is_yard(self) -> bool:
        return self.starport or (self.owner is not None and self.owner == self.homeworld_of)


class Presence(Struct, frozen=True):
    """A side's ships, counted by upkeep category."""

    seat: Seat | None
    """Whose ships they are. Null for neutrals."""
    capital: int
    """How many of the ships have the `category` `capital`, whatever their `kind`."""
    cruiser: int
    """How many of the ships have the `category` `cruiser`, whatever their `kind`."""
    destroyer: int
    """How many of the ships have the `category` `destroyer`, whatever their `kind`."""

    @classmethod
    def of(cls, seat: Seat | None, hulls: Iterable[Hull]) -> "Presence":
        counts = Counter(hull.category for hull in hulls)
        return cls(seat, counts["capital"], counts["cruiser"], counts["destroyer"])


class Page(Struct, frozen=True, kw_only=True):
    """A card as one seat knows it, from its own visits or from being shown it."""

    system: int
    """The number that identifies it everywhere. It is rolled, so says nothing of where it lies."""
    seen_turn: int | None = None
    """The turn in which the seat last saw the ships here or, if it has never been, the date of the
    page that it was first shown. Null while the seat has a ship or a colony here.
    """
    card_turn: int | None = None
    """The turn as of which `name`, `eu`, `starport` and `notes` are known. Null if they are
    current, or if the card has never been read, when `eu` is null too.
    """
    jump_points: int
    """How many it has, numbered from 1. The books' `routes` say where the explored ones lead."""
    owner: Seat | None = None
    """The seat with a colony here, as last known. Null if the system was free."""
    rivals: tuple[Presence, ...] = ()
    """Other seats' ships here as last seen, at peace or not. Being shown a card reveals none."""
    name: str | None = None
    """What its discoverer has called it. Null if it has none, or the seat has not learned it."""
    discoverer: Seat | None = None
    """The seat that can name it. Null if the card has never been read."""
    eu: int | None = None
    """What a colony here earns each economic turn, in EU and not points. Null if the card has never
    been read: a visit to a rival's colony does not show it.
    """
    neutrals: Neutrals | None = None
    """The ships here that fight every seat, as last known. Null if there were none."""
    starport: bool | None = None
    """Whether it has one, as last known. Null if the seat cannot tell, as at a rival's colony."""
    notes: tuple[str, ...] = ()
    """What the referee had written on the card when it was last read, oldest first."""
    colony_cost: int | None = None
    """The points that settling here costs while it is free. Null unless the seat has tried, and
    could not pay.
    """
    yard: bool = False
    """Whether the seat can build here, at its homeworld or a starport. False unless it owns it."""
    occupied: bool = False
    """A hostile seat's ships are at the colony and none of its own, so it earns and builds nothing.
    False under truce, and unless the seat owns it.
    """


class Route(Struct, frozen=True):
    """A jump point whose far end a seat knows."""

    system: int
    """The number of the system that it starts from."""
    exit: int
    """The jump point's number in that system, from 1."""
    to: int
    """The number of the system at the far end."""
    two_way: bool
    """Whether a jump point there leads back. If so, that is among the `routes` too."""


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
    reviewing: bool = False
    """A new player has yet to keep or change the `orders`."""
    out: bool = False
    jumped: dict[int, int] = {}
    """How many jumps each ship has made in this turn. One that has retreated has -1."""
    barred: tuple[Category, ...] | None = None
    """While its builds are awaited: the classes that upkeep has just cost it."""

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
    """One side's ships in a system."""

    seat: Seat | None
    """Whose ships they are. Null for neutrals."""
    ships: tuple[Hull, ...]
    """All that the side has there, as the battle is joined."""


class Report(Struct, frozen=True):
    """A reported result of a battle, and the seats that have agreed to it."""

    number: int
    """From 1 within the battle, rising with each new report. A confirmation must quote it."""
    results: tuple[SideResult, ...]
    """Each side's losses and retreat, as claimed. A side left out lost nothing, and stays."""
    agreed: tuple[Seat, ...]
    """The seat that made the report, and then those that have confirmed it."""


class Appeal(Struct, frozen=True):
    """A report was contested or left unanswered, and others are to settle the battle."""

    to: Literal["referee", "jury", "dice"]
    """The referee if there is one, or else a vote of the seats that are not in the battle, or else
    the dice.
    """
    jury: tuple[Seat, ...] = ()
    """The seats that vote. They see the ships and the reports, but not the system."""
    battle: str | None = None
    """With a `jury`, the battle's id from here on, which does not give the system away."""


class Gift(Struct, frozen=True):
    """Money and ships that one seat offers another."""

    seat: Seat
    """The giver."""
    to: Seat
    """Who can accept it."""
    number: int
    """From 1 among the giver's offers to that seat. An answer must quote it."""
    points: int
    """The money, in points."""
    ships: tuple[Hull, ...]
    """With the giver's `id`s. They change hands where they are, and get new ones."""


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
    rival_report: Report | None = None
    appeal: Appeal | None = None
    votes: dict[Seat, int | None] = {}
    """For a report's number, 0 for the dice, or None for nothing."""

    @property
    def jury(self) -> tuple[Seat, ...]:
        return self.appeal.jury if self.appeal else ()

    @property
    def audience(self) -> tuple[Seat, ...]:
        return *self.parties, *self.jury

    @property
    def reports(self) -> list[Report]:
        return [each for each in (self.report, self.rival_report) if each]

    @property
    def fighters(self) -> tuple[Seat, ...]:
        return tuple(force.seat for force in self.forces if force.seat)

    @property
    def parties(self) -> tuple[Seat, ...]:
        return (*self.fighters, self.stand_in) if self.stand_in else self.fighters

    @property
    def awaiting(self) -> tuple[Seat, ...]:
        if self.appeal:
            return tuple(seat for seat in self.jury if seat not in self.votes)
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
    refereed: bool = False
    gifts: dict[tuple[Seat, Seat], Gift] = {}
    """Those on offer, by giver and receiver."""
    gifts_offered: dict[tuple[Seat, Seat], int] = {}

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
