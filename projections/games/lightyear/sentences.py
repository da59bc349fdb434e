"""Events in the players' words."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.state import Contact
from domain.games.lightyear.tables import FACILITY_NAMES, TECHNOLOGY_NAMES, ship_name
from domain.geometry.hexes import Hex
from projections.games.lightyear import lookups as find
from projections.games.lightyear import wording
from projections.games.lightyear.corrections import in_a_sentence
from projections.games.lightyear.entries import name_of, tell_posting
from projections.games.lightyear.notices import ContactsChanged
from projections.games.lightyear.picture import cell_key, planet_key, ship_key
from projections.games.lightyear.view import View
from projections.narrative.quoting import quoted
from projections.narrative.scene import Line, Scene, Told

_EVENTS_BY_CHAPTER: Final[dict[str, tuple[type, ...]]] = {
    "set-up": (ev.TableSet, ev.HomeChosen),
    "turns": (ev.Passed,),
    "moving": (ev.ShipMoved,),
    "exploring": (ev.Explored,),
    "mining": (ev.FieldDepleted,),
    "carrying-goods": (Posted,),
    "research": (ev.Researched,),
    "shipyards": (ev.ShipBuilt, ev.ShipRepaired, ev.ShipUpgraded),
    "colonies": (ev.FacilityBuilt, ev.ColonistsMoved, ev.PlanetColonized),
    "combat": (ev.ShieldsRegenerated, ev.ShipAttacked, ev.ShipDamaged, ev.ShipDestroyed),
    "bombardment": (ev.PlanetBombarded, ev.FacilityDestroyed, ev.PlanetDepopulated),
    "winning": (ev.MonumentBuilt, ev.PointsScored, ev.Eliminated, GameEnded),
    "the-referee": (ev.Corrected,),
    "who-knows-what": (ev.MoveBlocked, ContactsChanged),
}
OUTCOMES = (
    ev.ShipDestroyed,
    ev.PlanetColonized,
    ev.FacilityDestroyed,
    ev.PlanetDepopulated,
    ev.Eliminated,
)
CHAPTERS: Final = {kind: name for name, kinds in _EVENTS_BY_CHAPTER.items() for kind in kinds}
_CHAPTERS_BY_REASON: Final = {
    "setup": "set-up",
    "construction": "shipyards",
    "repair": "shipyards",
    "upgrade": "shipyards",
    "research": "research",
    "facility": "colonies",
    "monument": "winning",
    "wreck": "combat",
    "correction": "the-referee",
    "spent": "who-knows-what",
}


def tell(event: Struct, scene: Scene[View]) -> Told:
    match event:
        case Posted(reason="mining"):
            return _mining(event, scene)
        case Posted():
            text = tell_posting(event, scene.action, lambda account: _holder(scene, account))
            return Line(text, _CHAPTERS_BY_REASON.get(event.reason), minor=event.reason != "wreck")
        case ev.TableSet():
            (roll,) = scene.use_last("first player")
            return (
                f"A d{len(event.order)} for the first turn rolls {roll}: {scene(event.order[0])}. "
                f"The order of play is {', '.join(map(scene, event.order))}."
            )
        case ev.HomeChosen():
            home = f"{_planet(scene, event.planet)} at {_cell(scene, event.cell)}"
            return f"{scene(event.seat)} settles {home}, with the symbol {quoted(event.symbol)}."
        case ev.Passed():
            return Line(f"{scene(event.seat)} passes.", minor=True)
        case ev.ShipMoved():
            return _move(event, scene)
        case ev.MoveBlocked():
            ship = _ship(scene, event.seat, event.ship)
            return (
                f"{ship} is halted by a ship that it had not seen, at {_cell(scene, event.cell)}."
            )
        case ev.Explored():
            return _exploration(event, scene)
        case ev.FieldDepleted():
            field = f"The field at {_cell(scene, event.cell)}"
            return f"{field} is used up by a mining roll of {tables.DEPLETING_ROLL}."
        case ev.ShipBuilt():
            ship = scene.thing(ship_key(event.seat, event.ship), ship_name(event.ship))
            return f"{scene(event.seat)} launches {ship} at {_cell(scene, event.cell)}."
        case ev.ShipRepaired():
            ship = _ship(scene, event.seat, event.ship)
            return Line(f"{ship} now has {counted(event.hull, 'hull point')}.", minor=True)
        case ev.ShipUpgraded():
            return _upgrade(event, scene)
        case ev.ShieldsRegenerated():
            ship = _ship(scene, event.seat, event.ship)
            return Line(f"{ship} recharges its shields to {event.shields}.", minor=True)
        case ev.Researched():
            reached = f"{TECHNOLOGY_NAMES[event.technology]} {event.level}"
            return f"{scene(event.seat)} reaches {reached}."
        case ev.FacilityBuilt():
            return f"{_planet(scene, event.planet)} has a new {FACILITY_NAMES[event.facility]}."
        case ev.MonumentBuilt():
            planet = _planet(scene, event.planet)
            return f"{scene(event.seat)} raises the Victory Monument on {planet}."
        case ev.ColonistsMoved():
            ship = _ship(scene, event.seat, event.ship)
            return Line(f"Colonists {'board' if event.aboard else 'leave'} {ship}.", minor=True)
        case ev.PlanetColonized():
            return f"{scene(event.seat)} colonizes {_planet(scene, event.planet)}."
        case ev.ShipAttacked():
            return _attack(event, scene)
        case ev.ShipDamaged():
            return _damage(event, scene)
        case ev.ShipDestroyed():
            return f"{_ship(scene, event.seat, event.ship)} is destroyed."
        case ev.PlanetBombarded():
            return _bombardment(event, scene)
        case ev.FacilityDestroyed():
            return f"{_planet(scene, event.planet)} loses its {FACILITY_NAMES[event.facility]}."
        case ev.PlanetDepopulated():
            return f"{_planet(scene, event.planet)} is depopulated, and belongs to nobody."
        case ev.PointsScored():
            return _score(event, scene)
        case ev.Eliminated():
            cause = "resigns" if event.cause == "resigned" else "has lost the home planet"
            if event.stranded:
                cause = "has no ship, and no means ever to build one"
            return (
                f"{scene(event.seat)} {cause}, and is out. The faction's ships and facilities are "
                "removed, and its planets are unpopulated."
            )
        case ev.Corrected(correction, reason):
            if not correction:
                return "The referee makes a correction that you cannot see."
            change = in_a_sentence(correction, scene)
            return f"The referee makes a correction, saying {quoted(reason or '')}. {change}"
        case ContactsChanged():
            return (_contact(each, scene) for each in event.contacts if _is_news(each, scene))
    return None


def _ship(scene: Scene[View], seat: Seat, ship: str) -> str:
    return f"{scene.of(seat)} {scene.thing(ship_key(seat, ship), ship_name(ship))}"


def _planet(scene: Scene[View], number: int) -> str:
    return scene.thing(planet_key(number), f"Planet {number}")


def _cell(scene: Scene[View], cell: Hex) -> str:
    return scene.thing(cell_key(cell), str(cell))


def _holder(scene: Scene[View], account: str) -> str:
    match account.split(":"):
        case ["ship", seat, ship]:
            return _ship(scene, int(seat), ship)
        case ["planet", number]:
            return _planet(scene, int(number))
    return name_of(account, scene)


def _is_warship(ship: str) -> bool:
    kind = tables.kind_of(ship)
    return bool(kind and (tables.DESIGNS[kind].shields or tables.DESIGNS[kind].bombards))


def _move(event: ev.ShipMoved, scene: Scene[View]) -> Told:
    is_told = any(isinstance(each, ev.Explored) for each in scene.earlier)
    if not event.bounced and (is_told or event.origin == event.to):
        return None
    ship = _ship(scene, event.seat, event.ship)
    if event.bounced:
        text = f"{ship} bounces off the star to {_cell(scene, event.to)}."
        return Line(text, "exploring", minor=True)
    text = f"{ship} moves from {_cell(scene, event.origin)} to {_cell(scene, event.to)}."
    return Line(text, minor=not _is_warship(event.ship))


def _exploration(event: ev.Explored, scene: Scene[View]) -> Line:
    (roll,) = scene.use_last("exploration", cell_key(event.cell))
    move = next((each for each in scene.later if isinstance(each, ev.ShipMoved)), None)
    explorer = _ship(scene, move.seat, move.ship) if move else scene(event.seat)
    is_beside = find.is_beside_a_star(scene.before, event.cell)
    place = f"{_cell(scene, event.cell)}{' beside a star' if is_beside else ''}"
    lucky = [
        face for each in wording.finding_faces(beside_a_star=is_beside).values() for face in each
    ]
    needs = f"{min(lucky)} to {max(lucky)} for {'a planet' if is_beside else 'a find'}"
    found = _planet(scene, event.planet) if event.planet else wording.FINDS[event.terrain]
    text = f"{explorer} explores {place}, needs {needs}, rolls {roll}: {found}."
    return Line(text, minor=event.terrain == "empty")


def _mining(event: Posted, scene: Scene[View]) -> Line:
    """Whoever is told of it can read the miner's ledger."""
    _, seat, ship = event.target.split(":")
    (roll,) = scene.use_last("mining", f"seat:{seat}")
    miner, cap = _ship(scene, int(seat), ship), ""
    cell = Hex(*map(int, event.source.rpartition(":")[2].split(",")))
    if event.amount < roll and (sheet := find.sheet_of(scene.before, int(seat), ship)):
        room = sheet.ratings.hold - sheet.goods.total
        cap = f", capped by {wording.mining_cap(sheet.ratings.loading, room)}"
    goods = f"{event.amount} {wording.RESOURCE_NAMES[event.resource]}"
    text = f"{miner} mines at {_cell(scene, cell)}, rolls {roll}{cap or ', not capped'}: {goods}."
    return Line(text, "mining", minor=True)


def _upgrade(event: ev.ShipUpgraded, scene: Scene[View]) -> Line:
    ship, kind = _ship(scene, event.seat, event.ship), tables.kind_of(event.ship)
    gives = f", which gives {wording.rating(kind, event.technology, event.level)}" if kind else ""
    fitted = f"{TECHNOLOGY_NAMES[event.technology]} {event.level}"
    return Line(f"{ship} is fitted with {fitted}{gives}.", minor=True)


def _attack(event: ev.ShipAttacked, scene: Scene[View]) -> Iterator[Line | str]:
    yield Line(f"Battle: {scene(event.seat)} attacks {scene(event.target_seat)}", heading=True)
    (roll,) = scene.use_last("attack")
    ship = _ship(scene, event.seat, event.ship)
    fires = f"{ship} fires on {_ship(scene, event.target_seat, event.target)}, rolls {roll}"
    if event.damage is None:
        yield f"{fires}: that much damage, unless its secret damage limit is lower."
    elif event.damage < roll:
        yield f"{fires}, capped by its damage limit of {event.damage}: {event.damage} damage."
    else:
        yield f"{fires}, not capped: {event.damage} damage."


def _damage(event: ev.ShipDamaged, scene: Scene[View]) -> str:
    losses = {"shield charge": event.shields_lost, "hull point": event.hull_lost}
    lost = listed([counted(amount, what) for what, amount in losses.items() if amount])
    text = f"{_ship(scene, event.seat, event.ship)} loses {lost}"
    if sheet := find.sheet_of(scene.after, event.seat, event.ship):
        shields = [counted(sheet.shields, "shield charge")] if sheet.shields else []
        text += f", and has {listed([*shields, counted(sheet.hull, 'hull point')])} left"
    return f"{text}."


def _bombardment(event: ev.PlanetBombarded, scene: Scene[View]) -> Iterator[Line | str]:
    yield Line(f"Battle: {scene(event.seat)} bombards {_planet(scene, event.planet)}", heading=True)
    (roll,) = scene.use_last("bombardment")
    sheet = find.sheet_of(scene.before, event.seat, event.ship)
    needs = tables.bombardment_needs(sheet.levels.bombardment) if sheet else "a secret number"
    ship = _ship(scene, event.seat, event.ship)
    aim = scene.thing(planet_key(event.planet), wording.aim(event.facility))
    result = "a hit" if event.hit else "a miss"
    yield f"{ship} aims at {aim}, needs {needs}, rolls {roll}: {result}."


def _score(event: ev.PointsScored, scene: Scene[View]) -> str:
    text = f"{scene(event.seat)} scores {counted(event.points, 'military point')}"
    faction = find.faction_of(scene.after, event.seat)
    if faction and faction.military_points:
        is_on = scene.after.settings.military_victory
        text += f", and has {faction.military_points}"
        text += f" of the {scene.after.settings.points_to_win} that win" if is_on else " in all"
    return f"{text}."


def _is_news(contact: Contact, scene: Scene[View]) -> bool:
    """Not if the viewer has just watched the ship arrive."""
    return contact.last_seen_round is not None or not any(
        isinstance(each, ev.ShipMoved | ev.ShipBuilt)
        and (each.seat, each.ship) == (contact.seat, contact.ship)
        for each in scene.earlier
    )


def _contact(contact: Contact, scene: Scene[View]) -> Line:
    ship, cell = _ship(scene, contact.seat, contact.ship), _cell(scene, contact.cell)
    if contact.last_seen_round is None:
        return Line(f"{ship} is sighted at {cell}.")
    return Line(f"{ship} is out of sight, last seen at {cell}.", minor=True)
