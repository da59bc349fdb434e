"""Founding, trades, meetings, rulings and colonies."""

import re
from typing import Final

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.text import counted, listed
from domain.games.builder import events as ev
from domain.games.builder import tables
from domain.games.builder.state import Npc, Trade
from projections.games.builder import known, words
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.view import View
from projections.narrative.quoting import named, quoted
from projections.narrative.scene import Line, Scene

_SEAT: Final = re.compile(r"\b[Ss]eat (\d+)")
_LOST_SHIP: Final = re.compile(r"has no ship \d+")


def tell(event: Struct, scene: Scene[View], chronicle: Chronicle) -> str | Line | None:
    match event:
        case ev.NationRolled():
            scene.use_last("core stats", f"seat:{event.seat}")
            scene.use_last("shield strength", f"seat:{event.seat}")
            return (
                f"{chronicle.fleet(scene, event.seat)} rolls {words.stats(event.stats)} "
                f"(a d{tables.STAT_DIE} each) and shield strength {event.stats.shields} "
                f"(a d{tables.SHIELD_DIE})."
            )
        case ev.SheetWritten():
            return _sheet(event, scene, chronicle)
        case ev.TechnologyGained():
            how = "by research" if event.how == "researched" else "in a trade"
            return f"{chronicle.fleet(scene, event.seat)} gains 1 {event.stat.title()} {how}."
        case ev.BonusGranted():
            name, bonus = chronicle.fleet(scene, event.seat), event.bonus
            if not bonus.amount:
                return f"{name} no longer has the bonus {named(bonus.name)}."
            return f"{name} gains the bonus {named(bonus.name)}: {words.bonus(bonus)}."
        case ev.SiteFound():
            claimant = f"Only {scene(event.seat)}" if event.seat else "Any nation"
            return (
                f"The colony site {named(event.site.name)} is worth {event.site.value}. "
                f"{claimant} can claim it at the end."
            )
        case ev.NpcMet():
            name = chronicle.fleet(scene, event.npc.name)
            return f"{chronicle.fleet(scene, event.seat)} meets {name}: {_npc(event.npc)}."
        case ev.NpcChanged():
            return _npc_changed(event.npc, scene, chronicle)
        case ev.NpcGone():
            return Line(f"The NPC fleet {chronicle.fleet(scene, event.name)} is gone.", minor=True)
        case ev.TradeChanged():
            return _trade(event, scene, chronicle)
        case ev.Traded():
            trade = event.trade
            parties = [chronicle.fleet(scene, seat) for seat in (trade.offered_by, trade.to)]
            return f"{listed(parties)} carry out their trade: {_terms(trade, scene, chronicle)}."
        case ev.ActivityChanged():
            state = "is back" if event.active else "is inactive, and will not be waited for"
            return f"{chronicle.fleet(scene, event.seat)} {state}."
        case ev.RulingGiven():
            return f"The referee rules on {scene(event.seat)}: {quoted(event.reason)}"
        case ev.TitanDefined():
            return f"A Titan of {event.hull.hp} HP can now be bought for {event.hull.bp} BP."
        case ev.ConceptBanned():
            return f"The referee bans {quoted(event.concept)} from nations' sheets."
        case ev.Eliminated():
            why = "resigns" if event.resigned else "has no ships left"
            return f"{chronicle.fleet(scene, event.seat)} {why}, and is out of the game."
        case DiceRolled(purpose="claims"):
            return Line(_lots(event, scene), "the-end")
        case ev.ColonyClaimed(colony):
            return (
                f"{chronicle.fleet(scene, colony.seat)}, with {words.claim(colony)}, claims "
                f"{named(colony.site.name)}, which is worth {colony.site.value}."
            )
    return None


def _sheet(event: ev.SheetWritten, scene: Scene[View], chronicle: Chronicle) -> str:
    leader, name = chronicle.fleet(scene, event.seat), named(event.sheet.name)
    if any(isinstance(each, ev.ConceptBanned) for each in scene.earlier):
        return f"Part of the sheet is struck out for {leader}, who now leads {name}."
    if scene.before.nation(event.seat).sheet:
        return f"{leader} rewrites the sheet of {name}."
    return " ".join([f"{leader} founds {name}.", *event.warnings])


def _npc(npc: Npc) -> str:
    return (
        f"{counted(len(npc.ships), 'ship')} ({sum(ship.hull.bp for ship in npc.ships)} BP), with "
        f"{words.stats(npc.stats)}, carrying {words.goods(npc.loot)}"
    )


def _npc_changed(npc: Npc, scene: Scene[View], chronicle: Chronicle) -> Line:
    return Line(f"The NPC fleet {chronicle.fleet(scene, npc.name)} has {_npc(npc)}.", minor=True)


def _terms(trade: Trade, scene: Scene[View], chronicle: Chronicle) -> str:
    fleets = chronicle.position(scene).fleets
    give, take = (
        f"{words.bundle(bundle, list(fleets[seat].values()))} from {scene(seat)}"
        for seat, bundle in ((trade.offered_by, trade.give), (trade.to, trade.take))
    )
    return f"{give}, for {take}"


def _trade(event: ev.TradeChanged, scene: Scene[View], chronicle: Chronicle) -> str:
    trade = event.trade
    offerer, other = (chronicle.fleet(scene, seat) for seat in (trade.offered_by, trade.to))
    match event.news:
        case "offered":
            said = f"{offerer} offers {other} a trade: {_terms(trade, scene, chronicle)}."
            last = known.pending_trade(scene.before, trade.offered_by, trade.to)
            if last and last.status == "agreed":
                return f"{said} It cancels the trade that they had agreed."
            return f"{said} It replaces the last offer." if last else said
        case "agreed":
            last = known.pending_trade(scene.before, trade.offered_by, trade.to)
            if last and last.status == "agreed":
                return f"The referee approves the trade between {offerer} and {other}."
            said = f"{other} accepts the offer from {offerer}: {_terms(trade, scene, chronicle)}."
            wait = f" It waits until turn {trade.due}, unless the referee approves it sooner."
            return said + wait * bool(trade.due)
        case "cancelled":
            return f"The trade that {offerer} offered {other} is called off."
        case "blocked":
            reason = quoted(event.reason or "")
            return f"The referee blocks the trade between {offerer} and {other}: {reason}"
    reason = _reworded(event.reason or "", scene)
    return f"The trade between {offerer} and {other} falls through: {reason}"


def _reworded(reason: str, scene: Scene[View]) -> str:
    """A stored reason calls players and ships by their numbers."""
    reason = _LOST_SHIP.sub("no longer has a ship that was promised", reason)
    for stat in tables.CORE_STATS:
        reason = reason.replace(stat, stat.title())
    reason = "; ".join(dict.fromkeys(reason.removesuffix(".").split("; ")))
    return _SEAT.sub(lambda found: scene(int(found[1])), f"{reason}.")


def _lots(roll: DiceRolled, scene: Scene[View]) -> str:
    """Each claim that had an equal still to come was drawn for, in the order of the claims."""
    ranked = [s for each in scene.earlier if isinstance(each, ev.ClaimsRanked) for s in each.order]
    claimants = [each for each in scene.after.colonies if each.seat not in ranked]
    ties = []
    for place, first in enumerate(claimants):
        rank = known.rank(scene.after, first)
        equal = [each.seat for each in claimants[place:] if known.rank(scene.after, each) == rank]
        if len(equal) > 1:
            ties.append((first, sorted(equal)))
    drawn = sum(isinstance(each, DiceRolled) and each.purpose == "claims" for each in scene.earlier)
    (first, tied), (face,) = ties[drawn], scene.use(roll)
    return (
        f"{scene.all(tied)} are level on {words.claim(first)}, and draw lots in that order. "
        f"A d{roll.die} shows {face}, so {scene(first.seat)} goes ahead."
    )
