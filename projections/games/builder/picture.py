"""The battle lines, if there is a battle, above every nation's fleet sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from domain.games.builder.parts import Stats
from domain.games.builder.state import Ship, Unit
from projections.games.builder.view import BattleView, SideView, View
from projections.narrative.phrases import spoken
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Picture, Svg

TILE_WIDTH, TILE_HEIGHT, GAP = 196, 66, 8
SHEET_WIDTH = 2 * TILE_WIDTH + 3 * GAP
HEADING = 56


def picture(view: View) -> Picture:
    sheets = [
        (each.seat, each.sheet.name if each.sheet else "Not founded yet", each.stats, each.ships)
        for each in view.nations
        if not each.out
    ]
    fleets = [*sheets, *((None, npc.name, npc.stats, list(npc.ships)) for npc in view.npcs)]
    columns = max(2, ceil(sqrt(len(fleets))))
    width, parts, top = columns * (SHEET_WIDTH + 2 * GAP) - 2 * GAP, list[Svg](), 0.0
    for battle in (each for each in view.battles if each.stage == "fighting"):
        lines, top = _battle(view, battle, top, width)
        parts += lines
    focus = Box(-GAP, -GAP, width + 2 * GAP, top) if top else None
    bottoms = [top] * columns
    sides = [side for battle in view.battles for side in battle.sides if side.forces]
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
        f"fleet:{seat or name}",
        draw.rect(left, box.y + 6, box.width - 2 * GAP, HEADING - 10, draw.PANEL),
        draw.text(
            left + 4,
            box.y + 26,
            f"{draw.symbol(seat)} {draw.clipped(name, 34)}",
            18,
            colour,
            font_weight="bold",
        ),
        draw.text(left + 4, box.y + 45, figures, 12, draw.DIM),
    )
    for n, ship in enumerate(ships):
        x, y = left + n % 2 * (TILE_WIDTH + GAP), box.y + HEADING + n // 2 * (TILE_HEIGHT + GAP)
        yield draw.thing(
            f"ship:{seat or name}:{ship.id}", *_tile(ship, x, y, colour, ""), title=_modules(ship)
        )


def _modules(ship: Ship) -> str:
    fitted = Counter(map(spoken, (*ship.weapons, *ship.defences)))
    named = [name if number == 1 else f"{number} {name}" for name, number in fitted.items()]
    return ", ".join([*named, *(f"{wing.craft} {wing.kind}s" for wing in ship.wings)])


def _tile(ship: Ship, x: float, y: float, colour: str, note: str) -> list[Svg]:
    size, middle = 8 + min(12, ship.hull.hp / 5), (x + 24, y + 28)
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
        draw.text(x + 50, y + 19, ship.label, 13, font_weight="bold"),
        draw.text(x + 50, y + 34, draw.clipped(_modules(ship), 25), 10.5, draw.DIM),
        draw.text(x + 50, y + 48, f"{ship.hp}/{ship.hull.hp} HP{note}", 10.5, draw.DIM),
        draw.gauge(
            x + 8,
            y + 56,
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
    frame = draw.rect(0, top, width, y - top, "#1c1522", rx=10, stroke=draw.ALARM, stroke_width=1.5)
    title = draw.centred(
        width / 2, top + 22, f"Battle, round {battle.round}", 20, draw.ALARM, font_weight="bold"
    )
    return [frame, title, *parts], y + 3 * GAP


def _line(
    view: View, side: SideView, to_act: bool, top: float, width: float
) -> tuple[list[Svg], float]:
    seat = side.party if isinstance(side.party, int) else None
    sheet, colour = view.nation(seat).sheet if seat else None, draw.colour(seat)
    units, missiles = (side.forces.units, len(side.forces.missiles)) if side.forces else ((), 0)
    facts = [
        f"{draw.symbol(seat)} {draw.clipped(sheet.name if sheet else str(side.party), 30)}",
        side.role,
        *[f"missiles in flight: {missiles}"] * bool(missiles),
        *["to act"] * to_act,
    ]
    across = int((width - GAP) // (TILE_WIDTH + GAP))
    parts = [draw.centred(width / 2, top + 12, " · ".join(facts), 15, colour)]
    for n, unit in enumerate(units):
        in_row = min(across, len(units) - n // across * across)
        x = (width - in_row * (TILE_WIDTH + GAP) + GAP) / 2 + n % across * (TILE_WIDTH + GAP)
        y = top + 30 + n // across * (TILE_HEIGHT + GAP)
        parts.append(draw.thing(
            f"unit:{side.party}:{unit.ship.id}",
            *_tile(unit.ship, x, y, colour, _note(unit)),
            title=(
                f"{unit.stats.offense}/{unit.stats.defense}/{unit.stats.mobility}: "
                f"{_modules(unit.ship)}"
            ),
            opacity=None if unit.status == "engaged" else 0.35,
        ))  # fmt: skip
    return parts, top + 44 + ceil(len(units) / across) * (TILE_HEIGHT + GAP)


def _note(unit: Unit) -> str:
    if unit.status != "engaged":
        return f" · {unit.status}"
    notes = [
        *[f"sh {unit.shield}"] * bool(unit.shield),
        *["formed"] * unit.in_formation,
        *["flank"] * bool(unit.flanking),
    ]
    return "".join(f" · {note}" for note in notes)
