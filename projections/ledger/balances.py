"""The planetary ledger, in the one shape that every game gives it."""

import csv
import io
from collections.abc import Iterable, Mapping

from msgspec import Struct

from domain.campaign.types import Seat


class LedgerRow(Struct, frozen=True, kw_only=True):
    """A planet, or a holding that is not one. What the viewer does not know is null or absent."""

    id: int | None = None
    """The planet's number, or in `jump` its system's. Null for a holding."""
    name: str
    """A label to show. It need not be unique, and a player may have chosen it."""
    owner: Seat | None
    """The seat that holds it. Null if none does, as far as the viewer knows."""
    account: str | None = None
    """Pass this to `ledger/entries` for the postings behind `stocks`. Null if it has none."""
    stocks: dict[str, int] = {}
    """Its balance of each of the ledger's `resources`. Empty if it has no `account`."""
    values: dict[str, float] = {}
    """Figures that are not stocks, such as what a planet is worth."""
    facilities: tuple[str, ...] = ()
    """What stands there, by the game's ids, such as `shipyard` or `starport`."""
    as_of_turn: int | None = None
    """The turn from which the viewer's knowledge of it dates. Null if that is up to date."""


class Ledger(Struct, frozen=True):
    """Who holds what, as far as the viewer knows. It is empty in a game with no economy."""

    resources: tuple[str, ...] = ()
    """The keys that a line can have in `stocks`."""
    planets: tuple[LedgerRow, ...] = ()
    """A line for each that the viewer knows of."""
    holdings: tuple[LedgerRow, ...] = ()
    """Lines for what a seat keeps apart from any planet, such as a treasury."""
    measures: tuple[str, ...] = ()
    """The keys that a line can have in `values`."""

    @property
    def rows(self) -> tuple[LedgerRow, ...]:
        return self.planets + self.holdings


def as_csv(ledger: Ledger, players: Mapping[Seat, str]) -> str:
    figures = [*ledger.resources, *ledger.measures]
    rows: list[Iterable[str | float | None]] = [
        ["planet", "name", "owner_seat", "owner", *figures, "facilities", "as_of_turn"]
    ]
    for line in ledger.rows:
        owner = players[line.owner] if line.owner else None
        numbers = [(line.values | line.stocks).get(figure) for figure in figures]
        facilities = " ".join(line.facilities)
        rows.append([line.id, line.name, line.owner, owner, *numbers, facilities, line.as_of_turn])
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def _as_text(cell: str | float | None) -> str | float | None:
    """Keep a spreadsheet from running a name as a formula, even if it splits cells at `;`."""
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{part}" if part.lstrip().lstrip('"').startswith(_FORMULA_STARTS) else part
        for part in cell.split(";")
    )
