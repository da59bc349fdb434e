"""A new nation: four rolls, a sheet and a fleet."""

import re
from collections.abc import Iterator, Sequence

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.types import Seat
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.actions import Found
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Design, Sheet, Stats
from domain.games.builder.settings import Settings
from domain.games.builder.ships import check_fleet, hull_of, launch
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
    left, ships = settings.starting_bp, []
    for design in STANDARD_FLEET:
        if tables.HULLS[design.hull].bp <= left:
            left -= tables.HULLS[design.hull].bp
            ships.append(design)
    return Found(Sheet(f"Nation {seat}"), tuple(ships))


def mentions(text: str, concept: str) -> bool:
    return bool(
        re.search(rf"(?<!\w){re.escape(concept.strip().casefold())}(?!\w)", text.casefold())
    )


def price_of(designs: Sequence[Design], titan: tables.Hull | None) -> int:
    """In BP."""
    return sum(hull.bp for design in designs if (hull := hull_of(design.hull, titan)))


def found(
    state: Exodus, nation: Nation, action: Found, *, checked: bool = True
) -> Iterator[ev.Event]:
    spent, budget = price_of(action.ships, state.titan), state.settings.starting_bp
    with Faults() as faults:
        with faults.about("ships"):
            require(
                spent <= budget,
                RuleError.BAD_FLEET,
                f"That fleet takes {spent} of {budget} BP. Leave out {spent - budget} BP of ships.",
            )
        with faults.about("ships"):
            check_fleet(action.ships, state.titan, first=2)
        if checked:
            require_allowed(state, action.sheet)

    ships = launch((Design("colony"), *action.ships), state.titan, 1, "trained")
    has_yard = any(design.hull == "shipyard" for design in action.ships)
    warnings = () if has_yard else ("With no Shipyard, this nation builds only in a hired one.",)
    yield ev.SheetWritten(nation.seat, action.sheet, warnings)
    yield ev.FleetChanged(nation.seat, "bought", ships)
    yield from holds.move(tables.STARTING_STOCK, "source:setup", nation.account, "setup")


def require_allowed(state: Exodus, sheet: Sheet) -> None:
    races = {f"races/{place}": race for place, race in enumerate(sheet.races)}
    parts = {"name": sheet.name, **races, "history": sheet.history}
    with Faults() as faults:
        for concept in state.banned:
            for part in (part for part, text in parts.items() if mentions(text, concept)):
                with faults.about("sheet", part):
                    raise Refusal(
                        RuleError.BANNED_CONCEPT,
                        f"The sheet mentions {concept!r}, which the referee has banned. "
                        "Rewrite it without that.",
                    )
