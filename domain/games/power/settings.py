from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Final, Literal

from msgspec import Meta, convert

from domain.campaign.ruleset.settings import FROM_FLEETS, Clash, refuse_clashes, section
from domain.campaign.types import Input
from domain.games.power.designs import Cap, Count, Design, Figures, Generator, Inches
from domain.games.power.tables import (
    BASE_ROUNDS,
    EASIEST_ROLL,
    MAX_SEATS,
    MIN_SEATS,
    MOST_DICE,
    MOST_SHIPS,
    PRINTED_GENERATOR,
    ROUNDS_PER_SEAT,
)
from domain.geometry.measured import Arc

Needed = Annotated[int, Meta(ge=EASIEST_ROLL, le=20)]
Fleet = Annotated[tuple[Generator, ...], Meta(min_length=1, max_length=MOST_SHIPS)]


class Settings(Input, frozen=True, tag_field="ruleset", tag="power"):
    """The game's author meant every value to be changed."""

    generators: Annotated[
        Fleet,
        Meta(description="Each player's ships, by the energy points that each starts with."),
        FROM_FLEETS,
        section("Ships"),
    ] = (PRINTED_GENERATOR,) * 3
    fleets: Annotated[
        Annotated[tuple[Fleet, ...], Meta(min_length=2, max_length=MAX_SEATS)] | None,
        Meta(description="For unequal sides: each player's own generators, in order of seat."),
        FROM_FLEETS,
    ] = None
    ships: Annotated[
        tuple[Design, ...],
        Meta(
            max_length=60,
            description="For ships that differ: a list of them, in place of `generators`.",
        ),
        FROM_FLEETS,
    ] = ()
    radar: Annotated[
        bool,
        Meta(description="A component that makes hitting easier."),
        section("Components and shifts"),
    ] = False
    stealth: Annotated[bool, Meta(description="A component that makes being hit harder.")] = False
    component_cap: Annotated[
        Cap | None,
        Meta(description="The most points in one component. With none, all but one of a ship's."),
    ] = None
    shift_size: Annotated[
        Count, Meta(description="The points that a ship can shift in a turn.")
    ] = 1
    shift_at: Annotated[
        Literal["turn_start", "activation"],
        Meta(
            description="When a ship shifts. With `turn_start`, before any of the turn's dice, as "
            "printed. With `activation`, whenever it is activated."
        ),
    ] = "turn_start"

    base_move: Annotated[
        Inches,
        Meta(description="The inches moved with no points in the engine."),
        section("Moving and firing"),
    ] = 6
    move_per_point: Annotated[
        Inches, Meta(description="The inches that each engine point adds.")
    ] = 2
    base_shots: Annotated[Count, Meta(description="The shots fired with no points in weapons.")] = 1
    shots_per_point: Annotated[
        Count, Meta(description="The shots that each weapons point adds.")
    ] = 1
    base_deflections: Annotated[
        Count, Meta(description="The tries to deflect a volley's hits with no points in shields.")
    ] = 1
    deflections_per_point: Annotated[
        Count, Meta(description="The tries that each shields point adds.")
    ] = 1
    short_range: Annotated[Inches, Meta(description="Up to this many inches is short range.")] = 12
    long_range: Annotated[
        Inches, Meta(description="The furthest that a ship fires, in inches.")
    ] = 24
    die: Annotated[int, Meta(ge=4, le=20, description="The sides of the die.")] = 6
    hit_at_short: Annotated[
        Needed, Meta(description="The lowest roll that hits at short range.")
    ] = 4
    hit_at_long: Annotated[Needed, Meta(description="The lowest roll that hits at long range.")] = 5
    deflect_on: Annotated[Needed, Meta(description="The lowest roll that deflects a hit.")] = 3
    damage: Annotated[
        int, Meta(ge=1, le=10, description="The points lost to each hit that gets through.")
    ] = 1
    arc: Annotated[Arc, Meta(description="The width of the firing arc, in degrees.")] = 180

    table_size: Annotated[
        int,
        Meta(ge=12, le=240, description="Each side of the square table, in inches."),
        section("The table and the end"),
    ] = 48
    zone_depth: Annotated[
        Inches, Meta(description="How far a zone reaches from the edge, in inches.")
    ] = 4
    zone_width: Annotated[
        Inches, Meta(description="How far a zone runs along the edge, in inches.")
    ] = 12
    spacing: Annotated[int, Meta(ge=1, le=12, description="The inches kept between ships.")] = 1
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | Literal["by_seats"] | None,
        Meta(
            description=f"The last round. `by_seats` is {BASE_ROUNDS}, "
            f"and {ROUNDS_PER_SEAT} more for each seat."
        ),
    ] = "by_seats"

    def fleet_of(self, seat: int) -> tuple[int, ...]:
        if self.ships:
            return tuple(each.generator for each in self.designs_of(seat))
        return self.fleets[seat - 1] if self.fleets else self.generators

    def designs_of(self, seat: int) -> list[Design]:
        """One for each of the seat's ships, if there is a ship list."""
        own = (each for each in self.ships if each.seat in (None, seat))
        return [each for each in own for _ in range(each.count)]

    def figures(self, seat: int, number: int) -> Figures:
        designs = self.designs_of(seat) if self.ships else []
        return figures_of(self, designs[number - 1] if 0 < number <= len(designs) else None)

    @property
    def kinds(self) -> list[Figures]:
        return [figures_of(self, each) for each in self.ships or (None,)]

    @property
    def seats_with_ships(self) -> int:
        if self.ships:
            without = (seat for seat in range(1, MAX_SEATS + 1) if not self.designs_of(seat))
            return next(without, MAX_SEATS + 1) - 1
        return len(self.fleets) if self.fleets else MAX_SEATS

    def last_round(self, seats: int) -> int | None:
        if self.round_limit == "by_seats":
            return BASE_ROUNDS + ROUNDS_PER_SEAT * seats
        return self.round_limit


@lru_cache(maxsize=1024)
def figures_of(settings: Settings, design: Design | None = None) -> Figures:
    own = {name: getattr(design, name, None) for name in Figures.__struct_fields__}
    return convert(
        {k: getattr(settings, k, None) if v is None else v for k, v in own.items()}, Figures
    )


def check_settings(settings: Settings, refereed: bool) -> None:
    refuse_clashes(_clashes(settings))


def _clashes(settings: Settings) -> Iterator[Clash]:
    seats = range(1, settings.seats_with_ships + 1)
    if settings.ships and settings.fleets:
        yield "fleets", "`ships` takes the place of `fleets`, so give only one of them."
    stranded = [each for each in settings.ships if (each.seat or 0) > len(seats)]
    if stranded or len(seats) < MIN_SEATS:
        yield "ships", f"`ships` gives seat {len(seats) + 1} no ship."
    for n, design in enumerate(settings.ships):
        for field, clash in _of_a_ship(figures_of(settings, design), design.generator):
            yield f"ships/{n}/{field}", f"For {design.name!r}, {clash}"
    if not settings.ships:
        yield from _of_a_ship(figures_of(settings), max(max(settings.fleet_of(s)) for s in seats))
    for name in ("hit_at_short", "hit_at_long", "deflect_on"):
        if getattr(settings, name) > settings.die:
            yield name, f"`{name}` is more than the `die` can show."
    if settings.zone_width > settings.table_size:
        yield "zone_width", "`zone_width` is wider than the table."
    if 2 * settings.zone_depth + settings.spacing > settings.table_size:
        yield "zone_depth", "`zone_depth` leaves no room between opposite zones."
    most = max((len(settings.fleet_of(seat)) for seat in seats), default=0)
    across, down = (n // settings.spacing + 1 for n in (settings.zone_width, settings.zone_depth))
    if most > MOST_SHIPS:
        yield "ships", f"`ships` gives a player {most} ships, and the most is {MOST_SHIPS}."
    elif most > across * down:
        yield "zone_width", f"A zone cannot hold {most} ships at that `spacing`."


def _of_a_ship(figures: Figures, generator: int) -> Iterator[Clash]:
    cap = figures.cap(generator)
    if figures.short_range > figures.long_range:
        yield "short_range", "`short_range` is beyond `long_range`."
    if 3 * cap < generator:
        yield "component_cap", f"`component_cap` leaves no room for all {generator} points."
    if figures.base_shots + figures.shots_per_point * cap > MOST_DICE:
        yield "shots_per_point", f"`shots_per_point` allows a volley of over {MOST_DICE} dice."


EARLIER: Final = {"shift_at": "activation"}

AMENDABLE: tuple[str, ...] = (
    "shift_size",
    "shift_at",
    "die",
    "damage",
    "base_move",
    "move_per_point",
    "base_shots",
    "shots_per_point",
    "base_deflections",
    "deflections_per_point",
    "short_range",
    "long_range",
    "hit_at_short",
    "hit_at_long",
    "deflect_on",
    "arc",
    "round_limit",
)
