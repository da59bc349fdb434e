"""The judgements that the rulebook leaves to a GM."""

from collections.abc import Iterator
from functools import reduce
from typing import assert_never

from msgspec.structs import astuple, replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Faults, about, player, require
from domain.campaign.types import Seat
from domain.games.builder import (
    claims,
    deals,
    defining,
    holds,
    npcs,
    powers,
    refits,
    tables,
    trades,
)
from domain.games.builder import events as ev
from domain.games.builder.battle_events import BattleQueued
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import evolve
from domain.games.builder.joining import mentions
from domain.games.builder.limits import nation_at, require_room
from domain.games.builder.orders import founded
from domain.games.builder.parts import Party, Sheet
from domain.games.builder.ships import check_fleet, launch
from domain.games.builder.state import ROLES, Battle, Exodus, Nation, Npc, Project, Site


def rule(state: Exodus, power: powers.Power, dice: Dice) -> Iterator[ev.Event]:
    match power:
        case powers.GrantBonus():
            others = [b for b in nation_at(state, power.seat).bonuses if b.name != power.bonus.name]
            require_room(len(others), "bonuses", "Remove or replace one", "bonus")
            yield ev.BonusGranted(power.seat, power.bonus)
        case powers.SetProject():
            yield _set_project(nation_at(state, power.seat), power)
        case powers.AdjustStock():
            yield from _adjust(nation_at(state, power.seat), power)
        case powers.Hazard() | powers.GrantShip() | powers.HealShip() | powers.RefitShip():
            yield from refits.rule(state, power)
        case (
            powers.DefineHull()
            | powers.DefineWeapon()
            | powers.DefineTechnology()
            | powers.UnlockHull()
        ):
            yield from defining.define(state, power)
        case powers.GrantTechnology():
            yield from defining.grant_technology(state, power)
        case powers.RuleOn():
            yield from _rule_on(state, power, dice)
        case powers.RollDice():
            seen_by = _audience(state, power.seen_by)
            # Each audience has its own count of rolls, so that no roll tells of a hidden one.
            subject = "referee" if seen_by is None else f"referee/{','.join(map(str, seen_by))}"
            dice.roll(
                power.die,
                "referee",
                subject=subject,
                number=power.number,
                seen_by=seen_by,
                joint=True,
            )
            yield ev.RefereeRolled(power.reason, seen_by)
        case powers.Narrate():
            yield ev.Narrated(power.text, power.npc, _audience(state, power.seen_by))
        case powers.OfferDeal():
            yield from deals.offer(state, power)
        case powers.ApproveTrade():
            yield trades.approve(state, power.offered_by, power.to)
        case powers.BeginEndgame():
            yield from claims.begin(state, power)
        case powers.RankClaims():
            yield from claims.rank(state, power, dice)
        case powers.CreateNpc():
            yield from _create_npc(state, power)
        case powers.DeclareBattle():
            yield _declare(state, power)
        case powers.SendPirates():
            with about("seat"):
                _require_battle_room(state, founded(state, power.seat))
            yield from npcs.pirates(state, power.seat, power.bp, power.surprised, dice)
        case powers.DefineTitan():
            require(
                state.titan is None,
                RuleError.BAD_RULING,
                "The Titan has its stats already. Only a rewind can change them.",
            )
            fields = {name: getattr(power, name) for name in power.__struct_fields__}
            yield ev.TitanDefined(tables.Hull("titan", "Titan", **fields, buildable=False))
        case powers.BlockTrade():
            trade = trades.pending(state, power.offered_by, power.to)
            yield ev.TradeChanged(replace(trade, status="closed"), "blocked", power.reason)
        case powers.BanConcept():
            yield from _ban(state, power.concept)
        case powers.AddSite():
            sites = (nation_at(state, power.seat) if power.seat else state).sites
            require_room(len(sites), "sites", "Give it to a nation that has fewer", "seat")
            yield ev.SiteFound(power.seat, Site(power.name, power.value))
        case powers.SetActive():
            nation = state.nations.get(power.seat) or nation_at(state, power.seat)
            require(
                not nation.out,
                RuleError.UNKNOWN_SEAT,
                f"{player(nation.seat)} is out of the game. Choose a player who is still in it.",
                at="seat",
            )
            yield ev.ActivityChanged(nation.seat, power.active)
        case _:
            assert_never(power)


def _audience(state: Exodus, seats: tuple[Seat, ...] | None) -> tuple[Seat, ...] | None:
    for n, seat in enumerate(seats or ()):
        require(
            seat in state.nations,
            RuleError.UNKNOWN_SEAT,
            f"{player(seat)} has no nation in the game. Choose a player who has one.",
            at=f"seen_by/{n}",
        )
    return None if seats is None else tuple(sorted(set(seats)))


def _rule_on(state: Exodus, power: powers.RuleOn, dice: Dice) -> Iterator[ev.Event]:
    found = [
        each for each in state.attempts if (each.seat, each.number) == (power.seat, power.number)
    ]
    require(
        found,
        RuleError.BAD_RULING,
        "No such task is waiting for a ruling. Choose one that your view lists.",
        at="number",
    )
    events: list[ev.Event] = [ev.AttemptRuled(found[0], power.text)]
    for n, effect in enumerate(power.effects):
        with about("effects", n, order=f"Effect {n + 1}"):
            made = list(rule(state, effect, dice))
        state = reduce(evolve, made, state)
        # Another nation that it touches has not been told the text, so it keeps the reason.
        events += (e for e in made if not (isinstance(e, ev.RulingGiven) and e.seat == power.seat))
    yield from events


def no_ruling(state: Exodus, dice: Dice) -> Iterator[ev.Event]:
    if state.attempts:
        return (ev.AttemptRuled(each, None) for each in state.attempts)
    return claims.claim_colonies(state, (), dice)


def _set_project(nation: Nation, power: powers.SetProject) -> ev.ProjectChanged:
    name = power.reward.name
    with Faults() as faults:
        with faults.about("reward", "name"):
            require_room(len(nation.projects.keys() - {name}), "projects", "Replace one of them")
            require(
                name not in tables.CORE_STATS,
                RuleError.BAD_RULING,
                f"Every nation has the project {name!r} already. Choose another name.",
            )
        require(
            power.progress < power.needed,
            RuleError.BAD_RULING,
            f"That project is finished already. Start it below {power.needed}, or grant the "
            "bonus outright.",
            at="progress",
        )
    return ev.ProjectChanged(power.seat, Project(name, power.progress, power.needed, power.reward))


def _adjust(nation: Nation, power: powers.AdjustStock) -> Iterator[ev.Event]:
    resource, held = power.resource, nation.hold[power.resource]
    require(
        held + power.amount >= 0,
        RuleError.BAD_RULING,
        f"{player(nation.seat)} has only {held} {resource}. Take no more than that.",
        at="amount",
    )
    yield ev.RulingGiven(nation.seat, power.reason)
    yield from holds.post("source:referee", nation.account, resource, power.amount, "ruling")
    yield from holds.post(nation.account, "sink:referee", resource, -power.amount, "ruling")


def _check_npc(state: Exodus, power: powers.CreateNpc) -> None:
    found = state.settings.most_contacts * len(state.nations)
    convoys = sum(npc.name.startswith("Convoy ") for npc in state.npcs.values())
    made = len(state.npcs) - min(convoys, found)
    with Faults() as faults:
        with faults.about("name"):
            require_room(made, "NPC fleets", "Use one of them")
            require(
                power.name not in state.npcs,
                RuleError.BAD_RULING,
                f"There is a fleet {power.name!r} already. Choose another name.",
            )
        with faults.about("ships"):
            check_fleet(power.ships, state.catalogue, first=1)
        for field, figures in (("stats", power.stats), ("loot", power.loot)):
            with faults.about(field):
                require(
                    max(astuple(figures)) <= tables.LARGEST_FIGURE,
                    RuleError.BAD_RULING,
                    f"An NPC's stats and loot are at most {tables.LARGEST_FIGURE}. Lower them.",
                )
        for index, seat in enumerate(power.met_by):
            with faults.about("met_by", index):
                founded(state, seat)


def _create_npc(state: Exodus, power: powers.CreateNpc) -> Iterator[ev.Event]:
    _check_npc(state, power)
    ships = launch(power.ships, state.catalogue, 1, "trained")
    npc = Npc(power.name, power.stats, ships, power.loot, referee_commands=power.referee_commands)
    yield ev.NpcChanged(npc)
    yield from (ev.NpcMet(seat, npc) for seat in dict.fromkeys(power.met_by))


def _require_battle_room(state: Exodus, nation: Nation) -> None:
    require(state.turn, RuleError.BAD_RULING, "Battles can be fought once set-up is over.")
    require(
        nation.active,
        RuleError.BAD_RULING,
        f"{player(nation.seat)} is inactive, and so is held back. Bring the nation back first.",
    )
    require_room(len(state.battles), "battles", "Wait for one to end")


def _check_party(state: Exodus, party: Party) -> None:
    if isinstance(party, int):
        _require_battle_room(state, founded(state, party))
    else:
        require(
            party in state.npcs,
            RuleError.UNKNOWN_FLEET,
            f"There is no fleet {party!r}. Create it first, or choose another.",
        )


def _declare(state: Exodus, power: powers.DeclareBattle) -> BattleQueued:
    battle = Battle(power.attacker, power.defender, power.surprised)
    with Faults() as faults:
        for role in ROLES:
            with faults.about(role):
                _check_party(state, battle.party(role))
        with faults.about("defender"):
            require(
                battle.seats and power.attacker != power.defender,
                RuleError.BAD_RULING,
                "A battle is between a nation and someone else. Choose another nation or an NPC "
                "fleet, or send pirates.",
            )
            require(
                battle.id not in state.battles,
                RuleError.BAD_RULING,
                "That battle has been declared already. Wait for it to end.",
            )
    return BattleQueued(power.attacker, power.defender, power.surprised)


def _ban(state: Exodus, concept: str) -> Iterator[ev.Event]:
    require_room(len(state.banned), "bans", "Ask the players to avoid it", "concept")
    yield ev.ConceptBanned(concept)
    for nation in state.survivors:
        if sheet := nation.sheet:
            struck = Sheet(
                f"Nation {nation.seat}" if mentions(sheet.name, concept) else sheet.name,
                tuple(race for race in sheet.races if not mentions(race, concept)),
                "" if mentions(sheet.history, concept) else sheet.history,
            )
            if struck != sheet:
                yield ev.SheetWritten(nation.seat, struck)
