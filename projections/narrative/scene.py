"""What a game has to hand when it puts one record into words."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from projections.narrative.phrases import Names

ViewT = TypeVar("ViewT")


class Thing(Struct, frozen=True):
    """Something in the picture that a sentence mentions."""

    key: str
    """Its `data-key` in the picture."""
    label: str
    """What the sentence calls it."""


class Line(NamedTuple):
    """A sentence with more to it than its words. A catch-up leaves out those that are `minor`."""

    text: str
    chapter: str | None = None
    minor: bool = False
    heading: bool = False


Told: TypeAlias = str | Line | Iterable[str | Line] | None
"""Use a generator for several sentences, so that each gets its own things and rolls."""


class Scene(Names, Generic[ViewT]):
    """What a viewer knows of one record. It is also the `Names`.

    What `thing` and `use` are given goes with the next sentence.
    """

    action: Struct | None
    """What the record was made for, unless the viewer may not know."""

    def __init__(
        self,
        who: Names,
        events: Sequence[Struct],
        action: Struct | None,
        before: Callable[[], ViewT],
        after: Callable[[], ViewT],
    ) -> None:
        super().__init__(who._players)
        self.events, self.action = events, action
        self.index = 0
        """The place in `events` of the one that is being told."""
        self._before, self._after = before, after
        self._untold: list[DiceRolled] = []
        self._things: dict[str, Thing] = {}
        self._rolls: list[DiceRolled] = []

    @cached_property
    def before(self) -> ViewT:
        """The view before the whole record."""
        return self._before()

    @cached_property
    def after(self) -> ViewT:
        """The view after it."""
        return self._after()

    @property
    def earlier(self) -> Sequence[Struct]:
        """The record's notices before the one that is being told."""
        return self.events[: self.index]

    @property
    def later(self) -> Sequence[Struct]:
        """Those after it."""
        return self.events[self.index + 1 :]

    def thing(self, key: str, label: str) -> str:
        """The sentence mentions this thing of the picture. Returns the label."""
        self._things.setdefault(key, Thing(key, label))
        return label

    def rolls(self, purpose: str | None = None, subject: str | None = None) -> list[DiceRolled]:
        """Those up to this event that no sentence has used, oldest first."""
        return [
            roll
            for roll in self._untold
            if purpose in (None, roll.purpose) and subject in (None, roll.subject)
        ]

    def use(self, *rolls: DiceRolled) -> tuple[int, ...]:
        """The sentence explains these rolls. Returns their faces."""
        self._rolls += rolls
        self._untold = [each for each in self._untold if not any(each is roll for roll in rolls)]
        return tuple(face for roll in rolls for face in roll.faces)

    def use_last(self, purpose: str, subject: str | None = None) -> tuple[int, ...]:
        """The faces of the latest such roll. There are none if the viewer did not see it."""
        return self.use(*self.rolls(purpose, subject)[-1:])

    def move_to(self, index: int) -> None:
        self.index, self._things = index, {}
        if isinstance(event := self.events[index], DiceRolled):
            self._untold.append(event)

    def end_sentence(self) -> tuple[tuple[Thing, ...], list[DiceRolled]]:
        things, rolls = tuple(self._things.values()), self._rolls
        self._things, self._rolls = {}, []
        return things, rolls
