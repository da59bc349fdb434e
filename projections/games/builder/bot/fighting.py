"""The bot in a battle."""

from typing import Final

from domain.games.builder import actions as act
from domain.games.builder.parts import Party
from domain.games.builder.rules import Action
from domain.games.builder.state import other
from domain.games.builder.tactics import house_command
from projections.bots.advice import Advice
from projections.games.builder.bot.designs import Fleet, odds
from projections.games.builder.view import BattleView, Books, NationView, View

ODDS_TO_STAND: Final = 1.3
ODDS_TO_RUN: Final = 0.7


def fleet_of(view: View, party: Party) -> Fleet:
    if isinstance(party, int):
        return Fleet(view.nation(party).stats, view.nation(party).ships)
    npc = next(each for each in view.npcs if each.name == party)
    return Fleet(npc.stats, npc.ships)


def forces(view: View, battle: BattleView, nation: NationView) -> list[Advice[Action]]:
    """The usual choice first."""
    enemy = next(side.party for side in battle.sides if side.party != nation.seat)
    ours = fleet_of(view, nation.seat)
    fit = [ship for ship in ours.warships if 2 * ship.hp > ship.hull.hp] or ours.warships
    cheapest = sorted(ours.warships, key=lambda ship: ship.hull.bp)[:1]
    choices: list[Advice[Action]] = [
        Advice(
            act.DeclareForces(tuple(ship.id for ship in fit), in_formation=True),
            "Your warships have the best chance together, and civilians are safe if held back.",
        ),
        Advice(
            act.DeclareForces(tuple(ship.id for ship in cheapest)),
            "This battle could go badly, so risk only one ship, and retreat it at once.",
        ),
    ]
    is_sound = odds(Fleet(ours.stats, fit), fleet_of(view, enemy)) >= ODDS_TO_STAND
    return choices if is_sound or battle.side_of(nation.seat).role == "attacker" else choices[::-1]


def command(view: View, battle: BattleView, books: Books, *, is_timid: bool) -> Advice[Action]:
    role, fought = battle.to_act, battle.as_fought()
    assert role
    ours, theirs = (
        Fleet(
            fleet_of(view, fought.party(side)).stats, [u.ship for u in fought.sides[side].engaged]
        )
        for side in (role, other(role))
    )
    if books.hold.fuel and theirs.warships and odds(ours, theirs) < ODDS_TO_RUN + is_timid:
        why = "Your ships would lose this battle, and they are worth more than the plunder."
        return Advice(act.Command((act.Retreat(),)), why)
    return Advice(
        house_command(fought, role, can_retreat=books.hold.fuel > 0),
        "Each ship fires where it should do most harm, and any that is crippled or unarmed leaves.",
    )
