"""What a rewind would undo, and what it could not make anyone forget."""

from collections.abc import Sequence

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


def preview(
    campaign: AnyCampaign,
    target: AnyCampaign,
    undone: Sequence[AppliedRecord],
    viewer: Viewer,
    more: bool,
) -> RewindPreview:
    rewind = rewound(campaign, target)
    keep = campaign.terms.rewind_dice == "keep"
    records, rolls, discoveries = [], [], []
    for applied in (each for each in undone if each.is_play):
        records.append(applied.seen_by(viewer))
        same_dice = keep and applied.after.secret_index == campaign.secret_index
        for event in records[-1].events:
            if isinstance(event, DiceRolled):
                rolls.append(SeenRoll(applied.seq, event, same_dice and not event.declared))
            elif isinstance(event, applied.game.discoveries):
                discoveries.append(Discovery(applied.seq, event))
    return RewindPreview(
        to=target.seq,
        turn=target.position.turn,
        undone=rewind.undone,
        restored=rewind.restored,
        records=records,
        rolls=rolls,
        discoveries=discoveries,
        next=undone[-1].seq if more else None,
    )
