"""Events in the players' words, with every bonus beside its roll."""

from collections.abc import Sequence

from msgspec import Struct

from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted, listed
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder.parts import Party, Target
from domain.games.builder.state import Check, Modifier
from domain.games.builder.tasks import effect_of
from projections.narrative.phrases import Names, capital, posting, spoken
from projections.narrative.quoting import named, one_line, quoted

SETBACKS: dict[ev.Setback, str] = {
    "no_die": "there is no die left for it",
    "no_fuel": "there is no fuel",
    "no_metal": "there is no metal",
    "no_warship": "there is no warship",
    "gone": "what it was for is gone",
    "held_back": "that nation is inactive",
}


def _items(items: Sequence[Modifier]) -> str:
    return ", ".join(f"{item.name} {item.amount:+}" for item in items)


def _sum(check: Check) -> str:
    worked = f" (rolled {check.natural}, {_items(check.modifiers)})" if check.modifiers else ""
    return f"{check.total}{worked}{'' if check.needed is None else f' against DC {check.needed}'}"


def _at(target: Target) -> str:
    return f"wing {target.wing} of ship {target.ship}" if target.wing else f"ship {target.ship}"


def tell(event: Struct, who: Names) -> str | None:
    match event:
        case Posted():
            return posting(event, lambda account: who(int(account.partition(":")[2])))
        case ev.NationRolled():
            stats = event.stats
            return (
                f"{who(event.seat)} has Offense {stats.offense}, Defense {stats.defense}, "
                f"Mobility {stats.mobility} and shields of {stats.shields}."
            )
        case ev.SheetWritten():
            return " ".join(
                [f"{who(event.seat)} leads {named(event.sheet.name)}.", *event.warnings]
            )
        case ev.FleetChanged():
            ships = listed([ship.label for ship in event.ships])
            changes = [*[ships] * bool(ships), *(f"ship {number} is gone" for number in event.lost)]
            return (
                f"{who.of(event.seat)} fleet ({event.cause}): {'; '.join(changes) or 'no change'}."
            )
        case ev.OrdersAnnounced() if event.tasks:
            return f"{who.of(event.seat)} tasks: {listed(list(event.tasks))}."
        case ev.TaskRolled():
            task = spoken(effect_of(event.task))
            return f"{who(event.seat)}, {task}: {_sum(event.check)}, which is {event.band}."
        case ev.TaskFailed():
            task = str(event.task.__struct_config__.tag)
            return f"{who.of(event.seat)} {task} task fails: {SETBACKS[event.cause]}."
        case ev.ProjectChanged():
            project = event.project
            return (
                f"{who.of(event.seat)} {named(project.name)} project is at "
                f"{project.progress}/{project.needed}."
            )
        case ev.TechnologyGained():
            return f"{who(event.seat)} gains 1 {capital(event.stat)} ({event.how})."
        case ev.BonusGranted():
            bonus = event.bonus
            return (
                f"{who(event.seat)} has the bonus {named(bonus.name)}: {bonus.amount:+} "
                f"{spoken(bonus.effect)}."
            )
        case ev.DepositsChanged():
            left = listed(
                [f"{each.resource} ({each.harvests_left} left)" for each in event.deposits]
            )
            return f"{who.of(event.seat)} resource sites: {left or 'none'}."
        case ev.SiteFound():
            return f"{named(event.site.name)} is a colony site worth {event.site.value}."
        case ev.NpcMet():
            return (
                f"{who(event.seat)} meets {named(event.npc.name)}, of "
                f"{counted(len(event.npc.ships), 'ship')}."
            )
        case ev.NpcGone():
            return f"{named(event.name)} is gone."
        case ev.BuildsChanged() if event.builds:
            first = event.builds[0]
            return (
                f"{who.of(event.seat)} {spoken(first.design.hull)}: "
                f"{first.paid.metal}/{first.cost.metal} "
                f"metal, {first.paid.exotics}/{first.cost.exotics} exotics, "
                f"{first.turns}/{first.turns_needed} turns."
            )
        case ev.TradeChanged():
            trade = f"{who.of(event.trade.offered_by)} trade with {who(event.trade.to)}"
            verb = "has" if event.news == "failed" else "is"
            return f"{trade} {verb} {event.news}. {one_line(event.reason or '')}".strip()
        case ev.Traded():
            return f"{who(event.trade.offered_by)} and {who(event.trade.to)} carry out their trade."
        case ev.ActivityChanged():
            return f"{who(event.seat)} is {'back' if event.active else 'inactive'}."
        case ev.RulingGiven():
            return f"The referee rules on {who(event.seat)}: {quoted(event.reason)}"
        case ev.TitanDefined():
            return f"A Titan can be bought for {event.hull.bp} BP."
        case ev.ConceptBanned():
            return f"The referee bans {quoted(event.concept)}."
        case ev.Eliminated():
            return f"{who(event.seat)} {'resigns' if event.resigned else 'has no ships left'}."
        case ev.ColonyClaimed():
            colony = event.colony
            return (
                f"{who(colony.seat)}, with {colony.fleet_bp} BP, claims {named(colony.site.name)}."
            )
    return _in_battle(event, who)


def _in_battle(event: Struct, who: Names) -> str | None:
    def name(party: Party) -> str:
        return who(party) if isinstance(party, int) else party

    match event:
        case bev.BattleDeclared():
            return (
                f"{name(event.attacker)} attacks "
                f"{name(event.defender)}{', by surprise' * event.surprised}."
            )
        case bev.BattleJoined():
            ours, theirs = len(event.attacker.units), len(event.defender.units)
            return f"The attacker brings {counted(ours, 'ship')}, and the defender {theirs}."
        case bev.SideUp():
            return f"Battle round {event.round}: the {event.side} acts."
        case bev.EcmSet():
            return f"The {event.side} sets its ECM to {listed(list(event.modes))}."
        case bev.Manoeuvred():
            rolls = " against ".join(_sum(each) for each in (event.check, event.against) if each)
            result = "succeeds" if event.succeeded else "fails"
            return (
                f"The {event.side}'s ship {event.ship} tries to {spoken(event.manoeuvre)}, and "
                f"{result}: {rolls or 'unopposed'}."
            )
        case bev.ShotFired():
            result = "it locks on" if event.missile else "a hit" if event.check.passed else "a miss"
            return (
                f"The {event.side}'s ship {event.ship} fires a {spoken(event.weapon)} at "
                f"{_at(event.target)}: {_sum(event.check)}, {result}."
            )
        case bev.MissileArrived():
            if event.check is None:
                return "A missile's target is gone."
            return (
                f"A missile reaches {_at(event.missile.target)}: {_sum(event.check)}, "
                f"{'a hit' if event.check.passed else 'a miss'}."
            )
        case bev.WingAttacked():
            hits = counted(sum(check.passed for check in event.checks), "hit")
            bonuses = _items(event.checks[0].modifiers)
            return (
                f"The {event.side}'s {_at(event.wing)} attacks {_at(event.target)}, at DC "
                f"{event.checks[0].needed}{f' with {bonuses}' if bonuses else ''}: {hits}."
            )
        case bev.Dogfight():
            return (
                f"Dogfight: the {event.side}'s {_sum(event.check)} against {_sum(event.against)}."
            )
        case bev.Intercepted():
            if event.check is None:
                return f"The {event.side} jams a missile."
            return (
                f"The {event.side}'s ship {event.ship} {'stops' if event.stopped else 'misses'} a "
                f"{spoken(event.threat)}: {_sum(event.check)}."
            )
        case bev.Damaged():
            fate = ", and is destroyed" if event.destroyed else ""
            return (
                f"The {event.side}'s ship {event.ship} loses {event.hull_lost} HP "
                f"({_items(event.items)}){fate}."
            )
        case bev.WingChanged():
            return (
                f"The {event.side}'s {_at(event.at)} has {event.wing.craft} craft "
                f"({spoken(event.cause)})."
            )
        case bev.BattleEnded():
            return (
                "The battle is over. "
                f"{f'The {event.held_by}' if event.held_by else 'Neither side'} holds the field."
            )
    return None
