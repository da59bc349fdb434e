"""A battle from its declaration to its spoils."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Faults, Refusal, player, require
from domain.campaign.ruleset.play import Pass
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder import holds
from domain.games.builder.aiming import ecm_systems
from domain.games.builder.combat import Exchange
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import then
from domain.games.builder.parts import Goods, Party, Skill
from domain.games.builder.settings import Settings
from domain.games.builder.ships import own_ship, stats_of
from domain.games.builder.state import (
    ROLES,
    Battle,
    Exodus,
    Modifier,
    Nation,
    Role,
    Ship,
    Side,
    Unit,
    Wing,
    other,
)
from domain.games.builder.tactics import default_ecm, house_command


def declares(battle: Battle, role: Role) -> bool:
    """NPC fleets, and a defender caught by surprise, fight with everything."""
    return isinstance(battle.party(role), int) and not (role == "defender" and battle.surprised)


def awaited(battle: Battle) -> tuple[Party, ...]:
    if battle.stage == "declaring":
        waiting = (role for role in ROLES if declares(battle, role) and role not in battle.declared)
        return tuple(map(battle.party, waiting))
    return (battle.party(battle.to_act),) if battle.to_act else ()


def can_retreat(state: Exodus, party: Party) -> bool:
    return not isinstance(party, int) or state.nations[party].hold.fuel > 0


def must_fight(state: Exodus, battle: Battle, nation: Nation) -> bool:
    return bool(nation.warships) and (battle.attacker == nation.seat or not state.refereed)


def declare(state: Exodus, nation: Nation, action: act.DeclareForces | Pass) -> Iterator[ev.Event]:
    battle = state.battle_of(nation.seat)
    if battle is None or battle.stage != "declaring":
        raise Refusal(
            RuleError.NO_BATTLE,
            "No battle is waiting for your forces. They are chosen once, as a raid or an attack "
            "begins.",
        )
    role = battle.role_of(nation.seat)
    require(
        declares(battle, role),
        RuleError.NO_BATTLE,
        "You were surprised, so every ship must fight. Wait for the attacker to choose its forces.",
    )
    if isinstance(action, Pass):
        action = act.DeclareForces(tuple(ship.id for ship in nation.warships), in_formation=True)
    with Faults() as faults:
        for index, number in enumerate(action.ships):
            with faults.about("ships", index):
                own_ship(nation, number)
        if must_fight(state, battle, nation):
            require(
                any(ship.id in action.ships for ship in nation.warships),
                RuleError.NO_WARSHIP,
                f"As the {role}, you must commit at least one warship, "
                f"such as {nation.warships[0].label}.",
                at="ships",
            )
    yield bev.ForcesSealed(battle.id, role, action)


def command(
    state: Exodus, party: Party, action: act.Command | Pass, dice: Dice
) -> Iterator[ev.Event]:
    battle = state.battle_of(party)
    if battle is None or battle.to_act is None or battle.party(battle.to_act) != party:
        raise Refusal(RuleError.NO_BATTLE, _why_no_command(battle))
    role, fuelled = battle.to_act, can_retreat(state, party)
    if isinstance(action, Pass):
        action = house_command(battle, role, can_retreat=fuelled)
    exchange = Exchange(state.settings, battle, role, state.turn, dice)
    state = yield from then(state, exchange.play(action, can_retreat=fuelled))
    yield from _next_turn(state, exchange.battle)


def _why_no_command(battle: Battle | None) -> str:
    if battle is None:
        return "That fleet is not in a battle. Commands are given once a raid or an attack begins."
    if battle.to_act is None:
        return "Forces are still being chosen for the battle. Wait until both sides have theirs."
    party = battle.party(battle.to_act)
    enemy = player(party) if isinstance(party, int) else f"the referee's fleet {party!r}"
    return f"The battle is waiting for {enemy}. Give your command after that."


def _next_turn(state: Exodus, battle: Battle) -> Iterator[ev.Event]:
    """A beaten side still gets the turn in which its missiles land."""
    role = other(battle.to_act) if battle.to_act else battle.first
    side, enemy = battle.sides[role], battle.sides[other(role)]
    new_round = role == battle.first
    quiet = new_round and battle.round - battle.last_loss >= state.settings.quiet_rounds
    if quiet or not enemy.engaged or not (side.engaged or side.missiles):
        yield from end(state, battle)
    else:
        yield bev.SideUp(battle.id, battle.round + new_round, role)


def carry_on(state: Exodus, dice: Dice) -> Iterator[ev.Event]:
    """Take every battle as far as it goes without a person."""
    while True:
        before = state
        for name in state.battles:
            state = yield from then(state, _step(state, state.battles[name], dice))
        if state is before:
            return


def _step(state: Exodus, battle: Battle, dice: Dice) -> Iterator[ev.Event]:
    parties = (battle.attacker, battle.defender)
    if not all(_can_fight(state, party) for party in parties):
        yield from end(state, battle)
    elif battle.stage == "queued":
        if not any(map(state.battle_of, parties)):
            yield from _introduce(state, battle)
    elif battle.to_act is None:
        if not awaited(battle):
            joined = bev.BattleJoined(battle.id, *(_muster(state, battle, role) for role in ROLES))
            state = yield from then(state, [joined])
            yield from _next_turn(state, state.battles[battle.id])
    else:
        party = battle.party(battle.to_act)
        by_the_house = not isinstance(party, int) and not state.npcs[party].referee_commands
        if by_the_house or not battle.sides[battle.to_act].engaged:
            yield from command(state, party, Pass(), dice)


def _can_fight(state: Exodus, party: Party) -> bool:
    if isinstance(party, int):
        return bool(state.nations[party].ships) and state.nations[party].active
    return party in state.npcs


def _introduce(state: Exodus, battle: Battle) -> Iterator[ev.Event]:
    for role in ROLES:
        seat, rival = battle.party(role), battle.party(other(role))
        if (
            isinstance(seat, int)
            and isinstance(rival, str)
            and rival not in state.nations[seat].contacts
        ):
            yield ev.NpcMet(seat, state.npcs[rival])
    yield bev.BattleDeclared(battle.id, battle.attacker, battle.defender, battle.surprised)


def _muster(state: Exodus, battle: Battle, role: Role) -> Side:
    party, forces = battle.party(role), battle.declared.get(role)
    if isinstance(party, int):
        nation = state.nations[party]
        core, ships, bonuses = nation.stats, tuple(nation.ships.values()), nation.bonuses
    else:
        core, ships, bonuses = state.npcs[party].stats, state.npcs[party].ships, ()
    forewarned = role == "attacker" or not battle.surprised
    units = tuple(
        Unit(
            ship,
            stats_of(ship.hull, core),
            shield=core.shields * ship.defences.count("shield"),
            fired_in=(-1,) * len(ship.weapons),
            in_formation=forces.in_formation if forces else forewarned,
        )
        for ship in ships
        if forces is None or ship.id in forces.ships
    )
    to_hit = tuple(Modifier(each.name, each.amount) for each in bonuses if each.effect == "to_hit")
    evades = state.settings.mobility == "against_damage" or UNSET
    return Side(
        units, ecm=default_ecm(ecm_systems(Side(units))), to_hit=to_hit, evades_damage=evades
    )


def end(state: Exodus, battle: Battle) -> Iterator[ev.Event]:
    standing = [
        role
        for role, side in battle.sides.items()
        if side.engaged and _can_fight(state, battle.party(role))
    ]
    held_by = standing[0] if len(standing) == 1 else None
    yield bev.BattleEnded(battle.id, held_by)
    for role in ROLES:
        party, units = battle.party(role), battle.sides.get(role, Side()).units
        left = [
            _home(state.settings, unit.ship, battle.last_loss > 0)
            for unit in units
            if unit.status != "destroyed"
        ]
        if not isinstance(party, int):
            yield from _npc_after(state, battle, role, left, beaten=held_by == other(role))
        elif not state.nations[party].out:
            changed = tuple(ship for ship in left if ship != state.nations[party].ships[ship.id])
            lost = tuple(unit.ship.id for unit in units if unit.status == "destroyed")
            if changed or lost:
                yield ev.FleetChanged(party, "battle", changed, lost)
    if (
        held_by == "attacker"
        and isinstance(battle.defender, int)
        and state.nations[battle.defender].active
    ):
        yield from _plunder(state, battle.attacker, battle.defender)


def _home(settings: Settings, ship: Ship, fought: bool) -> Ship:
    return replace(
        ship,
        wings=tuple(
            _seasoned(settings, wing) if fought and wing.craft else wing for wing in ship.wings
        ),
    )


def _seasoned(settings: Settings, wing: Wing) -> Wing:
    battles = wing.battles + 1
    skill: Skill = "veteran" if battles >= settings.veteran_after else wing.skill
    return Wing(wing.kind, wing.craft, "ace" if battles >= settings.ace_after else skill, battles)


def _npc_after(
    state: Exodus, battle: Battle, role: Role, left: list[Ship], *, beaten: bool
) -> Iterator[ev.Event]:
    npc, victor = state.npcs.get(str(battle.party(role))), battle.party(other(role))
    if npc is None:
        return
    if beaten and isinstance(victor, int):
        yield from holds.move(npc.loot, "source:loot", state.nations[victor].account, "loot")
    if beaten or npc.pirates or (battle.sides and not left):
        yield ev.NpcGone(npc.name)
    elif battle.sides:
        yield ev.NpcChanged(replace(npc, ships=tuple(left)))


def _plunder(state: Exodus, attacker: Party, defender: Seat) -> Iterator[ev.Event]:
    loser = state.nations[defender]
    share = state.settings.plunder_share
    spoils = Goods(metal=loser.hold.metal // share, exotics=loser.hold.exotics // share)
    taker = state.nations[attacker].account if isinstance(attacker, int) else "sink:plunder"
    yield from holds.move(spoils, loser.account, taker, "plunder")
