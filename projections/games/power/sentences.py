"""Events in the players' words."""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.power import events as ev
from domain.games.power.measures import length, place
from domain.games.power.state import Ship
from domain.games.power.tables import DEFLECTION, FIRST_PLAYER, SHOOTING
from projections.games.power import phrases
from projections.games.power.phrases import at_least, points
from projections.games.power.picture import ship_key
from projections.games.power.view import View
from projections.narrative.scene import Line, Scene, Told

OUTCOMES = (ev.VolleyFired, ev.EnergyLost, ev.Eliminated)
CHAPTERS: Final[dict[type, str]] = {
    ev.TableSet: "set-up",
    ev.DeploymentSealed: "set-up",
    ev.Deployed: "set-up",
    ev.Activated: "a-turn",
    ev.Passed: "a-turn",
    ev.VolleyFired: "shooting",
    ev.LossOwed: "losing-points",
    ev.EnergyLost: "losing-points",
    ev.StandingOrderSet: "losing-points",
    ev.Eliminated: "winning",
    GameEnded: "winning",
}


def tell(event: Struct, scene: Scene[View]) -> Told:
    match event:
        case ev.TableSet():
            (face,), first = scene.use_last(FIRST_PLAYER), scene(event.order[0])
            return (
                f"A d{len(event.order)}, with a face for each seat, shows {face}: {first} goes "
                f"first. The order of play is {', then '.join(map(scene, event.order))}."
            )
        case ev.DeploymentSealed():
            ships = counted(len(event.ships), "ship")
            return Line(f"{scene(event.seat)} seals a deployment of {ships}.", minor=True)
        case ev.Deployed():
            return _deployed(event, scene)
        case ev.Activated():
            return Line(_activated(event, scene), minor=True)
        case ev.VolleyFired():
            return _volley(event, scene)
        case ev.LossOwed(loss):
            ship = scene.thing(ship_key(loss.seat, loss.ship), f"Ship {loss.ship}")
            owed = counted(loss.points, "point")
            return Line(f"{scene(loss.seat)} must choose {owed} for {ship} to lose.", minor=True)
        case ev.EnergyLost():
            return _energy_lost(event, scene)
        case ev.StandingOrderSet():
            when = "without asking" if event.order.always else "after a pass"
            order = f"points are lost {phrases.order_of_loss(event.order)}, {when}"
            return Line(f"{scene(event.seat)} sets a standing order: {order}.", minor=True)
        case ev.Passed():
            return Line(f"{scene(event.seat)} ends the turn.", minor=True)
        case ev.Eliminated(resigned=True):
            return f"{scene(event.seat)} gives up, and their ships leave the table."
        case ev.Eliminated():
            return f"{scene(event.seat)} has no ships left, and is out."
    return None


def _named(scene: Scene[View], seat: Seat, number: int) -> str:
    return scene.thing(ship_key(seat, number), f"{scene.of(seat)} Ship {number}")


def _before(scene: Scene[View], seat: Seat, number: int) -> Ship:
    """A record holds one activation at most, so the view before it is the view before that."""
    ship = scene.before.ship(seat, number)
    assert ship
    return ship


def _deployed(event: ev.Deployed, scene: Scene[View]) -> Iterator[str | Line]:
    yield f"The deployments are shown: {len(event.ships)} ships are on the table."
    for seat, fleet in groupby(event.ships, key=lambda ship: ship.seat):
        ships = (
            f"{scene.thing(ship_key(seat, each.number), f'Ship {each.number}')} "
            f"({points(each.energy)})"
            for each in fleet
        )
        yield Line(f"{scene(seat)} deploys {listed(list(ships))}.", minor=True)


def _activated(event: ev.Activated, scene: Scene[View]) -> str:
    before, deeds = _before(scene, event.seat, event.ship), []
    if event.energy != before.energy:
        deeds.append(f"shifts {phrases.change(before.energy, event.energy)}")
    if event.at != before.at:
        deeds.append(f"moves {length(before.at.distance(event.at))}, to {place(event.at)}")
    else:
        deeds.append("stays where it is")
    ahead = [
        f"{_named(scene, event.seat, each.ship)} shifts {phrases.change(was, each.energy)}."
        for each in event.others or ()
        if (was := _before(scene, event.seat, each.ship).energy) != each.energy
    ]
    return " ".join([*ahead, f"{_named(scene, event.seat, event.ship)} {listed(deeds)}."])


def _faces(faces: tuple[int, ...]) -> str:
    return listed([str(face) for face in faces])


def _volley(event: ev.VolleyFired, scene: Scene[View]) -> Iterator[str | Line]:
    settings, target = scene.before.settings, _before(scene, event.target_seat, event.target)
    (activated,) = (each for each in scene.earlier if isinstance(each, ev.Activated))
    ship = replace(_before(scene, event.seat, event.ship), energy=activated.energy, at=activated.at)

    def name(each: Ship) -> str:
        return _named(scene, each.seat, each.number)

    yield Line(f"{name(ship)} fires at {name(target)}", heading=True)

    faces = scene.use_last(SHOOTING)
    shots, hits = counted(len(faces), "shot"), counted(event.hits, "hit")
    yield Line(
        f"{name(ship)} fires {shots} at {phrases.range_of(ship.figures(settings), event.range)}, "
        "needs "
        f"{phrases.roll_to_hit(settings, ship, target)}, and rolls {_faces(faces)}: {hits}.",
        minor=True,
    )
    if faces := scene.use_last(DEFLECTION):
        tried = hits if len(faces) == event.hits else f"{len(faces)} of the {hits} (its limit)"
        yield Line(
            f"{name(target)} tries to deflect {tried}, "
            f"needs {at_least(settings, settings.deflect_on)}, "
            f"and rolls {_faces(faces)}: {event.deflected} deflected.",
            minor=True,
        )
    elif event.hits:
        yield Line(f"{name(target)} has no shields to deflect with.", minor=True)

    through, left = (event.hits - event.deflected) * settings.damage, target.energy.total
    tally = f"{shots} needing {at_least(settings, event.needed)}, {hits}"
    tally += f", {event.deflected} deflected" if event.hits else ""
    tally += f", and it had only {counted(left, 'point')} left" if through > left else ""
    yield f"{name(ship)} does {min(through, left) or 'no'} damage to {name(target)}: {tally}."


def _energy_lost(event: ev.EnergyLost, scene: Scene[View]) -> str:
    ship, lost = _named(scene, event.seat, event.ship), points(event.lost)
    if not event.energy.total:
        return f"{ship} loses {lost}, the last of its energy, and is destroyed."
    return (
        f"{ship} loses {lost}. With {counted(event.energy.total, 'point')} left, it "
        f"{phrases.abilities(scene.before.settings.figures(event.seat, event.ship), event.energy)}."
    )
