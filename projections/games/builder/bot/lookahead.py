"""The hard bot plays out its builds, and fights a raid or a defence before it chooses one."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import Seat
from domain.games.builder import claims
from domain.games.builder.actions import Orders
from domain.games.builder.parts import Goods
from domain.games.builder.rules import RULES, Action
from domain.games.builder.state import Exodus, Nation
from projections.bots.advice import Advice
from projections.bots.lookahead import Candidate, Lookahead
from projections.games.builder.bot import fighting
from projections.games.builder.bot.orders import Council
from projections.games.builder.bot.styles import Style
from projections.games.builder.known import as_nation
from projections.games.builder.view import View, view

SAMPLES: Final = 3
EFFORT: Final = 4000
"""Actions, times the ships of all nations."""
BUILDS: Final = 3
TURNS: Final = 6
ODDS_TO_CONSIDER: Final = 1
METAL_A_POINT: Final = 25
MINING_SHIPS_USED: Final = 4
"""The metal of any more would only overflow."""
HOMELESS: Final = 100
"""What it costs to have no Colony ship, and so no claim."""


def _imagine(seen: View) -> Exodus:
    """A rival has a turn's metal in its hold, and gives no orders."""
    (books,), nations = seen.books, dict[Seat, Nation]()
    hidden = replace(
        books, hold=Goods(5, 5, 2 * METAL_A_POINT, 4), builds=(), deposits=(), sites=(), projects=[]
    )
    for each in seen.nations:
        is_own = each.seat == books.seat
        nations[each.seat] = replace(
            as_nation(each, books if is_own else hidden),
            ships_made=max((ship.id for ship in each.ships), default=0),
            contacts=tuple(npc.name for npc in seen.npcs) * is_own,
            orders=books.orders if is_own else Orders(),
            out=each.out or each.sheet is None,
        )
    battles = (each.as_fought() for each in seen.battles)
    return Exodus(
        seen.settings,
        refereed=False,
        stage=seen.stage,
        turn=seen.turn,
        nations=nations,
        npcs={npc.name: replace(npc, referee_commands=False) for npc in seen.npcs},
        leases=tuple(seen.leases),
        battles={battle.id: battle for battle in battles},
        titan=seen.titan,
    )


def _worth(state: Exodus, nation: Nation) -> float:
    settings = state.settings
    points: float = claims.score(settings, nation) - HOMELESS * (not nation.count("colony"))
    if state.outcome:
        return points
    turns_left = settings.round_limit - state.turn + 1 if settings.round_limit else TURNS
    metal = nation.hold.metal // 2 + settings.metal_an_exotic * nation.hold.exotics // 2
    for build in nation.builds:
        hull = state.catalogue.hull(build.design)
        if hull and build.turns_needed - build.turns <= turns_left:
            paid = (build.paid.exotics + 1) / (build.cost.exotics + 1)
            points += hull.bp * (build.turns / max(1, build.turns_needed) + paid / 2) / 1.5
    metal += 3 * min(MINING_SHIPS_USED, nation.count("mining")) * max(0, turns_left - 2)
    metal -= sum(ship.hull.hp - ship.hp for ship in nation.ships.values()) // 2
    progress = sum(each.progress / each.needed for each in nation.projects.values())
    return points + metal / METAL_A_POINT + progress * settings.research_points


def _lead(seat: Seat, state: Exodus) -> float:
    rivals = [_worth(state, each) for each in state.nations.values() if each.seat != seat]
    return _worth(state, state.nations[seat]) - sum(rivals) / max(1, len(rivals))


def _play_on(
    own: Seat, style: Style | None, last_turn: int, state: Exodus, seat: Seat
) -> Action | None:
    if state.turn > last_turn and not state.battles:
        return None
    if state.battle_of(seat):
        seen = view(state, seat)
        (battle,), (books,) = seen.battles, seen.books
        if battle.to_act:
            return fighting.command(seen, battle, books, is_timid=False).action
        return fighting.forces(seen, battle, seen.nation(seat))[0].action
    if seat != own or style is None:
        return Pass()
    council = Council(view(state, seat), style, Random(state.turn))
    return council.with_choices(next(iter(council.builds()), None), None).action


def _best(
    seen: View, candidates: Sequence[Candidate[Exodus, Action]], rng: Random
) -> Advice[Action]:
    (books,) = seen.books
    return Lookahead(
        rules=RULES,
        seat=books.seat,
        imagine=partial(_imagine, seen),
        value=partial(_lead, books.seat),
        samples=SAMPLES,
        most_actions=EFFORT // sum(len(each.fleet) for each in seen.nations),
    ).best(candidates, rng)


def forces(seen: View, choices: Sequence[Advice[Action]], rng: Random) -> Advice[Action]:
    play_on = partial(_play_on, seen.books[0].seat, None, 0)
    return _best(seen, [Candidate(each, play_on) for each in choices], rng)


def orders(seen: View, style: Style, rng: Random) -> Advice[Action]:
    council, seat = Council(seen, style, rng), seen.books[0].seat
    hulls = {council.with_choices(hull, None): hull for hull in council.builds()[:BUILDS]}
    play_on = partial(_play_on, seat, style, seen.turn + TURNS)
    hull = hulls[_best(seen, [Candidate(each, play_on) for each in hulls], rng)] if hulls else None
    targets = [each for odds, each in council.targets()[:2] if odds >= ODDS_TO_CONSIDER]
    play_on = partial(_play_on, seat, None, seen.turn)
    raids = [Candidate(council.with_choices(hull, each), play_on) for each in (None, *targets)]
    return _best(seen, raids, rng)
