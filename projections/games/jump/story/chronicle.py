"""What the viewer knows in the middle of a record, where neither of its two views is right."""

from collections.abc import Iterable, Iterator
from typing import Final, cast
from weakref import WeakKeyDictionary, proxy

from msgspec import Struct

from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.evolve import evolve
from domain.games.jump.names import system_label
from domain.games.jump.state import Galaxy, Hull
from projections.games.jump import known, notices, words
from projections.games.jump.picture import exit_key, system_key
from projections.games.jump.story.fights import Fights
from projections.games.jump.view import View
from projections.narrative.scene import Line, Scene

_IN_THE_BOOKS: Final = (
    TurnStarted,
    ev.EmpirePlaced,
    ev.Jumped,
    ev.Commissioned,
    ev.Decommissioned,
    ev.PolicyChanged,
    ev.Surveyed,
)


class Chronicle:
    """`galaxy` has the empires whose books the viewer sees, just before the event being told."""

    def __init__(self, scene: Scene[View]) -> None:
        before = scene.before
        self.scene, self.settings, self.cards = scene, before.settings, known.cards(scene.after)
        empires = {books.seat: known.as_empire(books) for books in before.books}
        self.galaxy = Galaxy(before.settings, turn=before.turn, empires=empires)
        self.fights = Fights(before.battles)
        self.is_correction = any(isinstance(each, ev.Corrected) for each in scene.events)
        self.is_gift = any(isinstance(each, ev.GiftClosed) for each in scene.events)
        self._followed = 0
        self._heading: object = None

    def catch_up(self) -> None:
        for event in self.scene.events[self._followed : self.scene.index]:
            self.fights.follow(event, self.galaxy)
            self._follow(event)
        self._followed = self.scene.index

    def _follow(self, event: Struct) -> None:
        if isinstance(event, notices.NotebookUpdated):
            (seat,) = self.galaxy.empires
            event = ev.Surveyed(tuple(ev.NotebookEntry(seat, page) for page in event.pages))
        if isinstance(event, _IN_THE_BOOKS) or (
            isinstance(event, ev.ShipsDestroyed) and event.seat
        ):
            self.galaxy = evolve(self.galaxy, event)

    def system(self, number: int) -> str:
        """Its name, tied to its card in the picture."""
        if number not in self.cards:
            return system_label(number, None)
        return self.scene.thing(system_key(number), words.place(self.cards[number]))

    def jump_point(self, system: int, number: int) -> str:
        return self.scene.thing(exit_key(system, number), f"jump point {number}")

    def hulls(self, seat: Seat, numbers: Iterable[int]) -> list[Hull]:
        return [self.galaxy.empires[seat].ships[number].hull for number in numbers]

    def enter(self, part: object) -> bool:
        """Whether this part of the turn needs its heading."""
        is_new, self._heading = part != self._heading, part
        return is_new

    def stage(self, title: str, chapter: str) -> Iterator[Line]:
        if self.enter(title):
            yield Line(title, chapter, heading=True)


_CHRONICLES: Final[WeakKeyDictionary[Scene[View], Chronicle]] = WeakKeyDictionary()


def chronicle_of(scene: Scene[View]) -> Chronicle:
    if scene not in _CHRONICLES:
        # A value that held its own key would never be dropped.
        _CHRONICLES[scene] = Chronicle(cast(Scene[View], proxy(scene)))
    found = _CHRONICLES[scene]
    found.catch_up()
    return found
