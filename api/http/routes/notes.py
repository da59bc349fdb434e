"""A role's private notes."""

from typing import Annotated, Final

from msgspec import Meta

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from domain.campaign.types import MAX_NUMBER, Input
from infra import notes
from infra.errors import HostError
from infra.notes import Notes

MOST_NOTES: Final = 50_000


class NotesRequest(Input, frozen=True):
    """What a role's notes are to be."""

    text: Annotated[str, Meta(max_length=MOST_NOTES)]
    """All of it. An empty one clears them."""
    revision: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] | None = None
    """Of the notes that you edited. If they have changed since, this is refused."""


@operation("GET", f"{CAMPAIGN}/notes", roles=["seat", "organiser"], scope="full", answer=Notes)
async def get_notes(call: Call[Nothing, Nothing]) -> Notes:
    """Read your role's private notes."""
    return await call.context.runtime.readers.run(
        call.reader, lambda: notes.read(call.caller.owner)
    )


@operation(
    "PUT",
    f"{CAMPAIGN}/notes",
    roles=["seat", "organiser"],
    body=NotesRequest,
    answer=Notes,
    refusals=[HostError.NOTES_CHANGED],
)
async def write_notes(call: Call[Nothing, NotesRequest]) -> Notes:
    """Replace your role's private notes.

    They are outside the log, so no referee, successor, export or closing opens them.
    """
    body = call.body
    return await call.change_access(
        lambda: notes.write(call.caller.owner, body.text, body.revision)
    )
