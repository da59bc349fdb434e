"""Events in the players' words, with what each roll needed and every bonus beside it."""

from collections.abc import Iterator
from typing import Final, get_args

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.ruleset.postings import Posted
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from projections.games.builder.story import battles, fleets, nations, referee, work
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.story.headings import heading
from projections.games.builder.view import View
from projections.narrative.scene import Line, Scene

_BY_CHAPTER: Final[dict[str, tuple[type, ...]]] = {
    "founding-a-nation": (ev.NationRolled, ev.SheetWritten),
    "a-turn": (ev.OrdersAnnounced, ev.OrdersOpened),
    "tasks": (
        DiceRolled,
        ev.TaskRolled,
        ev.TaskFailed,
        ev.ProjectChanged,
        ev.TechnologyGained,
        ev.DepositsChanged,
        ev.TechnologyLearned,
        ev.RulingSought,
        ev.AttemptRuled,
    ),
    "ships": (ev.FleetChanged,),
    "building-ships": (ev.BuildsChanged,),
    "storage-and-upkeep": (Posted,),
    "trades": (ev.TradeChanged, ev.Traded, ev.DealChanged),
    "npc-fleets": (ev.NpcChanged, ev.NpcMet, ev.NpcGone),
    "fighting": get_args(bev.InABattle),
    "battles": (
        bev.BattleQueued,
        bev.BattleDeclared,
        bev.ForcesSealed,
        bev.BattleJoined,
        bev.BattleEnded,
    ),
    "strike-craft": (bev.WingAttacked, bev.Dogfight, bev.WingChanged),
    "absence": (ev.ActivityChanged,),
    "the-referee": (
        ev.BonusGranted,
        ev.RulingGiven,
        ev.TitanDefined,
        ev.ConceptBanned,
        ev.Defined,
        ev.Narrated,
        ev.RefereeRolled,
    ),
    "the-end": (
        ev.SiteFound,
        ev.Eliminated,
        ev.ColonyClaimed,
        GameEnded,
        ev.EndgameBegun,
        ev.RankingSought,
        ev.ClaimsRanked,
    ),
}
OUTCOMES = (bev.Damaged, bev.BattleEnded, ev.Eliminated)
CHAPTERS: Final = {kind: chapter for chapter, kinds in _BY_CHAPTER.items() for kind in kinds}


def tell(event: Struct, scene: Scene[View]) -> Iterator[str | Line]:
    chronicle = Chronicle.of(scene)
    if title := heading(event, scene, chronicle):
        yield title
    if isinstance(event, bev.BattleEvent):
        told = battles.tell(event, scene, chronicle)
    elif isinstance(event, ev.FleetChanged):
        told = fleets.tell(event, scene, chronicle)
    else:
        told = (
            work.tell(event, scene, chronicle)
            or nations.tell(event, scene, chronicle)
            or referee.tell(event, scene, chronicle)
            or battles.harmless_hit(event, scene)
        )
    if told:
        yield told
