"""Following a battle from a viewer's notices, which give a rival's ships only by class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from domain.campaign.battles.types import BattleReturned
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.actions import SideResult
from domain.games.jump.battles import can_leave
from domain.games.jump.state import Appeal, Galaxy, Hull, Presence
from domain.games.jump.tables import UPKEEP
from projections.games.jump.notices import BattleSeen, LossesSeen
from projections.games.jump.view import BattleView, SideView


@dataclass
class Side:
    """`began` and `cornered` are empty if the viewer has only the `presence`."""

    seat: Seat | None
    presence: Presence
    began: list[Hull] = field(default_factory=list)
    cornered: list[int] = field(default_factory=list)
    lost: list[Hull] = field(default_factory=list)
    lost_by_class: list[Presence] = field(default_factory=list)
    said_lost: set[int] = field(default_factory=set)
    """By a report, or by the result of a linked battle."""

    @property
    def ships(self) -> list[Hull]:
        return [hull for hull in self.began if hull not in self.lost]

    @property
    def losses(self) -> Presence:
        totals = {name: sum(getattr(p, name) for p in self.lost_by_class) for name in UPKEEP}
        return Presence(self.seat, totals["capital"], totals["cruiser"], totals["destroyer"])

    @property
    def is_destroyed(self) -> bool:
        return self.losses == self.presence

    @property
    def as_seen(self) -> SideView:
        return SideView(self.seat, self.began, self.cornered, [])

    def which(self, lost: Presence) -> list[Hull]:
        """Those that were said to be lost, or else the cheapest, as the dice take them."""
        ships = sorted(self.ships, key=lambda h: (h.id not in self.said_lost, h.points, h.id))
        return [
            hull
            for name in UPKEEP
            for hull in [each for each in ships if each.category == name][: getattr(lost, name)]
        ]


@dataclass
class Fight:
    id: str
    system: int | None
    sides: dict[Seat | None, Side]
    rolls: list[DiceRolled] = field(default_factory=list)
    is_new: bool = False
    """It was joined in this record, and its sides have yet to be told."""
    ships_when: list[dict[Seat | None, list[Hull]]] = field(default_factory=list)
    """Each side's ships as each of the `rolls` was made."""

    def report(self, results: Sequence[SideResult]) -> None:
        for side in self.sides.values():
            side.said_lost = {n for each in results if each.seat == side.seat for n in each.lost}


def _known_side(seat: Seat | None, hulls: Sequence[Hull], cornered: Iterable[int]) -> Side:
    return Side(seat, Presence.of(seat, hulls), list(hulls), list(cornered))


def in_view(battle: BattleView) -> Fight:
    sides = {s.seat: _known_side(s.seat, s.ships, s.cornered) for s in battle.sides}
    fight = Fight(battle.id, battle.system, sides)
    fight.report(battle.report.results if battle.report else ())
    return fight


def _joined(event: ev.BattleJoined | BattleSeen, galaxy: Galaxy) -> Fight:
    def side(seat: Seat | None, hulls: Sequence[Hull]) -> Side:
        cornered = (h.id for h in hulls if not (seat and can_leave(galaxy, seat, h)))
        return _known_side(seat, hulls, cornered)

    if isinstance(event, ev.BattleJoined):
        sides = {force.seat: side(force.seat, force.ships) for force in event.forces}
        return Fight(event.battle, event.system, sides, is_new=True)
    sides = {each.seat: Side(each.seat, each) for each in event.sides}
    if event.system:
        (empire,) = galaxy.empires.values()
        here = [ship.hull for ship in empire.ships.values() if ship.system == event.system]
        sides[empire.seat] = side(empire.seat, here)
        if neutrals := empire.notebook[event.system].neutrals:
            sides[None] = side(None, neutrals.ships)
    return Fight(event.battle, event.system, sides, is_new=True)


class Fights(dict[str, Fight]):
    """Those that the viewer knows of in one record, by id."""

    def __init__(self, battles: Iterable[BattleView]) -> None:
        super().__init__((battle.id, in_view(battle)) for battle in battles)

    def at(self, system: int) -> Fight | None:
        return next((fight for fight in self.values() if fight.system == system), None)

    def of_roll(self, roll: DiceRolled) -> Fight:
        place = roll.subject.partition("/")[0]
        return next(fight for fight in self.values() if f"system:{fight.system}" == place)

    def follow(self, event: Struct, galaxy: Galaxy) -> None:
        match event:
            case ev.BattleJoined() | BattleSeen():
                self[event.battle] = _joined(event, galaxy)
            case DiceRolled(purpose="battle"):
                fight = self.of_roll(event)
                fight.rolls.append(event)
                fight.ships_when.append({seat: each.ships for seat, each in fight.sides.items()})
            case ev.ShipsDestroyed():
                side = self[event.battle].sides[event.seat]
                lost = [hull for hull in side.ships if hull.id in event.ships]
                side.lost += lost
                side.lost_by_class.append(Presence.of(side.seat, lost))
            case LossesSeen():
                side = self[event.battle].sides[event.lost.seat]
                side.lost += side.which(event.lost)
                side.lost_by_class.append(event.lost)
            case ev.BattleReported():
                self[event.battle].report(event.results)
            case ev.LeftToDice(appeal=Appeal(battle=str(name))):
                self[name] = self[event.battle]
            case ev.LeftToDice() if not (event.appeal or event.abstains):
                self[event.battle].report(())
            case BattleReturned():
                for side, fate in zip(self[event.battle].sides.values(), event.fates, strict=True):
                    side.said_lost = {h.id for n, h in enumerate(side.began, 1) if n in fate.lost}
                    side.said_lost.update(side.cornered if fate.standing == "conceded" else ())
            case ev.Eliminated():
                for fight in self.values():
                    fight.sides.pop(event.seat, None)
