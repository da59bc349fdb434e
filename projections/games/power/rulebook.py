"""The figures, tables and legend that go with rules.md."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.text import counted, listed
from domain.games.power import tables
from domain.games.power.actions import Energy
from domain.games.power.deployment import default_deployment
from domain.games.power.energy import performance
from domain.games.power.measures import half, length
from domain.games.power.settings import Settings, figures_of
from domain.games.power.state import Ship
from domain.games.power.tables import MAX_SEATS, MIN_SEATS
from domain.games.power.zones import zones
from domain.geometry.measured import INCH, Point, inches
from projections.explanations.rulebook import LegendEntry, RulebookSource, Table
from projections.games.power import phrases
from projections.games.power.odds import chance, percent
from projections.games.power.picture import (
    RULED_EVERY,
    TRACKER_WIDTH,
    UNITS,
    counter,
    ranges,
    ruled_table,
    spot,
    tracker,
    tracker_height,
    zone,
)
from projections.narrative.phrases import capital
from projections.svg.drawing import Box, sample


def _tables(settings: Settings) -> Iterator[Table]:
    yield Table.of(
        "Components",
        ("Component", "What it does"),
        (
            (capital(each), phrases.what_it_buys(settings, each))
            for each in phrases.fitted(*settings.kinds)
        ),
    )
    if settings.ships:
        yield _ship_list(settings)
    usual = figures_of(settings)
    largest = max(max(settings.fleet_of(n + 1)) for n in range(settings.seats_with_ships))
    able = (performance(usual, Energy(n, n, n)) for n in range(usual.cap(largest) + 1))
    yield Table.of(
        "What points buy",
        ("Points in it", "Engine: inches moved", "Weapons: shots", "Shields: tries to deflect"),
        ((n, inches(each.speed), each.shots, each.deflections) for n, each in enumerate(able)),
    )
    short, long = length(settings.short_range * INCH), length(settings.long_range * INCH)
    rolls = (
        (f"To hit at short range: up to {short}", settings.hit_at_short),
        (f"To hit at long range: over {short}, up to {long}", settings.hit_at_long),
        ("To deflect a hit", settings.deflect_on),
    )
    yield Table.of(
        "Rolls",
        ("Roll", "Needs", "Chance for each die"),
        (
            (what, phrases.at_least(settings, n), percent(chance(n, settings.die)))
            for what, n in rolls
        ),
    )


def _ship_list(settings: Settings) -> Table:
    columns = "Ship", "Number", "Whose", "Generator", "Components", "Shift", "Inches moved", "Shots"
    return Table.of(
        "Ship list",
        (*columns, "Tries to deflect", "Short and long range", "Arc"),
        (
            (
                design.name,
                design.count,
                f"Seat {design.seat}" if design.seat else "Every player",
                design.generator,
                f"{listed(list(phrases.fitted(each)))}, each up to {each.cap(design.generator)}",
                each.shift_size,
                f"{each.base_move} + {each.move_per_point} a point",
                f"{each.base_shots} + {each.shots_per_point} a point",
                f"{each.base_deflections} + {each.deflections_per_point} a point",
                f"{each.short_range} and {each.long_range} inches",
                f"{each.arc} degrees",
            )
            for design, each in zip(settings.ships, settings.kinds, strict=True)
        ),
    )


def _legend(settings: Settings) -> Iterator[LegendEntry]:
    area = zones(settings, MIN_SEATS)[0]
    energy = default_deployment(settings, 1, area).ships[0].energy
    ship = Ship(1, 1, energy.total, Point(0, 0), Point(1, 0), energy)
    yield LegendEntry(
        "Ship",
        "A ring in its owner's colour, with the owner's symbol and the ship's number. The ship is "
        "the point at its centre, and the arrow shows which way it faces.",
        sample(Box(-24, -24, 56, 48), counter(ship)),
    )
    # Its proportions are the campaign's, at a size that keeps the lines visible.
    short_range = 4 * settings.short_range // max(1, settings.long_range)
    small = replace(figures_of(settings), short_range=short_range, long_range=4)
    reach = small.long_range * UNITS + 6
    yield LegendEntry(
        "Firing arc",
        "Where each ship of the player whose turn it is could fire without moving or turning. The "
        "solid line is the end of short range, and the dashed line the end of long range.",
        sample(Box(-reach, -reach, 2 * reach, 2 * reach), ranges(small, ship)),
    )
    yield LegendEntry(
        "Energy tracker",
        "One for each ship, beside the table: the points that it has left of those it began with, "
        "and a row for each component. A filled bar is a point, and an empty one is room for one.",
        sample(
            Box(0, 0, TRACKER_WIDTH, tracker_height(settings)),
            tracker(settings, ship, 0, 0),
        ),
    )
    (x, y), (width, height) = spot(area.near), spot(area.far - area.near)
    yield LegendEntry(
        "Zone",
        "A patch in a player's colour, shown during set-up. That player's ships start in it.",
        sample(Box(x - 10, y - 10, width + 20, height + 20), zone(1, area)),
    )
    corner = 2 * RULED_EVERY
    yield LegendEntry(
        "Table and grid",
        f"The border is the table's edge. The lines are {RULED_EVERY} inches apart, and "
        "are numbered in inches across from the left and down from the top. They only help you "
        "to judge distances.",
        sample(
            Box(-4, -4, corner * UNITS + 8, corner * UNITS + 8),
            *ruled_table(corner),
        ),
    )


RULEBOOK = RulebookSource(
    __package__,
    {
        "printed_generator": tables.PRINTED_GENERATOR,
        "easiest": tables.EASIEST_ROLL,
        "base_rounds": tables.BASE_ROUNDS,
        "rounds_per_seat": tables.ROUNDS_PER_SEAT,
        "min_seats": MIN_SEATS,
        "max_seats": MAX_SEATS,
        "inch": INCH,
        "figures_of": figures_of,
        "half": half,
        "most_ships": tables.MOST_SHIPS,
        "length": length,
        "counted": counted,
        "listed": lambda numbers: listed([str(each) for each in numbers]),
        "at_least": phrases.at_least,
        "tie_order": phrases.tie_order,
    },
    _tables,
    _legend,
)
