"""The house's NPC fleets: convoys to find, and pirates to be found by."""

from collections.abc import Iterator
from itertools import count

from domain.campaign.dice.rolls import Dice
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import tables
from domain.games.builder.battle_events import BattleQueued
from domain.games.builder.catalogue import Catalogue
from domain.games.builder.parts import Design, Goods, Stats
from domain.games.builder.settings import Settings
from domain.games.builder.ships import launch
from domain.games.builder.state import Exodus, Nation, Npc

WARSHIPS = (
    Design("light_cruiser", ("railgun", "missile"), ("shield", "anti_missile")),
    Design("destroyer", ("laser", "missile"), ("kinetic_armor",)),
    Design("frigate", ("railgun",), ("energy_armor",)),
    Design("corvette", ("laser",)),
)
_PRINTED = Catalogue(Settings())


def growth(settings: Settings, turn: int) -> int:
    """The BP that the passing turns add to a convoy, or to pirates."""
    return min(turn // settings.turns_a_bp, settings.most_npc_growth)


def loot(settings: Settings, bp: int) -> Goods:
    return Goods(metal=settings.loot_metal * bp, exotics=settings.loot_exotics * bp)


def _roll_fleet(state: Exodus, seat: Seat, kind: str, bp: int, dice: Dice) -> Npc:
    """NPC stats are on smaller dice than a nation's."""
    core = dice.roll(state.settings.npc_stat_die, "NPC stats", seat=seat, number=3, seen_by=(seat,))
    (shields,) = dice.roll(state.settings.npc_shield_die, "NPC shields", seat=seat, seen_by=(seat,))
    designs, left = [], bp
    for design in WARSHIPS:
        number, left = divmod(left, tables.HULLS[design.hull].bp)
        designs += [design] * number
    names = (f"{kind} {seat}-{state.turn}{'+' * n}" for n in count())
    return Npc(
        next(name for name in names if name not in state.npcs),
        Stats(core[0], core[1], core[2], shields),
        launch(designs, _PRINTED, 1, "trained"),
        loot=loot(state.settings, bp),
        pirates=kind == "Pirates",
    )


def convoy(state: Exodus, seat: Seat, dice: Dice) -> Iterator[ev.Event]:
    (size,) = dice.roll(state.settings.convoy_die, "NPC size", seat=seat, seen_by=(seat,))
    npc = _roll_fleet(state, seat, "Convoy", size + growth(state.settings, state.turn), dice)
    yield ev.NpcChanged(npc)
    yield ev.NpcMet(seat, npc)


def pirates(state: Exodus, seat: Seat, bp: int, surprised: bool, dice: Dice) -> Iterator[ev.Event]:
    npc = _roll_fleet(state, seat, "Pirates", bp, dice)
    yield ev.NpcChanged(npc)
    yield BattleQueued(npc.name, seat, surprised)


def is_escorted(state: Exodus, nation: Nation) -> bool:
    hired = (each for each in state.leases if (each.service, each.hirer) == ("escort", nation.seat))
    guards = [nation, *(state.nations[lease.lender] for lease in hired)]
    return any(guard.active and guard.warships for guard in guards)


def risk_pirates(
    state: Exodus, nation: Nation, orders: act.Orders, dice: Dice
) -> Iterator[ev.Event]:
    worked = any(isinstance(task, act.Rolled) for task in orders.tasks)
    if worked and state.settings.pirate_risk and not is_escorted(state, nation):
        (face,) = dice.roll(100, "pirates", seat=nation.seat, seen_by=(nation.seat,))
        if face <= state.settings.pirate_risk:
            yield from pirates(
                state,
                nation.seat,
                state.settings.pirate_bp + growth(state.settings, state.turn),
                True,
                dice,
            )
