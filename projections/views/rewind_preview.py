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
    """A roll that the viewer saw, and that the rewind would undo."""

    seq: int
    """The record in which it was made."""
    roll: DiceRolled
    """The event, as the viewer saw it."""
    repeats: bool
    """It will come up the same if it is made again, so it can be foreseen."""


class Discovery(Struct, frozen=True):
    """Something learned in the undone play, which a rewind cannot make a player forget."""

    seq: int
    """The record in which it was learned."""
    event: AnyEvent
    """What revealed it, as the viewer saw it."""


class RewindPreview(Struct, frozen=True, kw_only=True):
    """What a rewind would undo and restore, as far as the viewer knows it."""

    to: int
    """The `seq` of the record after which play would resume."""
    turn: Turn | None
    """The one that was being played after record `to`."""
    summary: list[str]
    """What would change, in sentences. It covers the whole rewind, on every page."""
    undone: Spans
    """All the records whose play would no longer stand, on every page."""
    restored: Spans
    """All the records whose play was undone and would stand again, on every page."""
    records: list[SeenRecord]
    """This page's part of `undone`, oldest first, without messages, votes and the like."""
    restored_records: list[SeenRecord]
    """This page's part of `restored`, oldest first, without messages, votes and the like."""
    rolls: list[SeenRoll]
    """Those in this page's `records`."""
    discoveries: list[Discovery]
    """What the viewer learned in this page's `records`, such as an explored cell."""
    next: int | None
    """Pass it as `after` for the next page. Null on the last."""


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
