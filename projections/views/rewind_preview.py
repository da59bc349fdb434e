"""What a rewind would undo, and what it could not make anyone forget."""

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.governance.rewinds import rewound
from domain.campaign.log.timeline import Spans
from domain.campaign.state import AnyCampaign, Turn
from domain.campaign.types import AnyEvent, Viewer
from projections.log.applied import AppliedRecord, SeenRecord


class SeenRoll(Struct, frozen=True):
    """A roll that `repeats` will come up the same if it is made again, so it can be foreseen."""

    seq: int
    roll: DiceRolled
    repeats: bool


class Discovery(Struct, frozen=True):
    """Something learned at record `seq`, which a rewind cannot make a player forget."""

    seq: int
    event: AnyEvent


class RewindPreview(Struct, frozen=True, kw_only=True):
    """`records`, `rolls` and `discoveries` are from the undone play, as far as the viewer knows it.

    If `next` is not null, pass it as `after` for more.
    """

    to: int
    turn: Turn | None
    undone: Spans
    restored: Spans
    records: list[SeenRecord]
    rolls: list[SeenRoll]
    discoveries: list[Discovery]
    next: int | None


def preview(campaign: AnyCampaign, target: AnyCampaign) -> RewindPreview:
    """With nothing in its lists yet."""
    rewind = rewound(campaign, target)
    return RewindPreview(
        to=target.seq,
        turn=target.position.turn,
        undone=rewind.undone,
        restored=rewind.restored,
        records=[],
        rolls=[],
        discoveries=[],
        next=None,
    )


def add_undone(
    page: RewindPreview, campaign: AnyCampaign, applied: AppliedRecord, viewer: Viewer
) -> None:
    seen = applied.seen_by(viewer)
    page.records.append(seen)
    keep = campaign.terms.rewind_dice == "keep"
    same_dice = keep and applied.after.secret_index == campaign.secret_index
    for event in seen.events:
        if isinstance(event, DiceRolled):
            page.rolls.append(SeenRoll(applied.seq, event, same_dice and not event.declared))
        elif isinstance(event, applied.game.discoveries):
            page.discoveries.append(Discovery(applied.seq, event))
