"""Expected against actual, for each seat and die."""

from math import sqrt

from msgspec import Struct

from domain.campaign.dice.rolls import EVERYONE
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, Seat, Viewer


class DieLuck(Struct, frozen=True):
    """`seat` is null for the table's own rolls. `faces[0]` is how often a 1 came up.

    `deviations` is how far the total lies from the expected one, in standard deviations. Fair dice
    stay within 2 about 19 times in 20.
    """

    seat: Seat | None
    die: int
    rolls: int
    mean: float
    expected_mean: float
    deviations: float
    faces: list[int]
    expected_each: float


class DiceStatistics(Struct, frozen=True):
    """Over the rolls that the viewer saw, and that no rewind has undone."""

    dice: list[DieLuck]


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
