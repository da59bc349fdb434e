"""A new nation: four rolls, a sheet and a fleet."""

import re
from collections.abc import Iterator, Sequence

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, require
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.types import Seat
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.actions import Found
from domain.games.builder.catalogue import Catalogue
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Design, Sheet, Stats
from domain.games.builder.settings import Settings
from domain.games.builder.ships import can_have, check_fleet, launch
from domain.games.builder.state import Exodus, Nation

STANDARD_FLEET = (
    Design("shipyard"),
    Design("mining"),
    Design("frigate", ("laser",), ("shield",)),
    Design("frigate", ("railgun",), ("anti_missile",)),
)


def start(state: Exodus, seats: tuple[Seat, ...], dice: Dice) -> Iterator[ev.Event]:
    for seat in seats:
        yield from admit(state, seat, dice)
    yield TurnStarted(turn=0, round=0)


def admit(state: Exodus, seat: Seat, dice: Dice) -> Iterator[ev.Event]:
    offense, defense, mobility = dice.roll(
        tables.STAT_DIE, "core stats", seat=seat, number=3, seen_by=EVERYONE
    )
    (shields,) = dice.roll(tables.SHIELD_DIE, "shield strength", seat=seat, seen_by=EVERYONE)
    yield ev.NationRolled(seat, Stats(offense, defense, mobility, shields))


def default_founding(settings: Settings, seat: Seat) -> Found:
    left, ships, catalogue = settings.starting_bp, [], Catalogue(settings)
    for design in STANDARD_FLEET:
        if can_have(catalogue, design) and (price := price_of([design], catalogue)) <= left:
            left -= price
            ships.append(design)
    return Found(Sheet(f"Nation {seat}"), tuple(ships))


def mentions(text: str, concept: str) -> bool:
    return bool(
        re.search(rf"(?<!\w){re.escape(concept.strip().casefold())}(?!\w)", text.casefold())
    )


def price_of(designs: Sequence[Design], catalogue: Catalogue) -> int:
    """In BP."""
    return sum(hull.bp for design in designs if (hull := catalogue.hull(design)))


def found(
    state: Exodus, nation: Nation, action: Found, *, checked: bool = True
) -> Iterator[ev.Event]:
    spent, budget = price_of(action.ships, state.catalogue), state.settings.starting_bp
    with Faults() as faults:
        with faults.about("ships"):
            require(
                spent <= budget,
                RuleError.BAD_FLEET,
                f"That fleet takes {spent} of {budget} BP. Leave out {spent - budget} BP of ships.",
            )
        with faults.about("ships"):
            check_fleet(action.ships, state.catalogue, first=2, learned=nation.learned)
        for n, design in enumerate(action.ships):
            with faults.about("ships", n, "name"):
                require_unbanned(state, "That name", design.name or "")
        if checked:
            require_allowed(state, action.sheet)

    ships = launch((Design("colony"), *action.ships), state.catalogue, 1, "trained")
    has_yard = any(design.hull == "shipyard" for design in action.ships)
    warnings = () if has_yard else ("With no Shipyard, this nation builds only in a hired one.",)
    yield ev.SheetWritten(nation.seat, action.sheet, warnings)
    yield ev.FleetChanged(nation.seat, "bought", ships)
    yield from holds.move(state.settings.starting_stock, "source:setup", nation.account, "setup")


def require_allowed(state: Exodus, sheet: Sheet) -> None:
    races = {f"races/{place}": race for place, race in enumerate(sheet.races)}
    parts = {"name": sheet.name, **races, "history": sheet.history}
    with Faults() as faults:
        for part, text in parts.items():
            with faults.about("sheet", part):
                require_unbanned(state, "The sheet", text)


def require_unbanned(state: Exodus, what: str, text: str) -> None:
    with Faults() as faults:
        for concept in state.banned:
            with faults.about():
                require(
                    not mentions(text, concept),
                    RuleError.BANNED_CONCEPT,
                    f"{what} mentions {concept!r}, which the referee has banned. "
                    "Rewrite it without that.",
                )
