"""The fields of each form, narrowed to the position."""

from collections.abc import Iterator, Sequence
from typing import Final

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.power import actions as act
from domain.games.power.activation import needed_to_hit
from domain.games.power.energy import ability, components, performance, plus
from domain.games.power.measures import extent, half, length, place
from domain.games.power.settings import Settings
from domain.games.power.shifting import shifted
from domain.games.power.state import Ship
from domain.games.power.zones import table
from domain.geometry.measured import INCH, Area, Point
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.power import phrases
from projections.games.power.picture import ship_key
from projections.games.power.view import CommanderView, View
from projections.narrative.phrases import Names, capital

COMPASS: Final = {
    "Up": Point(0, -1),
    "Up and right": Point(1, -1),
    "Right": Point(1, 0),
    "Down and right": Point(1, 1),
    "Down": Point(0, 1),
    "Down and left": Point(-1, 1),
    "Left": Point(-1, 0),
    "Up and left": Point(-1, -1),
}


def _place(title: str, area: Area, about: str) -> Schema:
    unit = "edge, in hundredths of an inch"
    across = forms.whole_number("Across", area.near.x, area.far.x, f"From the left {unit}.")
    down = forms.whole_number("Down", area.near.y, area.far.y, f"From the top {unit}.")
    return forms.group(title, {"x": across, "y": down}, about)


def _facings(settings: Settings) -> Iterator[Schema]:
    side = settings.table_size * INCH
    yield forms.choice("A way on the map", (Choice(way, name) for name, way in COMPASS.items()))
    yield forms.group(
        "Any direction",
        {
            "x": forms.whole_number("Rightward", -side, side),
            "y": forms.whole_number("Downward", -side, side),
        },
        "Only the proportion of the two matters.",
    )


def _energy(title: str, settings: Settings, most: act.Energy, about: str) -> Schema:
    fields: dict[str, Schema] = {
        each: forms.whole_number(capital(each), 0, most[each], phrases.what_it_buys(settings, each))
        if each in phrases.fitted(*settings.kinds)
        else forms.fixed(capital(each), 0, "Ships have none in this campaign.")
        for each in phrases.COMPONENTS
    }
    return forms.group(title, fields, about)


def deployment(settings: Settings, own: CommanderView) -> dict[str, Schema]:
    generators = settings.fleet_of(own.seat)
    most = act.Energy(**dict.fromkeys(phrases.COMPONENTS, max(caps(settings, own.seat))))
    apart = f"at least {length(settings.spacing * INCH)} from your other ships"
    ship = {
        "at": _place("Place", own.zone, f"In your zone, {extent(own.zone)}, and {apart}."),
        "facing": forms.either("Facing", _facings(settings), "It can turn freely before it fires."),
        "energy": _energy("Energy", settings, most, shares(settings, own.seat)),
    }
    count = len(generators)
    return {
        "ships": forms.many(
            "Ships", forms.group("Ship", ship), count, "In order, from Ship 1.", least=count
        )
    }


def caps(settings: Settings, seat: Seat) -> tuple[int, ...]:
    sizes = enumerate(settings.fleet_of(seat), start=1)
    return tuple(settings.figures(seat, number).cap(size) for number, size in sizes)


def shares(settings: Settings, seat: Seat) -> str:
    ships = list(zip(settings.fleet_of(seat), caps(settings, seat), strict=True))
    if len(set(ships)) == 1:
        size, cap = ships[0]
        return f"Share out each ship's {size} points, with at most {cap} in one component."
    sizes = listed([f"{size} for Ship {n} ({cap})" for n, (size, cap) in enumerate(ships, start=1)])
    return f"Share out each ship's points. The most for one component is in brackets: {sizes}."


def activation(seen: View, ship: Ship, enemies: Sequence[Ship], who: Names) -> dict[str, Schema]:
    settings = seen.settings
    after = {each: shifted(ship, each) for each in (None, *seen.shifts(ship))}
    figures, speed = ship.figures(settings), ability(settings, ship).speed
    room = figures.cap(ship.generator) - ship.energy.engine
    boost = min(seen.shifts_left(ship), room, ship.energy.total - ship.energy.engine)
    fastest = performance(figures, plus(ship.energy, "engine", boost)).speed
    edge, at = table(settings).far, ship.at
    reach = Area(
        Point(max(at.x - fastest, 0), max(at.y - fastest, 0)),
        Point(min(at.x + fastest, edge.x), min(at.y + fastest, edge.y)),
    )
    boosted = f", or {length(fastest)} after a shift to the engine" if fastest > speed else ""
    furthest = fastest + figures.long_range * INCH
    targets = [
        _target(settings, ship, each, who) for each in enemies if at.within(each.at, furthest)
    ]
    return {
        "shift": forms.choice(
            "Shift a point",
            (
                Choice(
                    shift,
                    f"{capital(shift.source)} to {shift.target}" if shift else "No shift",
                    f"It {phrases.abilities(figures, energy)}.",
                )
                for shift, energy in after.items()
            ),
            "" if seen.shifts_left(ship) else "It cannot shift any more in this turn.",
        ),
        "to": forms.either(
            "Move",
            [forms.fixed("Stay", None), _place("To a place", reach, f"It is now {place(at)}.")],
            f"Up to {length(speed)} in a straight line{boosted}.",
        ),
        "facing": forms.either(
            "Facing",
            [forms.fixed("As it is", None), *_facings(settings)],
            f"Turning is free. It fires up to {half(figures.arc)} degrees to either side.",
        ),
        "target": forms.choice(
            "Target",
            [Choice(None, "Hold fire"), *targets],
            "The figures are from where it is now, before any shift or move."
            if targets
            else "No enemy can be brought into range in this turn.",
        ),
        "shifts": _more_shifts(seen),
    }


def _more_shifts(seen: View) -> Schema:
    settings, able = seen.settings, [s for s in seen.fleet(seen.you) if seen.shifts_left(s)]
    parts = [Choice(each, capital(each)) for each in components(*settings.kinds)]
    ships = [Choice(each.number, f"Ship {each.number}") for each in able]
    shift = {
        "ship": forms.choice("Ship", ships),
        "from": forms.choice("From", parts),
        "to": forms.choice("To", parts),
    }
    is_early = settings.shift_at == "turn_start"
    return forms.many(
        "More shifts",
        forms.group("Shift", shift) if able else None,
        sum(map(seen.shifts_left, able)),
        "Each moves one point." + " No ship can shift after the turn's first volley." * is_early,
    )


def _target(settings: Settings, ship: Ship, enemy: Ship, who: Names) -> Choice:
    needed = needed_to_hit(settings, ship, enemy)
    return Choice(
        act.Target(enemy.seat, enemy.number),
        phrases.ship_name(enemy, who),
        f"At {phrases.range_of(ship.figures(settings), ship.at.distance(enemy.at))}"
        f"{f', hit on {phrases.at_least(settings, needed)}' if needed else ''}. "
        f"It has {counted(enemy.energy.total, 'point')}.",
        ship_key(enemy.seat, enemy.number),
    )


def loss(settings: Settings, ship: Ship, points: int) -> dict[str, Schema]:
    most = act.Energy(**{each: min(points, ship.energy[each]) for each in phrases.COMPONENTS})
    return {"points": _energy("Points to lose", settings, most, f"They must add up to {points}.")}


def standing_order(settings: Settings) -> dict[str, Schema]:
    fitted = phrases.fitted(*settings.kinds)
    choices = (Choice(each, capital(each), phrases.what_it_buys(settings, each)) for each in fitted)
    return {
        "first": forms.many(
            "Lose first",
            forms.choice("Component", choices),
            len(fitted),
            "These are emptied in order. After them, each point comes from the fullest component.",
            distinct=True,
        ),
        "always": forms.flag(
            "Never ask me", "Follow the order at once, so that nobody waits for your answer."
        ),
    }
