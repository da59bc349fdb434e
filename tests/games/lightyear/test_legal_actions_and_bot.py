from collections import Counter
from itertools import product
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.games.lightyear import actions as act
from domain.games.lightyear import board, tables
from domain.games.lightyear.state import ShipTechnology
from projections.explanations.options import legal_actions
from projections.games.lightyear import GAME
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.bot.programmes import STYLES
from projections.games.lightyear.chart import Chart
from projections.simulation.bot_games import bot_sandbox, play_out
from starledger.testing.corpus import step
from tests.conformance.corpus import random_game
from tests.games.lightyear.boards import Board, at
from tests.games.lightyear.kit import all_fillings


def conceivable(state, seat):
    ships = [ship.id for ship in state.fleet(seat)]
    planets = range(1, len(state.planets) + 1)
    cells = [cell for r in range(state.settings.rows) for cell in board.row(state.settings, r)]
    small = range(-2, 3)
    for ship in ships:
        yield from (act.Move(ship, cell) for cell in cells)
        yield from (
            kind(ship) for kind in (act.Mine, act.RegenerateShields, act.Populate, act.Colonize)
        )
        yield from (act.Transfer(ship, *rest) for rest in product(small, small, [None, *ships]))
        yield from (act.Repair(ship, hull) for hull in range(32))
        yield from (
            act.Upgrade(ship, *rest) for rest in product(get_args(ShipTechnology), range(6))
        )
        yield from (act.Attack(ship, other.seat, other.id) for other in state.ships.values())
        yield from (act.Bombard(ship, *r) for r in product(planets, [None, *tables.FACILITY_NAMES]))
    for planet in planets:
        yield from (act.BuildShip(planet, kind) for kind in tables.DESIGNS)
        yield from (act.Research(planet, name) for name in tables.TECHNOLOGY_NAMES)
        yield from (act.BuildFacility(planet, name) for name in tables.FACILITY_NAMES)
        yield act.BuildMonument(planet)


@pytest.mark.parametrize("n", [0, 1, 2])
def test_whatever_the_judge_accepts_is_on_offer(n):
    sandbox = random_game("lightyear", n)
    for applied in sandbox.records[10:-1:45]:
        campaign, state = applied.after, applied.after.position.game
        legal = legal_actions(GAME, campaign, state.to_move)
        offered = {*legal.actions, *(each for form in legal.forms for each in all_fillings(form))}
        for action in set(conceivable(state, state.to_move)) - offered:
            with pytest.raises(Refusal):
                step(sandbox, campaign, Request(state.to_move, action))


def test_bots_win_in_more_than_one_way():
    results = [play_out(bot_sandbox(GAME, 2, seed, {})) for seed in range(1, 11)]
    endings = Counter(result.ending for result in results)
    assert endings["draw"] + endings["round_limit"] <= 1
    assert {"elimination", "industrial", "technological"} <= set(endings)


def test_the_bot_fires_on_a_raider_at_its_home():
    scene = Board().put(1, "heavy_fighter", at(1, 1), weapon=3).put(2, "assault_ship", at(1, 0))
    assert GAME.bot(scene.view(1), "normal", Random(1)).action == act.Attack("HF1", 2, "PA1")


def test_the_bot_sends_its_guard_to_meet_a_raider():
    scene = Board().put(1, "heavy_fighter", at(2, 0), weapon=3, warp=3)
    scene.put(2, "assault_ship", at(2, 3))
    assert GAME.bot(scene.view(1), "normal", Random(1)).action == act.Move("HF1", at(2, 2))


@pytest.mark.parametrize(
    ("field", "aims"),
    [("o", {"industrial", "war"}), ("c", {"technological", "war"}), (".", {"war"})],
)
def test_a_bot_aims_only_for_a_victory_whose_resource_remains(field, aims):
    drawing = "A . . . B\n x x x x\n. . . . .\n . . . .\n. . C . .".replace("x", field)
    scene = Board(drawing)
    assert {Plan(Chart(scene.view(seat), seat), STYLES["normal"]).aim for seat in (1, 2, 3)} == aims


def test_the_hard_bot_takes_a_hauler_out_of_a_fighters_reach():
    scene = Board().knows(1, command=4, loading=3).put(2, "light_fighter", at(0, 8))
    scene.put(1, "hauler", at(0, 3), warp=3, cargo=2, loading=3)
    scene.state = replace(scene.state, actions_left=1)
    chosen = GAME.bot(scene.view(1), "hard", Random(1))
    assert "gets away" in chosen.why
    assert chosen.action.to.distance(at(0, 8)) > at(0, 3).distance(at(0, 8))


def test_the_easy_bot_starts_no_fight():
    scene = Board().put(1, "light_fighter", at(4, 6), weapon=5).put(2, "hauler", at(4, 7))
    chosen = {level: GAME.bot(scene.view(1), level, Random(1)).action for level in STYLES}
    assert chosen["normal"] == chosen["hard"] == act.Attack("LF1", 2, "H1") != chosen["easy"]


def test_a_bot_stocks_a_colony_and_builds_there():
    used = (play_out(bot_sandbox(GAME, 2, seed, {}), ["easy"] * 2).events for seed in range(1, 9))
    assert any({"lightyear.planet_colonized", "lightyear.facility_built"} <= {*e} for e in used)
