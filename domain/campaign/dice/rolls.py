"""The dice that a game's rules roll, and the event that each roll becomes."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from msgspec import Struct

from domain.campaign.dice.source import DiceSource
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.text import counted
from domain.campaign.types import Seat

Audience: TypeAlias = tuple[Seat, ...] | None
EVERYONE: Final = None
"""As `seen_by`: the roll is in the open."""
REFEREE_ONLY: Final[Audience] = ()

RollCounts: TypeAlias = dict[str, tuple[int, int]]
"""For each subject and purpose: the turn of its last roll, and how many rolls it has made."""


class DiceRolled(Struct, frozen=True, omit_defaults=True, tag="dice_rolled"):
    """A roll of one or more dice of the same kind."""

    die: int
    """How many sides each die has."""
    faces: tuple[int, ...]
    """What each die showed, from 1 to `die`, before any modifier."""
    subject: str
    """What was rolled for, such as `seat:2`, `cell:3,4` or `table`. The faces derive from it."""
    purpose: str
    """What the roll decides, in the game's words, such as `mining` or `initiative`."""
    count: int
    """How many earlier rolls had this `subject`, `purpose` and `turn`, less any undone."""
    turn: int = 0
    """If given, `count` covers this turn alone, so it tells nothing of earlier hidden rolls."""
    seat: Seat | None = None
    """Whose roll it is. Absent for the table's own."""
    declared: bool = False
    """A player rolled real dice and sent the faces, so they cannot be proved."""
    seen_by: Audience = EVERYONE
    """The seats that saw a hidden roll: none, if only the referee did. Absent for an open roll, and
    for any viewer who does not see everything.
    """


class NextDice(Struct, frozen=True, omit_defaults=True):
    """The roll whose faces are still to be declared."""

    die: int
    """How many sides each die has."""
    number: int
    """How many dice to roll. Add their faces to `faces`, and send the action again."""
    purpose: str
    """What the roll decides, in the game's words, such as `exploration`."""
    seat: Seat | None = None
    """Whose roll it is, which need not be the sender's. Absent for the table's own."""


def count_roll(counts: RollCounts, roll: DiceRolled) -> RollCounts:
    return {**counts, f"{roll.subject}\n{roll.purpose}": (roll.turn, roll.count + 1)}


class Dice:
    """The dice of one action. They are a game's only source of chance."""

    def __init__(
        self, dice_source: DiceSource, counts: RollCounts, declared: Sequence[int] | None
    ) -> None:
        # `declared` holds the actor's faces, if it rolls its own.
        self._source = dice_source
        self._counts = counts
        self._declared = declared
        self._used = 0
        self._unlogged: list[DiceRolled] = []

    def roll(
        self,
        die: int,
        purpose: str,
        *,
        seen_by: Audience,
        seat: Seat | None = None,
        subject: str | None = None,
        number: int = 1,
        turn: int = 0,
        in_the_open: bool = False,
        joint: bool = False,
    ) -> tuple[int, ...]:
        """Roll `number` dice of `die` sides, for a `seat`, or for a place if `subject` names one.

        `seen_by` is `EVERYONE`, or the seats that see the roll. A hidden roll gives its `turn`, so
        that its count tells nothing of earlier turns' rolls.

        A roll that everyone sees is in the open, and so can be declared. Set `in_the_open` for one
        that is made on the table but that fog hides from some. Set `joint` for one that follows
        from others' sealed orders: asking for its faces would give those away.
        """
        subject = subject or f"seat:{seat}"
        last_turn, count = self._counts.get(f"{subject}\n{purpose}", (turn, 0))
        if last_turn != turn:
            count = 0
        declared = None
        if (in_the_open or seen_by is EVERYONE) and not joint:
            declared = self.take_faces(die, purpose, number, seat)
        faces = declared or self._source.draw(die, number, subject, purpose, turn, count)
        roll = DiceRolled(die, faces, subject, purpose, count, turn, seat, bool(declared), seen_by)
        self._counts = count_roll(self._counts, roll)
        self._unlogged.append(roll)
        return faces

    def take_faces(
        self, die: int, purpose: str, number: int = 1, seat: Seat | None = None
    ) -> tuple[int, ...] | None:
        """Internal: use up declared faces.

        A game calls this for an open roll that a hidden fact has cancelled, since whether faces are
        asked for would otherwise give that fact away.
        """
        if self._declared is None:
            return None
        faces = tuple(self._declared[self._used : self._used + number])
        if len(faces) < number:
            place = f"after the {self._used} already given" if self._used else "with the action"
            raise Refusal(
                CampaignError.FACES_NEEDED,
                f"Roll {number}d{die} for {purpose}, and send the result in `faces` {place}.",
                next_dice=NextDice(die, number, purpose, seat),
            )
        for face in faces:
            require(
                1 <= face <= die,
                CampaignError.BAD_FACE,
                f"A d{die} for {purpose} cannot show {face}.",
            )
        self._used += number
        return faces

    def collect(self) -> list[DiceRolled]:
        """Internal: hand over the rolls made since the last call."""
        rolls, self._unlogged = self._unlogged, []
        return rolls

    def refuse_spare_faces(self) -> None:
        if (sent := len(self._declared or ())) != self._used:
            taken = counted(self._used, "declared face")
            raise Refusal(
                CampaignError.FACES_UNWANTED, f"This action takes {taken}, but {sent} came with it."
            )
