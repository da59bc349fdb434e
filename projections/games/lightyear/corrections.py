"""The referee's corrections, in words and as forms."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from msgspec.structs import asdict

from domain.campaign.text import counted, listed
from domain.campaign.types import MAX_TEXT
from domain.games.lightyear import corrections as fix
from domain.games.lightyear import tables
from domain.games.lightyear.board import row
from domain.games.lightyear.guards import in_words
from domain.games.lightyear.state import Goods, ShipType
from domain.games.lightyear.tables import (
    FACILITY_NAMES,
    TECHNOLOGY_NAMES,
    TERRAIN_NAMES,
    ship_name,
)
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Description, Offer
from projections.games.lightyear.picture import planet_key, ship_key
from projections.games.lightyear.view import View
from projections.narrative.phrases import Names

_WHO_IS_TOLD = "Everyone is told that you made a correction. Fog hides its details as usual."


def in_a_sentence(correction: fix.Correction, who: Names) -> str:
    match correction:
        case fix.SetCell():
            terrain = TERRAIN_NAMES[correction.terrain] if correction.terrain else "unexplored"
            return f"The cell at {correction.cell} is now: {terrain}."
        case fix.SetPlanet():
            owner = f"{who.of(correction.owner)}" if correction.owner else "unpopulated"
            has = [f"a {FACILITY_NAMES[each]}" for each in correction.facilities]
            holdings = listed([*has, _goods(correction.goods)])
            return f"Planet {correction.planet} is {owner}, with {holdings}."
        case fix.SetShip():
            levels = asdict(correction.levels).items()
            fitted = listed([f"{_technology(name)} {level}" for name, level in levels if level])
            return (
                f"{who.of(correction.seat)} {ship_name(correction.ship)} is at {correction.cell}, "
                f"with {counted(correction.hull, 'hull point')}, {fitted}. "
                f"It carries {_goods(correction.goods)}{', and colonists' * correction.colonists}."
            )
        case fix.RemoveShip():
            return f"{who.of(correction.seat)} {ship_name(correction.ship)} is taken off the map."
        case fix.SetTechnology():
            name = TECHNOLOGY_NAMES[correction.technology]
            return f"{who(correction.seat)} has {name} {correction.level}."
        case fix.SetPoints():
            return f"{who(correction.seat)} has {counted(correction.points, 'military point')}."
        case fix.SetTurn():
            return f"It is {who.of(correction.seat)} turn, in round {correction.round}."
        case _:
            assert_never(correction)


def _technology(name: str) -> str:
    return next(title for each, title in TECHNOLOGY_NAMES.items() if each == name)


def _goods(stock: fix.Stock) -> str:
    return in_words(Goods(stock.ore, stock.crystal)) or "no goods"


def describe_correction(action: fix.Correct, who: Names) -> Description:
    effect = f"{in_a_sentence(action.correction, who)} {_WHO_IS_TOLD}"
    return Description("Make a correction", effect, "the-referee")


def _offer(
    name: str,
    subject: str,
    label: str,
    example: fix.Correction,
    fields: Mapping[str, Schema],
    thing: str | None = None,
) -> Offer:
    shape = forms.form(label, example, fields)
    del shape["$schema"]
    return Offer(
        f"correct:{name}",
        subject,
        fix.Correct(example, "To put the record right."),
        thing,
        {"correction": shape, "reason": forms.words("Reason", MAX_TEXT)},
        label,
        _WHO_IS_TOLD,
    )


def _cell(seen: View) -> Schema:
    rows, columns = seen.settings.rows, seen.settings.columns
    q = forms.whole_number("q", -((rows - 1) // 2), columns - 1, "The first number in a cell.")
    return forms.group("Cell", {"q": q, "r": forms.whole_number("r", 0, rows - 1, "The row.")})


def _stock(title: str) -> Schema:
    amounts = {name: forms.whole_number(name.title(), 0, 1_000_000) for name in ("ore", "crystal")}
    return forms.group(title, amounts)


def _ship_fields(seen: View, kind: ShipType) -> dict[str, Schema]:
    levels = {
        name: forms.whole_number(_technology(name), int(name == "warp"), 100)
        if name in tables.fittings(kind)
        else forms.fixed(_technology(name), 0)
        for name in fix.Fittings.__struct_fields__
    }
    design = tables.DESIGNS[kind]
    return (
        {
            "cell": _cell(seen),
            "hull": forms.whole_number("Hull points", 1, design.weight.max_hull),
            "levels": forms.group("Fitted", levels),
            "goods": _stock("In its hold"),
        }
        | ({"shields": forms.whole_number("Shield charges", 0, 1000)} if design.shields else {})
        | ({"colonists": forms.flag("Colonists aboard")} if kind == "colony_ship" else {})
    )


def corrections(seen: View, who: Names) -> Iterator[Offer]:
    factions = [each for each in seen.factions if not each.out]
    seats = [Choice(each.seat, who(each.seat)) for each in factions]
    first, player = factions[0], forms.choice("Player", seats)
    taken = {each.cell for each in seen.ships} | {each.cell for each in seen.planets}
    cells = (cell for r in range(seen.settings.rows) for cell in row(seen.settings, r))
    free = next((cell for cell in cells if cell not in taken), seen.planets[0].cell)
    terrains = [Choice(name, title.capitalize()) for name, title in TERRAIN_NAMES.items()]
    terrain = forms.choice("It is", [*terrains, Choice(None, "Unexplored")])
    fields = {"cell": _cell(seen), "terrain": terrain}
    yield _offer("cell", "The map", "Change a cell", fix.SetCell(free, "empty"), fields)
    fields = {"seat": player, "round": forms.whole_number("Round", 1, 100_000)}
    yield _offer(
        "turn", "The map", "Set whose turn it is", fix.SetTurn(first.seat, seen.round), fields
    )

    technologies = [Choice(each, TECHNOLOGY_NAMES[each]) for each in TECHNOLOGY_NAMES]
    fields = {
        "seat": player,
        "technology": forms.choice("Technology", technologies),
        "level": forms.whole_number("Level", 1, 100),
    }
    example: fix.Correction = fix.SetTechnology(first.seat, "command", 2)
    yield _offer("technology", "Factions", "Set a technology", example, fields)
    fields = {"seat": player, "points": forms.whole_number("Military points", 0, 1_000_000)}
    example = fix.SetPoints(first.seat, first.military_points or 0)
    yield _offer("points", "Factions", "Set military points", example, fields)
    yield from _planets(seen, seats)
    yield from _ships(seen, player, who)


def _planets(seen: View, seats: list[Choice]) -> Iterator[Offer]:
    facility = forms.choice("Facility", [Choice(*each) for each in FACILITY_NAMES.items()])
    fields = {
        "owner": forms.choice("Owner", [*seats, Choice(None, "Nobody")]),
        "facilities": forms.many("Facilities", facility, len(FACILITY_NAMES), distinct=True),
        "goods": _stock("Its stock"),
    }
    for planet in seen.planets:
        facilities = planet.facilities if planet.owner else ()
        example = fix.SetPlanet(
            planet.id, planet.owner, facilities, fix.Stock(**asdict(planet.goods))
        )
        key = planet_key(planet.id)
        yield _offer(
            key, "Planets and their stocks", f"Correct {planet.label}", example, fields, key
        )


def _ships(seen: View, player: Schema, who: Names) -> Iterator[Offer]:
    taken = {each.cell for each in seen.ships}
    free = next((cell for cell in seen.map.empty if cell not in taken), seen.planets[0].cell)
    owner = next(each.seat for each in seen.factions if not each.out)
    for kind, design in tables.DESIGNS.items():
        numbers = (
            int(each.id.removeprefix(design.token)) for each in seen.ships if each.kind == kind
        )
        new = f"{design.token}{max(numbers, default=0) + 1}"
        token = forms.words("Its token", 6, "A token that the player has already is rewritten.")
        fields = {"seat": player, "ship": token} | _ship_fields(seen, kind)
        example = fix.SetShip(owner, new, free, tables.NEW_HULL)
        yield _offer(kind, "New ships", f"Add {tables.a_ship(kind)}", example, fields)
    for ship in seen.ships:
        if sheet := ship.sheet:
            key, name = ship_key(ship.seat, ship.id), ship_name(ship.id)
            subject = f"{who.of(ship.seat)} ships"
            example = fix.SetShip(
                ship.seat,
                ship.id,
                ship.cell,
                sheet.hull,
                fix.Fittings(**asdict(sheet.levels)),
                fix.Stock(**asdict(sheet.goods)),
                sheet.shields,
                sheet.colonists,
            )
            yield _offer(
                key, subject, f"Correct {name}", example, _ship_fields(seen, ship.kind), key
            )
            removal = fix.RemoveShip(ship.seat, ship.id)
            yield _offer(f"remove:{key}", subject, f"Remove {name}", removal, {}, key)
