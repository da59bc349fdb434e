"""For a game's own tests of its rules."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec import Struct

from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource
from domain.campaign.types import Mover, Viewer
from projections.game import AnyGame
from projections.narrative.story import passage
from projections.simulation.sandbox import Sandbox
from projections.views import game_view
from starledger.testing.corpus import actor_for


class Playtest:
    """A started campaign in memory, with a referee. Its players are called `Seat 1` and so on."""

    def __init__(
        self, game: AnyGame, *, seats: int = 2, seed: int = 1, settings: Mapping[str, Any] = {}
    ) -> None:
        """The same seed gives the same rolls."""
        self._table = Sandbox(game, seats=seats, seed=seed, settings=settings, refereed=True)

    @property
    def state(self) -> Any:
        """The whole position."""
        return self._table.campaign.position.game

    def act(self, mover: Mover, action: Struct) -> tuple[Struct, ...]:
        """Returns the action's events with its rolls, or raises its `Refusal`."""
        return tuple(self._table.act(actor_for(mover), action).record.events)

    def view(self, viewer: Viewer) -> Any:
        """The position as that viewer knows it."""
        return game_view(self._table.game, self._table.campaign, viewer)

    def told(self, viewer: Viewer) -> list[str]:
        """The sentences that the viewer reads of the last action."""
        return [each.text for each in passage(self._table.records[-1], viewer).sentences]


class LoadedSource:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self.faces = list(faces)

    def draw(self, die: int, number: int, subject: str, purpose: str, *_: int) -> tuple[int, ...]:
        faces, self.faces = self.faces[:number], self.faces[number:]
        assert len(faces) == number, f"No faces are left for {number}d{die} for {purpose}."
        assert all(1 <= face <= die for face in faces), f"A d{die} cannot show {faces}."
        return tuple(faces)


def loaded_dice(*faces: int) -> Dice:
    """Dice that show these faces in turn, for calling `decide` on a position of your own making."""
    return Dice(cast(DiceSource, LoadedSource(faces)), {}, declared=None)
