"""Choosing forces, and a round's command."""

from collections.abc import Iterator

from domain.campaign.text import listed
from domain.games.builder import actions as act
from domain.games.builder import aiming, commands, tables
from domain.games.builder.parts import Party, Target
from domain.games.builder.settings import Settings
from domain.games.builder.state import Battle, Role, Side, Unit, other
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue, known, odds, words
from projections.games.builder.descriptions.battles import (
    chance_to_hit,
    engines_command,
    every_warship,
)
from projections.games.builder.offers import fields
from projections.games.builder.picture import fleet_key, unit_key
from projections.games.builder.view import BattleView, NationView, View
from projections.narrative.phrases import Names, capital


def offers(seen: View, party: Party, who: Names) -> Iterator[Offer]:
    battle, nation = known.battle_of(seen, party), known.nation_at(seen, party)
    if battle is None:
        return
    subject = f"Battle: {' against '.join(words.party(each.party, who) for each in battle.sides)}"
    if battle.stage == "fighting":
        yield from _commands(seen, battle, party, subject)
    elif nation:
        yield _forces(battle, nation, subject)


def _forces(battle: BattleView, nation: NationView, subject: str) -> Offer:
    side = battle.side_of(nation.seat)
    first = battle.as_fought().first == side.role
    ships = (
        fields.ship(
            nation.seat, each.ship, f"{words.hull_points(each.ship)}, {words.stats(each.stats)}."
        )
        for each in nation.fleet
    )
    return Offer(
        "forces",
        subject,
        every_warship(nation),
        thing=fleet_key(nation.seat),
        fields={
            "ships": fields.several("Ships that fight", "Ship", ships),
            "in_formation": forms.flag(
                "Start in formation",
                "Ships in formation share anti-missile cover, and are all flanked together.",
            ),
        },
        label="Replace your forces" if side.declared else "Choose your forces",
        effect=(
            f"You are the {side.role}, and go {'first' if first else 'second'}. Ships that are "
            "held back are safe. The enemy learns your choice only when the fighting starts."
        ),
    )


def _commands(seen: View, view: BattleView, party: Party, subject: str) -> Iterator[Offer]:
    battle, role = view.as_fought(), view.side_of(party).role
    fleet = party if isinstance(party, str) else None
    name, ours = f"command:{fleet}" if fleet else "command", fleet_key(party)
    side, books = battle.sides[role], known.books_of(seen, party)
    suggested = engines_command(seen, fleet)
    order = forms.either(
        "Order", _order_forms(seen.settings, battle, role, not books or books.hold.fuel > 0)
    )
    yield Offer(
        name,
        subject,
        suggested,
        thing=ours,
        fields={
            "orders": forms.many("Orders", order, len(side.engaged), "A ship with no order waits."),
            "sorties": _sorties(battle, role),
            "ecm": _ecm(side),
        },
        effect=(
            "Give each ship one order: fire, form up, flank or retreat. Wings attack as well. "
            "The enemy's defences then roll, and the damage lands."
        ),
    )

    def ready(key: str, label: str, order: act.ShipOrder, thing: str = ours) -> Offer:
        return Offer(
            f"{key}:{fleet}" if fleet else key,
            subject,
            act.Command((order,), fleet=fleet),
            thing,
            label=label,
        )

    if fleet:
        yield Offer(
            f"auto:{fleet}", subject, suggested, ours, label="Let the engine command this round"
        )
    yield ready("fire", "Fire at will", act.Fire())
    for unit in battle.sides[other(role)].engaged:
        ship, thing = unit.ship, unit_key(battle.party(other(role)), unit.ship.id)
        fire = act.Fire(None, (Target(ship.id),))
        yield ready(f"fire-at:{ship.id}", f"Fire everything at {ship.label}", fire, thing)
    yield ready("retreat", "Retreat with every ship", act.Retreat())


def _own(battle: Battle, role: Role, unit: Unit, *, to_fire: bool) -> Choice:
    ship = unit.ship
    ready = [words.weapon(ship, slot) for slot in aiming.ready_slots(unit, battle.round)]
    about = (
        f"Offense {unit.stats.offense}. Ready: {listed(ready) or 'no weapon'}."
        if to_fire
        else f"{words.hull_points(ship)}, Mobility {unit.stats.mobility}."
    )
    return Choice(ship.id, ship.label, about, unit_key(battle.party(role), ship.id))


def _targets(battle: Battle, role: Role) -> dict[Target, Choice]:
    enemy, party = battle.sides[other(role)], battle.party(other(role))
    targets = [*(Target(unit.ship.id) for unit in enemy.engaged), *(at for at, _ in enemy.flying())]
    return {
        at: Choice(at, capital(commands.label(enemy, at)), thing=unit_key(party, at.ship))
        for at in targets
    }


def _about_target(battle: Battle, role: Role, target: Target) -> str:
    enemy = battle.sides[other(role)]
    unit, wing = enemy.unit(target.ship), enemy.wing(target)
    state = f"{wing.craft} craft" if wing else words.hull_points(unit.ship) if unit else ""
    shield = f", shield {unit.shield}" if unit and unit.shield and not wing else ""
    carried = {
        words.weapon(each.ship, slot): (each.ship, slot)
        for each in battle.sides[role].engaged
        for slot in range(1, len(each.ship.weapons) + 1)
    }
    chances = ", ".join(
        f"{name} {chance_to_hit(battle, role, *at, target)}" for name, at in carried.items()
    )
    return (
        f"{state}{shield}, Defense {aiming.stats(enemy, target).defense}."
        f"{f' To hit: {chances}.' if chances else ''}"
    )


def _order_forms(
    settings: Settings, battle: Battle, role: Role, can_retreat: bool
) -> Iterator[Schema]:
    def ships(*, to_fire: bool = False) -> Schema:
        units = (_own(battle, role, unit, to_fire=to_fire) for unit in battle.sides[role].engaged)
        rest = forms.fixed("Every ship with no other order", None)
        return forms.either("Ships", [rest, fields.several("These ships", "Ship", units)])

    enemy, targets = battle.sides[other(role)], _targets(battle, role)
    aimed = [
        choice._replace(about=_about_target(battle, role, at)) for at, choice in targets.items()
    ]
    which = forms.many(
        "Targets",
        forms.choice("Target", aimed) if aimed else None,
        fields.limits(act.Fire, "targets").max_length,
        "One for each weapon in turn, and the last takes any more. With none, the engine picks.",
    )
    yield fields.tagged(
        act.Fire,
        "Fire",
        {"ships": ships(to_fire=True), "targets": which},
        "Every ready weapon fires.",
    )
    yield fields.tagged(
        act.FormUp,
        "Form up",
        {"ships": ships()},
        f"Works on {settings.formation_dc} or more ({odds.to_pass(settings.formation_dc)}). "
        "Ships in formation share anti-missile cover.",
    )
    contest = f"Each side rolls a d100 and adds {tables.MOBILITY_CHECK} for each point of Mobility."
    if hulls := [
        choice._replace(about=f"Mobility {aiming.stats(enemy, at).mobility}.")
        for at, choice in targets.items()
        if not at.wing
    ]:
        flank = {"target": forms.choice("Target", hulls), "ships": ships()}
        yield fields.tagged(
            act.Flank, "Flank", flank, f"Doubles Offense on the next volley there. {contest}"
        )
    if can_retreat:
        about = f"Only an enemy that went for the ship last round can stop it. {contest}"
        yield fields.tagged(act.Retreat, "Retreat", {"ships": ships()}, about)


def _sorties(battle: Battle, role: Role) -> Schema:
    """One shape for each carrier's fighters and one for its bombers, since they share targets."""
    side, enemy, targets = battle.sides[role], battle.sides[other(role)], _targets(battle, role)
    kinds = []
    for unit in side.engaged:
        for kind, craft in tables.CRAFT.items():
            wings = {n: w for n, w in enumerate(unit.ship.wings, 1) if w.craft and w.kind == kind}
            if not wings:
                continue
            any_wing = next(iter(wings.values()))
            reached = (c for at, c in targets.items() if aiming.can_strike(any_wing, enemy, at))
            numbers = (
                Choice(n, f"Wing {n}", f"{wing.craft} craft, {wing.skill.title()}.")
                for n, wing in wings.items()
            )
            kinds.append(
                forms.group(
                    f"{kind.title()}s of {unit.ship.label}",
                    {
                        "ship": forms.fixed("Carrier", unit.ship.id),
                        "wing": forms.choice("Wing", numbers),
                        "target": forms.choice("Target", [Choice(None, "Hold fire"), *reached]),
                    },
                    f"Each craft needs {craft.gun.dc} to hit a ship. Against a wing, it dogfights.",
                    thing=unit_key(battle.party(role), unit.ship.id),
                )
            )
    sortie = forms.either("Sortie", kinds) if kinds else None
    return forms.many(
        "Sorties", sortie, len(side.flying()), "A wing with none picks its own target."
    )


def _ecm(side: Side) -> Schema:
    if not (systems := aiming.ecm_systems(side)):
        return forms.fixed("ECM", None, "No ECM system is engaged.")
    modes = (Choice(mode, mode.title(), about) for mode, about in catalogue.ECM_MODES.items())
    return forms.either(
        "ECM",
        [
            forms.fixed(f"Stay on {words.some(side.ecm[:systems])}", None),
            forms.many("Set each system", forms.choice("Mode", modes), systems, least=systems),
        ],
    )
