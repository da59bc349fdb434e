"""What the fields mean that the shared types have in common, or that their names do not say."""

from typing import Final

from api.contract.schemas import Schema

_TERMS: Final = {
    "refereed": "The organiser sees everything, and can rule on proposals.",
    "dice": "`committed`: the host rolls, provably. `declared`: players roll at a real table, and "
    "send `faces`. `seeded`: for practice, since anyone can foresee the rolls.",
    "seed": "For `seeded` dice. It is public.",
    "rewind_dice": "After a rewind, the same roll comes up again (`keep`), or a `fresh` one.",
    "vote_policy": "Who upholds a proposal: all the voters, most of them, or only the referee.",
    "turn_seconds": "After this long, the clock passes for a seat. Null is no deadline.",
}
_SEAT: Final = {"seat": "The seat's number, from 1.", "bot": "The server plays this seat."}
_RECORD: Final = {
    "seq": "The record's number. They run from 1, with no gaps.",
    "digest": "SHA-256 of the record's salt and stored bytes, in hex.",
    "hash": "SHA-256 of the previous record's `hash` and this `digest`, in hex.",
}
_FIELDS: Final[dict[str, dict[str, str]]] = {
    "CampaignCreated": _TERMS,
    "Founded": {"invite": "Lets its holder take a seat, until the campaign starts."},
    "SeatRequest": {"bot": "Give the seat to a bot. It gets no token."},
    "Seated": {"token": "The seat's bearer token. It cannot be shown again."},
    "SeatView": _SEAT,
    "SeenRecord": _RECORD | {"events": "Those that the viewer may know, which can be none."},
    "View": _TERMS
    | {
        "awaiting": "The seats that must act, as far as the viewer may know.",
        "viewer": "Whose knowledge this is.",
        "amendable": "The settings that an `amend` proposal can change now.",
        "vacated": "The seats that the organiser may hand on, after an upheld `replace`.",
        "proposals": "Those that are open.",
        "outcome": "Null until the game ends, and in a campaign that was closed before then.",
    },
    "HelloFrame": {"views": "Also send a `view` frame whenever the socket has caught up."},
    "Rewound": {
        "undone": "Records whose play no longer stands.",
        "restored": "Records whose play was undone, and stands again.",
    },
    "Posted": {"from": "An account. One that begins `source:` is a mine, and `hidden` is unknown."},
    "Problem": {"code": "Stable. Each response lists its own in `x-codes`, and more may be added."},
}


def explain(schemas: Schema) -> None:
    new = {name: _TERMS for name in schemas if name.startswith("New") and name.endswith("Campaign")}
    for name, fields in (_FIELDS | new).items():
        for field, meaning in fields.items():
            schemas[name]["properties"][field].setdefault("description", meaning)
