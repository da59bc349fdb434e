"""Events and rolls in the players' words."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.ruleset.postings import Posted
from domain.games.jump import events as ev
from projections.games.jump import notices
from projections.games.jump.story import battles, colonies, empires, jumps, sightings
from projections.games.jump.story.chronicle import chronicle_of
from projections.games.jump.view import View
from projections.narrative.scene import Line, Scene

_KINDS: Final[dict[str, tuple[type, ...]]] = {
    "founding-an-empire": (ev.EmpirePlaced, ev.RaceDeclared),
    "a-turn": (ev.OrdersSealed,),
    "jumping": (ev.Jumped,),
    "exploring": (ev.Linked, ev.SystemNamed),
    "peace": (ev.PolicyChanged, notices.PeaceDeclared),
    "battles": (
        DiceRolled,
        ev.BattleJoined,
        notices.BattleSeen,
        ev.ShipsDestroyed,
        notices.LossesSeen,
        ev.BattleEnded,
    ),
    "battles-fought-elsewhere": (
        ev.BattleReported,
        ev.ReportConfirmed,
        ev.LeftToDice,
        BattleOpened,
        BattleBegun,
        BattleReturned,
    ),
    "colonies": (ev.ColonyPriced, ev.ColonyChanged, notices.ColonyLost, ev.OrderFailed),
    "gifts": (ev.GiftOffered, ev.GiftClosed),
    "the-economy": (Posted, ev.BuildsHeld, ev.LaidDown, ev.Commissioned, ev.Decommissioned),
    "who-knows-what": (ev.Surveyed, notices.NotebookUpdated, ev.Disclosed),
    "the-referee": (ev.NoteAdded, ev.CardAmended, ev.Unlinked, ev.Corrected),
    "the-end": (ev.Eliminated, GameEnded),
}
OUTCOMES = (ev.BattleEnded, ev.ColonyChanged, notices.ColonyLost, ev.Eliminated)
CHAPTERS: Final = {kind: chapter for chapter, kinds in _KINDS.items() for kind in kinds}


def tell(event: Struct, scene: Scene[View]) -> Iterator[str | Line]:
    now = chronicle_of(scene)
    for part in (jumps, battles, colonies, empires, sightings):
        yield from part.tell(event, now)
