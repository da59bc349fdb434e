"""The headings of battles, and of the stages of a turn."""

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from projections.games.builder import words
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.view import View
from projections.narrative.scene import Line, Scene

_OPENING = Line("Trades and tasks", "a-turn", minor=True, heading=True)
_CLOSING = Line("Income, building and upkeep", "a-turn", minor=True, heading=True)
_CLAIMS = Line("The claiming of colonies", "the-end", heading=True)


def heading(event: Struct, scene: Scene[View], chronicle: Chronicle) -> Line | None:
    """The one to put before this event, unless it comes under the last."""
    if isinstance(event, bev.InABattle | bev.BattleEnded):
        if isinstance(event, bev.ForcesSealed):
            return None
        if not isinstance(event, bev.BattleDeclared) and chronicle.heading == event.battle:
            return None
        chronicle.heading = event.battle
        return Line(_battle(event, scene, chronicle), "battles", heading=True)
    stage = _stage(event, scene, chronicle)
    if stage is None or stage.text == chronicle.heading:
        return None
    chronicle.heading = stage.text
    return stage


def _battle(
    event: bev.InABattle | bev.BattleEnded, scene: Scene[View], chronicle: Chronicle
) -> str:
    if isinstance(event, bev.BattleDeclared):
        parties, when = (event.attacker, event.defender), ""
    else:
        battle = chronicle.position(scene).battles[event.battle]
        parties = battle.attacker, battle.defender
        now = event.round if isinstance(event, bev.SideUp) else battle.round
        when = f", round {now}" if now else ""
    return f"Battle: {' against '.join(words.party(each, scene) for each in parties)}{when}"


def _stage(event: Struct, scene: Scene[View], chronicle: Chronicle) -> Line | None:
    match event:
        case ev.Traded() | ev.TradeChanged(news="failed"):
            return _OPENING
        case ev.OrdersAnnounced() if event.tasks:
            return _OPENING
        case Posted(reason="jettison" | "craft") | ev.FleetChanged(cause="restocked"):
            return _OPENING
        case ev.BuildsChanged():
            return _OPENING if event.seat in chronicle.position(scene).requeuing else _CLOSING
        case Posted(reason="income" | "building" | "upkeep" | "overflow"):
            return _CLOSING
        case ev.FleetChanged(cause="built"):
            return _CLOSING
        case ev.ColonyClaimed() | DiceRolled(purpose="claims"):
            return _CLAIMS
    return None
