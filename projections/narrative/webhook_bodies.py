"""What a notification says."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat, Viewer
from projections.log.applied import AppliedRecord
from projections.narrative.notifications import Kind, known_to_be_awaited, opened_for_ruling
from projections.narrative.phrases import Names
from projections.narrative.story import passage
from projections.views.waiting import deadline_of


class _Data(Struct, frozen=True, omit_defaults=True, kw_only=True):
    campaign: str
    """The campaign's id, or a linked battle's own if the notice is about one."""
    name: str
    """What that campaign or battle is called."""
    seq: int
    """The record that caused the notice."""
    text: str
    """The notice in plain words. It can hold names that players chose."""
    url: str | None = None
    """Opens the table in the page. It has no token in it."""


class SeatData(_Data, frozen=True, kw_only=True):
    """What a seat is told."""

    seat: Seat
    """The owner's seat in `campaign`. In a linked battle, that is its seat there."""
    deadline: datetime | None
    """When the clock will pass for that seat. Null if none is running."""


class RoleData(_Data, frozen=True, kw_only=True):
    """What someone without a seat is told."""

    viewer: Literal["referee", "spectator"]
    """Whose knowledge it holds. An organiser who is not the referee knows what spectators do."""
    awaiting: tuple[Seat, ...]
    """The seats that must act, as far as the viewer may know when the notice is sent."""


class _Body(Struct, frozen=True):
    type: Kind
    """What has happened. A webhook gets only the `types` that it was made with."""
    timestamp: datetime
    """When the record that caused it was made."""


class SeatWebhookBody(_Body, frozen=True):
    """The body of a notice to a seat, in the `standard` format."""

    data: SeatData
    """It holds only what the seat may know."""


class RoleWebhookBody(_Body, frozen=True):
    """The body of a notice to the organiser or a spectator, in the `standard` format."""

    data: RoleData
    """It holds only what its `viewer` may know."""


def webhook_body(
    applied: AppliedRecord, latest: AnyCampaign, viewer: Viewer, kind: Kind, url: str | None
) -> SeatWebhookBody | RoleWebhookBody:
    text, terms, seq = _text(applied, latest, viewer, kind), latest.terms, applied.seq
    if isinstance(viewer, int):
        deadline = deadline_of(latest, viewer)
        own = SeatData(
            campaign=terms.id,
            name=terms.name,
            seq=seq,
            text=text,
            url=url,
            seat=viewer,
            deadline=deadline,
        )
        return SeatWebhookBody(kind, applied.record.at, own)
    awaiting = known_to_be_awaited(applied.game, latest, viewer)
    data = RoleData(
        campaign=terms.id,
        name=terms.name,
        seq=seq,
        text=text,
        url=url,
        viewer=viewer,
        awaiting=awaiting,
    )
    return RoleWebhookBody(kind, applied.record.at, data)


def _text(applied: AppliedRecord, latest: AnyCampaign, viewer: Viewer, kind: Kind) -> str:
    who = Names.at(latest)

    def told(*kinds: str) -> list[str]:
        return [each.text for each in passage(applied, viewer).sentences if each.kind in kinds]

    match kind:
        case "your_turn" | "deadline_near":
            deadline = deadline_of(latest, viewer)
            by = f", until {deadline:%Y-%m-%d %H:%M} UTC" if deadline else ""
            urgency = "it is" if kind == "your_turn" else "time is running out for"
            return f"{who(int(viewer))}, {urgency} your move{by}."
        case "turn":
            number = latest.position.turn and latest.position.turn.round
            waiting = who.all(known_to_be_awaited(applied.game, latest, viewer))
            when = f"{applied.game.round_name} {number}" if number else "Set-up"
            return f"{when}: waiting for {waiting}."
        case "message":
            # Not its words, since a webhook may post into a channel that others read.
            return f"{who.actor(applied.record.actor)} has sent a private message."
        case "plan_stopped":
            # Nor the reason, which may be a secret.
            return f"{who(int(viewer))}, your plan has stopped. Open the table to see why."
        case "lobby_full":
            return f"All {len(latest.players)} seats are taken. The organiser can start the game."
        case "ruling_awaited":
            if opened_for_ruling(applied, latest):
                return " ".join([*told("table")[:1], "It awaits the referee's ruling."])
            return "The game is waiting for the referee."
        case "game_ended":
            return told("play")[-1]
        case "dispute" | "proposal" | "rewind":
            return " ".join(told("table"))
