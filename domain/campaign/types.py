"""The small types that the whole engine uses."""

from datetime import datetime
from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import Meta, Struct

Seat: TypeAlias = int
"""A player's place in a campaign, numbered from 1."""

REFEREE: Final = "referee"
"""The mover and viewer who knows everything."""
SPECTATOR: Final = "spectator"
REFEREES_SEAT: Final = 0
"""Stands for the referee where a seat's number is stored, as in a deadline."""

Viewer: TypeAlias = Seat | Literal["referee", "spectator"]
"""Whose knowledge a projection is built from. The referee knows everything."""

Mover: TypeAlias = Seat | Literal["referee"]
"""Who can act within a game."""

Actor: TypeAlias = Seat | Literal["organiser", "guest", "clock", "host"]
"""Who caused a record."""

Via: TypeAlias = Literal["plan", "stand_in", "referee"]
"""What sent a seat's action, if its player did not."""

BotLevel: TypeAlias = Literal["easy", "normal", "hard"]
"""How well a bot is asked to play. A game may play all three alike."""

MAX_NUMBER: Final = 2**31 - 1
MAX_NAME: Final = 80
MAX_TEXT: Final = 10_000

Seq = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
LONGEST_PERIOD: Final = 365 * 24 * 3600
Period = Annotated[int, Meta(ge=1, le=LONGEST_PERIOD)]
Date = Annotated[datetime, Meta(tz=True)]
MOST_SEATS: Final = 60
SeatNumber = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
# Not `^...$`: Python's `$` lets a final newline through, and JSON Schema's does not.
NAME_PATTERN: Final = r"^(?![\s\S]*[\u0000-\u001f\u007f-\u009f]) *[^ ]"
Name = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=MAX_NAME,
        pattern=NAME_PATTERN,
        description="One line of text that is not blank.",
    ),
]
"""A field for a name that a player chooses. In a sentence, pass it through `named`."""
Text = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT)]


def _published(name: str) -> Meta:
    return Meta(extra_json_schema={"$ref": f"#/components/schemas/{name}"})


# Slots whose type depends on the game. The contract fills each with a union over all games.
AnyAction = Annotated[Any, _published("Action")]
AnyAmendment = Annotated[Any, _published("Amendment")]
AnyCommand = Annotated[Any, _published("Command")]
AnyEvent = Annotated[Any, _published("Event")]
AnyForm = Annotated[Any, _published("Form")]
AnyStep = Annotated[Any, _published("PlanStep")]
AnySettings = Annotated[Any, _published("Settings")]
AnyView = Annotated[Any, _published("GameView")]
# Documents in others' formats, of which the contract describes the outline.
AnyDocument = Annotated[Any, _published("ContractDocument")]
AnyJson = Annotated[Any, Meta(description="Any JSON value.")]
AnySchema = Annotated[Any, _published("JsonSchema")]


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """Something a user sends: a misspelt field is refused, never ignored."""
