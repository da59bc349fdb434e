"""Expected against actual, for each seat and die."""

from math import sqrt

from msgspec import Struct

from domain.campaign.dice.rolls import EVERYONE
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, Seat, Viewer


class DieLuck(Struct, frozen=True):
    """How one kind of die has fallen for one seat."""

    seat: Seat | None
    """Whose rolls these are. Null for the table's own."""
    die: int
    """How many sides it has."""
    rolls: int
    """How many dice were thrown, so a roll of three counts as three."""
    mean: float
    """The average face, before any modifier, to three decimal places."""
    expected_mean: float
    """The average face of a fair die."""
    deviations: float
    """How far the total lies above the expected one, in standard deviations, or below if negative.
    Fair dice stay within 2 about 19 times in 20.
    """
    faces: list[int]
    """How often each came up. `faces[0]` counts the 1s."""
    expected_each: float
    """How often a fair die would show each face in that many `rolls`."""


class DiceStatistics(Struct, frozen=True):
    """Over the rolls that the viewer saw, and that no rewind has undone."""

    dice: list[DieLuck]
    """One for each seat and kind of die that was rolled, by seat, with the table's first."""


def dice_statistics(campaign: AnyCampaign, viewer: Viewer) -> DiceStatistics:
    seen: dict[tuple[Seat, int], list[int]] = {}
    for (seat, die, seen_by), tally in campaign.position.luck.items():
        if seen_by is EVERYONE or viewer == REFEREE or viewer in seen_by:
            so_far = seen.get((seat or 0, die), [0] * die)
            seen[seat or 0, die] = [a + b for a, b in zip(so_far, tally, strict=True)]
    return DiceStatistics([_luck(seat or None, faces) for (seat, _), faces in sorted(seen.items())])


def _luck(seat: Seat | None, faces: list[int]) -> DieLuck:
    die, rolls = len(faces), sum(faces)
    mean = sum(face * times for face, times in enumerate(faces, start=1)) / rolls
    expected = (die + 1) / 2
    spread = sqrt((die**2 - 1) / 12 / rolls)
    return DieLuck(
        seat=seat,
        die=die,
        rolls=rolls,
        mean=round(mean, 3),
        expected_mean=expected,
        deviations=round((mean - expected) / spread, 2) if spread else 0.0,
        faces=faces,
        expected_each=round(rolls / die, 3),
    )
