"""What a viewer learns as things happen."""

from collections.abc import Sequence
from typing import assert_never, get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Committed, GameEnded, Resign, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Mover, Viewer
from domain.games.builder import actions as act
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder import powers
from domain.games.builder.rules import Action
from domain.games.builder.state import Exodus

_Public = (
    TurnStarted
    | Committed
    | GameEnded
    | ev.NationRolled
    | ev.SheetWritten
    | ev.FleetChanged
    | ev.OrdersAnnounced
    | ev.TechnologyGained
    | ev.BonusGranted
    | ev.ActivityChanged
    | ev.TitanDefined
    | ev.ConceptBanned
    | ev.Eliminated
    | ev.ColonyClaimed
    | ev.TechnologyLearned
    | ev.Defined
    | ev.EndgameBegun
    | ev.RankingSought
    | ev.ClaimsRanked
)
_Private = (
    ev.OrdersSealed
    | ev.TaskRolled
    | ev.TaskFailed
    | ev.ProjectChanged
    | ev.DepositsChanged
    | ev.NpcMet
    | ev.BuildsChanged
    | ev.RulingGiven
)
_OPEN_ACTIONS = (
    Resign,
    act.Found,
    act.Revise,
    powers.GrantBonus,
    powers.DefineTitan,
    powers.BanConcept,
    powers.SetActive,
    act.NameShip,
    powers.GrantTechnology,
    powers.BeginEndgame,
    powers.RankClaims,
    *get_args(powers.Definition),
)


def notice(state: Exodus, event: ev.Event, viewer: Viewer) -> Sequence[Struct]:
    return (event,) if _is_told(state, event, viewer) else ()


def _is_told(state: Exodus, event: ev.Event, viewer: Viewer) -> bool:
    if isinstance(event, _Public):
        return True
    if isinstance(event, _Private):
        return viewer == event.seat
    if isinstance(event, bev.InABattle):
        battle = state.battles[event.battle]
        sealed = isinstance(event, bev.ForcesSealed) and battle.party(event.side) != viewer
        return viewer in battle.seats and not sealed
    match event:
        case ev.OrdersOpened() | ev.TurnClosed() | bev.BattleQueued():
            return False
        case Posted():
            return f"hold:{viewer}" in (event.source, event.target)
        case ev.SiteFound():
            return event.seat in (None, viewer)
        case ev.NpcChanged() | ev.NpcGone():
            name = event.name if isinstance(event, ev.NpcGone) else event.npc.name
            return isinstance(viewer, int) and name in state.nations[viewer].contacts
        case ev.TradeChanged() | ev.Traded():
            return viewer in (event.trade.offered_by, event.trade.to)
        case ev.RulingSought() | ev.AttemptRuled():
            return viewer == event.attempt.seat
        case ev.RefereeRolled() | ev.Narrated():
            return event.seen_by is None or viewer in event.seen_by
        case ev.DealChanged():
            return viewer == event.deal.to
        case bev.BattleEnded():
            battle = state.battles[event.battle]
            return viewer in battle.seats and battle.stage != "queued"
        case _:
            assert_never(event)


def shows_action(state: Exodus, mover: Mover, action: Action, viewer: Viewer) -> bool:
    return isinstance(action, _OPEN_ACTIONS)
