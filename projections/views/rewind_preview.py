"""What a rewind would undo, and what it could not make anyone forget."""

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.governance.rewinds import rewound
from domain.campaign.log.timeline import Spans
from domain.campaign.state import AnyCampaign, Turn
from domain.campaign.types import AnyEvent, Viewer
from projections.game import AnyGame
from projections.log.applied import AppliedRecord, SeenRecord
from projections.narrative.rewinds import summary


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

    `restored_records` are play that was undone and would stand again. If `next` is not null, pass
    it as `after` for more of these lists. `summary` covers the whole rewind, however long.
    """

    to: int
    turn: Turn | None
    summary: list[str]
    undone: Spans
    restored: Spans
    records: list[SeenRecord]
    restored_records: list[SeenRecord]
    rolls: list[SeenRoll]
    discoveries: list[Discovery]
    next: int | None


def preview(
    game: AnyGame, campaign: AnyCampaign, target: AnyCampaign, viewer: Viewer
) -> RewindPreview:
    """With nothing in its lists yet."""
    rewind = rewound(campaign, target)
    return RewindPreview(
        to=target.seq,
        turn=target.position.turn,
        summary=list(summary(game, campaign, target, viewer)),
        restored_records=[],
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
