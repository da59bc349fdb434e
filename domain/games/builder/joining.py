"""A new nation: four rolls, a sheet and a fleet."""

import re
from collections.abc import Iterator

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.types import Seat
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.actions import Found
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Design, Sheet, Stats
from domain.games.builder.settings import Settings
from domain.games.builder.ships import fleet_faults, hull_of, launch, refuse_all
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
    offense, defense, mobility = dice.roll(10, "core stats", seat=seat, number=3, seen_by=EVERYONE)
    (shields,) = dice.roll(100, "shield strength", seat=seat, seen_by=EVERYONE)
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


def _banned(state: Exodus, sheet: Sheet) -> list[str]:
    return [
        f"the sheet mentions {concept!r}, which the referee has banned"
        for concept in state.banned
        if any(mentions(text, concept) for text in (sheet.name, *sheet.races, sheet.history))
    ]


def found(
    state: Exodus, nation: Nation, action: Found, *, checked: bool = True
) -> Iterator[ev.Event]:
    hulls = [hull_of(design.hull, state.titan) for design in action.ships]
    spent, budget = sum(hull.bp for hull in hulls if hull), state.settings.starting_bp
    wrong = [f"{spent} of {budget} BP"] if spent > budget else []
    wrong += fleet_faults(action.ships, state.titan, first=2)
    if wrong:
        refuse_all(wrong + _banned(state, action.sheet), RuleError.BAD_FLEET)
    if checked:
        require_allowed(state, action.sheet)

    ships = launch((Design("colony"), *action.ships), state.titan, 1, "trained")
    has_yard = any(design.hull == "shipyard" for design in action.ships)
    warnings = () if has_yard else ("With no Shipyard, this nation builds only in a hired one.",)
    yield ev.SheetWritten(nation.seat, action.sheet, warnings)
    yield ev.FleetChanged(nation.seat, "bought", ships)
    yield from holds.move(tables.STARTING_STOCK, "source:setup", nation.account, "setup")


def require_allowed(state: Exodus, sheet: Sheet) -> None:
    if wrong := _banned(state, sheet):
        raise Refusal(RuleError.BANNED_CONCEPT, f"Rewrite it: {'; '.join(wrong)}.")
