"""The board in the middle of a record, where neither the view before nor the one after is right."""

from weakref import WeakKeyDictionary

from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector.evolve import evolve
from domain.games.vector.state import Engagement, Ship
from projections.games.vector import wording
from projections.games.vector.view import View, board
from projections.narrative.scene import Scene

_BOARDS: WeakKeyDictionary[Scene[View], list[Engagement]] = WeakKeyDictionary()


def board_now(scene: Scene[View]) -> Engagement:
    """Just before the event that is being told."""
    if scene not in _BOARDS:
        _BOARDS[scene] = [board(scene.before)]
    boards = _BOARDS[scene]
    for event in scene.events[len(boards) - 1 : scene.index]:
        boards.append(evolve(boards[-1], event) if isinstance(event, ev.Event) else boards[-1])
    return boards[scene.index]


def pointed(scene: Scene[View], ship: Ship) -> str:
    """Such as `Ada's Medium 1`, tied to the ship in the picture."""
    return f"{scene.of(ship.seat)} {scene.thing(wording.key(ship), wording.name(ship))}"


def ship_now(scene: Scene[View], seat: Seat, number: int) -> tuple[Ship, str]:
    ship = board_now(scene).ships[seat, number]
    return ship, pointed(scene, ship)
