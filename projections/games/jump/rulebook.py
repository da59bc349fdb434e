"""The figures and tables that go into rules.md."""

from collections.abc import Iterator

from domain.campaign.battles.types import MOST_SHIPS_A_SIDE
from domain.games.jump import referee, setup, tables
from domain.games.jump.exploring import neutral_fleet
from domain.games.jump.names import kind_name
from domain.games.jump.settings import Settings
from domain.games.jump.state import points
from domain.games.jump.tables import in_eu
from projections.explanations.rulebook import RulebookSource, Table
from projections.games.jump import words
from projections.games.jump.legend import legend
from projections.narrative.quoting import named


def _tables(settings: Settings) -> Iterator[Table]:
    yield Table.of(
        "Ship list",
        ("Ship", "Class", "Points", "Price", "Upkeep", "Can jump"),
        (
            (
                kind_name(each.kind),
                each.category.title(),
                each.points,
                in_eu(each.points),
                in_eu(each.upkeep_points),
                "Yes" if each.jumps else "No",
            )
            for each in settings.ships
        ),
    )
    yield Table.of("Jump points", ("Roll", "Jump points"), enumerate(tables.AVERAGE_DIE, 1))
    yield Table.of("Races", ("Roll", "Race"), enumerate(map(named, settings.races), 1))
    sizes = range(tables.CARD_DICE + 1, (tables.CARD_DICE + 1) * tables.DIE + 1)
    fleets = {size: neutral_fleet(settings, size) for size in sizes}
    buy = not settings.neutral_chart
    yield Table.of(
        "Neutral fleets",
        ("Roll plus value", *["Points to spend"] * buy, "Ships", "Their points"),
        (
            (
                n,
                *[n * settings.neutral_points] * buy,
                words.kinds(ships) or "No ships",
                points(ships),
            )
            for n, ships in fleets.items()
        ),
    )


def _standard_fleet(settings: Settings) -> str:
    return words.kinds(setup.default_founding(settings, tables.STARTING_MONEY).ships) or "no ships"


RULEBOOK = RulebookSource(
    __package__,
    {
        "t": tables,
        "eu": in_eu,
        "colony_prices": words.COLONY_PRICES,
        "standard_fleet": _standard_fleet,
        "neutral_ships": lambda s: ", then ".join(f"{kind_name(k.kind)}s" for k in s.neutral_kinds),
        "first_race": lambda settings: named(settings.races[0]),
        "linked_games": words.LINKED_GAMES,
        "most_linked": MOST_SHIPS_A_SIDE,
        "most_notes": referee.MOST_NOTES,
    },
    _tables,
    lambda settings: legend(),
)
