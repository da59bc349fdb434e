"""Each role's private notes, which are kept outside the log. Everything here blocks."""

from msgspec import Struct

from domain.campaign.errors import require
from infra.auth.changes import Owner
from infra.errors import HostError

_WHOSE = "FROM notes WHERE campaign = ? AND holder = ?"


class Notes(Struct, frozen=True):
    """A role's private notes."""

    text: str = ""
    """As it was sent. It is not escaped."""
    revision: int = 0
    """How many times they have been written."""


def read(owner: Owner) -> Notes:
    rows = owner.store.select(f"SELECT body, revision {_WHOSE}", *owner.role)
    return Notes(bytes(rows[0][0]).decode(), rows[0][1]) if rows else Notes()


def write(owner: Owner, text: str, after: int | None) -> Notes:
    # As bytes, since PostgreSQL's text cannot hold a NUL.
    with owner.changing() as transaction:
        old = transaction.run(f"DELETE {_WHOSE} RETURNING body, revision", *owner.role)
        body, revision = old[0] if old else (b"", 0)
        is_same = bytes(body) == text.encode()
        require(
            after in (None, revision) or is_same,
            HostError.NOTES_CHANGED,
            "Your notes have been changed on another device. Read them again, and add yours.",
        )
        notes = Notes(text, revision + (not is_same))
        values = notes.revision, text.encode()
        transaction.run("INSERT INTO notes VALUES (?, ?, ?, ?)", *owner.role, *values)
    return notes
