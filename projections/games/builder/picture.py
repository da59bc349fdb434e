"""The battle lines, if there is a battle, above every nation's fleet sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt

from msgspec.structs import replace

from domain.games.builder.parts import Party, Stats
from domain.games.builder.state import Ship, Unit, Wing
from domain.games.builder.tables import CRAFT_A_WING, HULLS
from projections.explanations.rulebook import LegendEntry
from projections.games.builder.view import BattleView, SideView, View
from projections.games.builder.words import module
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Picture, Svg

TILE_WIDTH, TILE_HEIGHT, GAP = 178, 68, 8
SHEET_WIDTH = 2 * TILE_WIDTH + 3 * GAP
HEADING = 56
SMALL_BATTLE = 4


def fleet_key(party: Party) -> str:
    return f"fleet:{party}"


def ship_key(party: Party, ship: int) -> str:
    return f"ship:{party}:{ship}"


def unit_key(party: Party, ship: int) -> str:
    return f"unit:{party}:{ship}"


def keys(view: View) -> set[str]:
    """Those of the things that the picture of this view has."""
    fleets: list[tuple[Party, Sequence[Ship]]] = [(npc.name, npc.ships) for npc in view.npcs]
    fleets += ((each.seat, each.ships) for each in view.nations if not each.out)
    sides = (side for battle in view.battles for side in battle.sides)
    return {
        *(fleet_key(party) for party, _ in fleets),
        *(ship_key(party, ship.id) for party, ships in fleets for ship in ships),
        *(unit_key(s.party, unit.ship.id) for s in sides if s.forces for unit in s.forces.units),
    }


def picture(view: View) -> Picture:
    sheets = [
        (each.seat, each.sheet.name if each.sheet else "Not founded yet", each.stats, each.ships)
        for each in view.nations
        if not each.out
    ]
    fleets = [*sheets, *((None, npc.name, npc.stats, list(npc.ships)) for npc in view.npcs)]
    if not fleets:
        note = draw.centred(SHEET_WIDTH / 2, HEADING / 2, "No nation is left", 18, draw.DIM)
        return Picture(Box(0, 0, SHEET_WIDTH, HEADING), [note])
    columns = max(2, ceil(sqrt(len(fleets))))
    width, parts, top = columns * (SHEET_WIDTH + 2 * GAP) - 2 * GAP, list[Svg](), 0.0
    sides = [side for battle in view.battles for side in battle.sides if side.forces]
    # A small battle is as narrow as a sheet, so that it fits a phone.
    is_small = all(len(side.forces.units) <= SMALL_BATTLE for side in sides if side.forces)
    across = SHEET_WIDTH if is_small else width
    for battle in (each for each in view.battles if each.stage == "fighting"):
        lines, top = _battle(view, battle, top, across)
        parts += lines
    focus = Box(-GAP, -GAP, across + 2 * GAP, top) if top else None
    bottoms = [top] * columns
    engaged = {(s.party, u.ship.id): u.ship for s in sides if s.forces for u in s.forces.units}
    for seat, name, stats, before in fleets:
        ships = [engaged.get((seat or name, ship.id), ship) for ship in before]
        column = bottoms.index(min(bottoms))
        height = HEADING + ceil(len(ships) / 2) * (TILE_HEIGHT + GAP) + GAP
        left = column * (SHEET_WIDTH + 2 * GAP)
        parts += _sheet(seat, name, stats, ships, Box(left, bottoms[column], SHEET_WIDTH, height))
        bottoms[column] += height + 2 * GAP
    return Picture(Box(0, 0, width, max(bottoms)), parts, focus)


def _sheet(
    seat: int | None, name: str, stats: Stats, ships: Sequence[Ship], box: Box
) -> Iterator[Svg]:
    colour, left = draw.colour(seat), box.x + GAP
    figures = (
        f"Offense {stats.offense} · Defense {stats.defense} · Mobility {stats.mobility} · "
        f"shields {stats.shields} · {sum(ship.hull.bp for ship in ships)} BP"
    )
    yield draw.rect(*box, draw.PANEL, rx=10, stroke=colour, stroke_width=1.5)
    yield draw.thing(
        fleet_key(seat or name),
        draw.rect(left, box.y + 6, box.width - 2 * GAP, HEADING - 10, draw.PANEL),
        draw.text(
            left + 4,
            box.y + 26,
            f"{draw.symbol(seat)} {draw.clipped(name, 28)}",
            18,
            colour,
            font_weight="bold",
        ),
        draw.text(left + 4, box.y + 45, figures, 11, draw.DIM),
    )
    for n, ship in enumerate(ships):
        x, y = left + n % 2 * (TILE_WIDTH + GAP), box.y + HEADING + n // 2 * (TILE_HEIGHT + GAP)
        yield draw.thing(
            ship_key(seat or name, ship.id), *_tile(ship, x, y, colour, ""), title=_modules(ship)
        )


def _modules(ship: Ship) -> str:
    fitted = Counter(map(module, (*ship.weapons, *ship.defences)))
    named = [name if number == 1 else f"{number} {name}" for name, number in fitted.items()]
    return ", ".join([*named, *(f"{wing.craft} {wing.kind}s" for wing in ship.wings)])


def _tile(ship: Ship, x: float, y: float, colour: str, note: str) -> list[Svg]:
    size, middle = 8 + min(12, ship.hull.hp / 5), (x + 24, y + 22)
    outline = draw.path(
        "M",
        size,
        "0 L",
        -size,
        -size * 0.7,
        "L",
        -size * 0.5,
        "0 L",
        -size,
        size * 0.7,
        "z",
        fill=colour,
    )
    if ship.hull.civilian:
        outline = draw.rect(-14, -8, 28, 16, "none", rx=8, stroke=colour, stroke_width=2.5)
    healthy = ship.hp * 2 > ship.hull.hp
    return [
        draw.rect(x, y, TILE_WIDTH, TILE_HEIGHT, draw.SPACE, rx=6, stroke=draw.LINE),
        draw.placed(*middle, 0, outline),
        draw.text(x + 46, y + 18, ship.name or ship.numbered, 12, font_weight="bold"),
        draw.text(x + 46, y + 33, draw.clipped(_modules(ship), 21), 11, draw.DIM),
        draw.text(x + 8, y + 52, f"{ship.hp}/{ship.hull.hp} HP{note}", 11, draw.DIM),
        draw.gauge(
            x + 8,
            y + 58,
            TILE_WIDTH - 16,
            ship.hp / ship.hull.hp,
            colour if healthy else draw.ALARM,
        ),
    ]


def _battle(view: View, battle: BattleView, top: float, width: float) -> tuple[list[Svg], float]:
    parts, y = [], top + 40
    for side in battle.sides:
        line, y = _line(view, side, side.role == battle.to_act, y, width)
        parts += line
    return [*_frame(Box(0, top, width, y - top), battle.round), *parts], y + 3 * GAP


def _frame(box: Box, battle_round: int) -> list[Svg]:
    title = f"Battle, round {battle_round}"
    return [
        draw.rect(*box, "#1c1522", rx=10, stroke=draw.ALARM, stroke_width=1.5),
        draw.centred(box.width / 2, box.y + 22, title, 20, draw.ALARM, font_weight="bold"),
    ]


def _line(
    view: View, side: SideView, to_act: bool, top: float, width: float
) -> tuple[list[Svg], float]:
    seat = side.party if isinstance(side.party, int) else None
    sheet, colour = view.nation(seat).sheet if seat else None, draw.colour(seat)
    units, missiles = (side.forces.units, len(side.forces.missiles)) if side.forces else ((), 0)
    facts = [
        side.role,
        *[f"missiles in flight: {missiles}"] * bool(missiles),
        *["to act"] * to_act,
    ]
    across = int((width - GAP) // (TILE_WIDTH + GAP))
    name = f"{draw.symbol(seat)} {draw.clipped(sheet.name if sheet else str(side.party), 30)}"
    parts = [
        draw.centred(width / 2, top + 5, name, 14, colour),
        draw.centred(width / 2, top + 20, " · ".join(facts), 11, draw.DIM),
    ]
    for n, unit in enumerate(units):
        in_row = min(across, len(units) - n // across * across)
        x = (width - in_row * (TILE_WIDTH + GAP) + GAP) / 2 + n % across * (TILE_WIDTH + GAP)
        y = top + 30 + n // across * (TILE_HEIGHT + GAP)
        parts.append(_unit(side.party, unit, x, y, colour))
    return parts, top + 44 + ceil(len(units) / across) * (TILE_HEIGHT + GAP)


def _unit(party: Party, unit: Unit, x: float, y: float, colour: str) -> Svg:
    stats = unit.stats
    return draw.thing(
        unit_key(party, unit.ship.id),
        *_tile(unit.ship, x, y, colour, _note(unit)),
        title=f"{stats.offense}/{stats.defense}/{stats.mobility}: {_modules(unit.ship)}",
        opacity=None if unit.status == "engaged" else 0.35,
    )


def _note(unit: Unit) -> str:
    if unit.status != "engaged":
        return f" · {unit.status}"
    notes = [
        *[f"shield {unit.shield}"] * bool(unit.shield),
        *["formed"] * unit.in_formation,
        *["flank"] * bool(unit.flanking),
    ]
    return "".join(f" · {note}" for note in notes)


def legend() -> Iterator[LegendEntry]:
    colour, stats = draw.colour(1), Stats(6, 6, 6, 40)
    frigate = Ship(2, HULLS["frigate"], HULLS["frigate"].hp, ("laser",), ("shield",))
    engaged = Unit(frigate, stats, shield=0, fired_in=(-1,), in_formation=False)

    def entry(label: str, meaning: str, box: Box, parts: Iterable[Svg]) -> LegendEntry:
        margin = Box(-2, -2, box.width + 4, box.height + 4)
        return LegendEntry(label, meaning, draw.sample(margin, *parts))

    def sheet(label: str, meaning: str, seat: int | None, name: str) -> LegendEntry:
        box = Box(0, 0, SHEET_WIDTH, HEADING)
        return entry(label, meaning, box, _sheet(seat, name, stats, (), box))

    def tile(label: str, meaning: str, ship: Ship = frigate, **changes: object) -> LegendEntry:
        drawn = _unit(1, replace(engaged, ship=ship, **changes), 0, 0, colour)
        return entry(label, meaning, Box(0, 0, TILE_WIDTH, TILE_HEIGHT), [drawn])

    colony, carrier = HULLS["colony"], HULLS["light_carrier"]
    wings = (Wing("fighter", CRAFT_A_WING, "trained"), Wing("bomber", CRAFT_A_WING, "trained"))
    yield sheet(
        "Nation",
        "A fleet's sheet, in its player's colour and symbol, with its stats and total BP.",
        1,
        "The Remnant",
    )
    yield sheet(
        "NPC fleet", "A grey sheet with a skull is a fleet that no player owns.", None, "Convoy"
    )
    yield tile(
        "Warship",
        "An arrowhead, larger for a larger hull, with the ship's name, modules and hull points.",
    )
    yield tile("Civilian ship", "A hollow capsule. It has no weapons.", Ship(1, colony, colony.hp))
    yield tile(
        "Carrier",
        "A warship with wings lists the craft that are left in each.",
        Ship(3, carrier, carrier.hp, wings=wings),
    )
    yield tile(
        "Badly damaged",
        "The bar is the hull that is left. It turns red at half or less.",
        replace(frigate, hp=frigate.hp // 3),
    )
    box = Box(0, 0, SHEET_WIDTH, 44)
    yield entry(
        "Battle",
        "A red frame holds the ships in a battle, with the attacker's above the defender's.",
        box,
        _frame(box, 1),
    )
    yield tile("Shield", "The number after “shield” is what is left of it.", shield=stats.shields)
    yield tile(
        "In formation", "A ship marked “formed” shares anti-missile cover.", in_formation=True
    )
    yield tile(
        "Flanking",
        "A ship marked “flank” has double Offense on its next volley at what it flanked.",
        flanking=(1,),
    )
    yield tile("Retreated", "A faded ship marked “retreated” has got away.", status="retreated")
    yield tile(
        "Destroyed",
        "A faded ship marked “destroyed” is lost.",
        replace(frigate, hp=0),
        status="destroyed",
    )
