import pytest
from msgspec.structs import astuple, replace

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.ruleset.postings import Posted
from domain.games.lightyear import actions as act
from domain.games.lightyear.settings import Settings
from projections.explanations.options import check, options
from projections.explanations.types import Measure
from projections.games.lightyear import GAME
from projections.ledger.types import Entry
from projections.narrative.phrases import Names
from projections.narrative.scene import Line, Scene
from projections.simulation.sandbox import Sandbox
from tests.games.lightyear.boards import Board, at
from tests.games.lightyear.test_setup_and_turns import started

WHO = Names({1: "Ada", 2: "Bo", 3: "Cy"})
GALAXY = """
    A . o c . . C
     . . . . . .
    . . O . . ? .
     . . . . . .
    . * ? . . . B
"""
HOME, ORE, FREE_PLANET, BESIDE_BO = at(0, 0), at(0, 2), at(2, 2), at(4, 5)
BOS_HOME = 4


def story(board, action, *rolls, viewer=1):
    before = board.view(viewer)
    board.do(1, action, rolls)
    events = board.told(viewer)
    scene = Scene(
        WHO, events, action if viewer == 1 else None, lambda: before, lambda: board.view(viewer)
    )
    lines = []
    for index, event in enumerate(events):
        scene.move_to(index)
        told = GAME.tell(event, scene) or ()
        lines += [told] if isinstance(told, str | Line) else told
    assert not scene.rolls()
    return [each.text if isinstance(each, Line) else each for each in lines]


def faults(board, action):
    with pytest.raises(Refusal) as caught:
        board.do(1, action)
    return [(each.at, each.reason.code) for each in caught.value.faults]


def offered(board, seat=1):
    return {each.id: each for each in GAME.offers(board.view(seat), WHO)}


def entries(board, action, *rolls, viewer=1):
    board.do(1, action, rolls)
    events = board.told(viewer)
    return [
        Entry(
            1,
            *astuple(each),
            tuple(GAME.deciding_rolls(events, n)),
            1,
            action if viewer == 1 else None,
        )
        for n, each in enumerate(events)
        if isinstance(each, Posted)
    ]


def opening():
    sandbox = Sandbox(GAME, seats=2, seed=1, settings={})
    for seat in (1, 2):
        sandbox.act(seat, Pass())
    return sandbox.campaign, *sandbox.awaiting


def test_a_ship_that_cannot_be_built_yet_has_its_price_its_effect_and_the_remedy():
    campaign, mover = opening()
    found = {each.id: each for each in options(GAME, campaign, mover)}
    hauler = found[f"planet:{mover}:build:hauler"]
    assert hauler.why_not == "Scout 1 is on the Shipyard. Move it off to build."
    assert check(GAME, campaign, mover, hauler.action).summary == (
        "Build a Hauler: 10 Ore, 1 Crystal. It carries nothing until you fit Cargo and Loading."
    )
    assert found[f"planet:{mover}:build:monument"].why_not == (
        f"The Victory Monument costs 500 Ore, and Planet {mover} holds 10 Ore and 10 Crystal. "
        "Bring it 490 Ore by ship."
    )


def test_a_waiting_seat_learns_what_its_own_turn_would_allow():
    campaign, mover = opening()
    found = {each.id: each for each in options(GAME, campaign, 3 - mover)}
    assert not found["S1:move"].available
    assert found["S1:move"].why_not_later is None
    assert found["S1:mine"].why_not_later.startswith("Scout 1 is not in an asteroid field.")


def test_a_waiting_seat_learns_nothing_of_the_rivals_turn():
    board = Board(GALAXY, fog="sensors").put(1, "scout", at(1, 0)).put(2, "scout", BESIDE_BO)
    board.do(1, act.Move("S1", at(1, 1)))
    board.state = GAME.own_turn(board.state, 2)
    assert (board.state.moved, board.state.actions_left) == ((), 1)
    board.do(2, act.Move("S1", at(4, 4)))


def test_a_move_offers_each_cell_with_its_chances():
    move = offered(Board(GALAXY).put(1, "scout", at(4, 3)))["S1:move"]
    cells = {each["title"]: each.get("description") for each in move.fields["to"]["oneOf"]}
    assert cells["(0, 4), unexplored"] == "It may hold a planet (4 in 20)."


def test_an_upgrade_offers_the_levels_that_are_known_and_affordable():
    board = Board(GALAXY).put(1, "hauler", HOME, cargo=1).knows(1, cargo=5).stock(1, crystal=3)
    levels = offered(board)["H1:upgrade:cargo"].fields["level"]["oneOf"]
    assert [each["description"] for each in levels] == [
        "A hold of 40, for 2 Crystal.",
        "A hold of 60, for 3 Crystal.",
    ]


def test_a_full_ship_is_offered_an_even_swap():
    board = Board(GALAXY).put(1, "scout", at(1, 1), cargo=1, loading=2, ore=10)
    board.put(1, "scout", at(1, 2), cargo=1, loading=2, crystal=10)
    board.do(1, offered(board)["S1:transfer:S2"].action)


def test_a_ship_that_is_shut_in_is_still_offered_a_move():
    board = Board(GALAXY).put(1, "hauler", HOME).put(1, "scout", at(0, 1)).put(1, "scout", at(1, 0))
    board.refuses(1, offered(board)["H1:move"].action, "path_blocked", "Move it first")


@pytest.mark.parametrize(("fog", "is_offered"), [("ledgers", True), ("sensors", False)])
def test_only_a_ship_in_sight_is_offered_as_a_target(fog, is_offered):
    board = Board(GALAXY, fog=fog).put(1, "light_fighter", HOME).put(2, "scout", BESIDE_BO)
    assert ("LF1:attack:2:S1" in offered(board)) is is_offered


@pytest.mark.parametrize(("fog", "is_told"), [("ledgers", False), ("none", True)])
def test_a_targets_hull_is_told_only_without_fog(fog, is_told):
    board = Board(GALAXY, fog=fog).put(1, "scout", HOME, weapon=3).put(2, "scout", at(0, 1))
    effect = GAME.describe(board.view(1), act.Attack("S1", 2, "S1"), WHO).effect
    assert "capped by its damage limit of 2" in effect
    assert ("5 hull points" in effect) is is_told


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (
            act.BuildShip(1, "hauler"),
            [("planet", "shipyard_occupied"), ("kind", "not_enough_goods")],
        ),
        (act.Mine("H1"), [("ship", "no_field"), ("ship", "not_fitted"), ("ship", "not_fitted")]),
        (
            act.Transfer("S1", 11, -1),
            [
                ("ore", "over_loading_speed"),
                ("ore", "not_enough_goods"),
                ("crystal", "not_enough_goods"),
            ],
        ),
        (
            act.Upgrade("H1", "bombardment", 2),
            [
                ("ship", "not_your_planet"),
                ("technology", "wrong_ship_type"),
                ("level", "bad_upgrade"),
            ],
        ),
        (act.Repair("H1", 99), [("ship", "not_your_planet"), ("hull", "bad_repair")]),
        (act.Attack("H1", 2, "S1"), [("ship", "not_fitted"), ("target", "no_target")]),
        (
            act.Bombard("H1", BOS_HOME),
            [
                ("ship", "wrong_ship_type"),
                ("planet", "no_target"),
                ("facility", "name_the_facility"),
            ],
        ),
    ],
)
def test_every_fault_is_reported_with_its_field(action, expected):
    board = Board(GALAXY).put(1, "scout", HOME, cargo=1, loading=1).put(1, "hauler", at(3, 3))
    assert faults(board, action) == expected


def test_every_fault_of_a_home_is_reported():
    assert faults(started(), act.ChooseHome(" ", at(0, 5), at(3, 3), 1, 1)) == [
        ("planet", "bad_home"),
        ("symbol", "bad_symbol"),
        ("crystal", "bad_split"),
    ]


@pytest.mark.parametrize(
    ("kind", "cell", "action", "warnings"),
    [
        ("scout", HOME, Pass(), ["unused_actions"]),
        ("scout", HOME, act.ChooseHome("X", HOME, HOME, 20, 0), ["one_resource"]),
        ("scout", HOME, act.Move("S1", at(0, 1)), []),
        ("hauler", HOME, act.Move("H1", at(0, 1)), ["not_fitted"]),
        ("colony_ship", HOME, act.Move("C1", at(0, 1)), ["no_colonists"]),
        ("scout", FREE_PLANET, act.Transfer("S1", -1), ["unguarded_goods"]),
        ("scout", HOME, act.Transfer("S1", -1), []),
        ("scout", ORE, act.BuildShip(1, "hauler"), ["cannot_fit"]),
        ("scout", ORE, act.BuildShip(1, "heavy_fighter"), []),
        ("scout", HOME, act.Upgrade("S1", "cargo", 2), ["no_gain"]),
        ("scout", HOME, act.Upgrade("S1", "loading", 1), ["lower_level"]),
        ("scout", HOME, act.Upgrade("S1", "loading", 2), []),
        ("scout", HOME, act.Research(1, "stellar_dominance"), ["no_gain"]),
        ("assault_ship", BESIDE_BO, act.Bombard("PA1", BOS_HOME, "shipyard"), ["not_fitted"]),
    ],
)
def test_what_is_probably_unmeant_has_a_warning(kind, cell, action, warnings):
    board = Board(GALAXY, technological_victory=False).put(1, kind, cell, cargo=1)
    board.knows(1, cargo=2, loading=3).stock(1, 20, 2)
    assert [each.code for each in GAME.describe(board.view(1), action, WHO).warnings] == warnings


@pytest.mark.parametrize(
    ("roll", "aboard", "result"),
    [
        (3, 0, "rolls 3, not capped: 3 Ore."),
        (12, 0, "rolls 12, capped by its loading rate of 5: 5 Ore."),
        (12, 8, "rolls 12, capped by its free hold of 2: 2 Ore."),
    ],
)
def test_mining_says_what_capped_the_roll(roll, aboard, result):
    board = Board(GALAXY).put(1, "scout", ORE, cargo=1, loading=5, ore=aboard)
    assert story(board, act.Mine("S1"), roll) == [f"Ada's Scout 1 mines at (2, 0), {result}"]


@pytest.mark.parametrize(
    ("viewer", "result", "more"),
    [
        (1, ", capped by its damage limit of 4: 4 damage.", []),
        (
            2,
            ", capped by its damage limit of 4: 4 damage.",
            [
                "Bo's Light Fighter 1 loses 3 shield charges and 1 hull point, "
                "and has 4 hull points left."
            ],
        ),
        (3, ": that much damage, unless its secret damage limit is lower.", []),
    ],
)
def test_an_attack_is_told_as_far_as_each_side_knows_it(viewer, result, more):
    board = Board(GALAXY).put(1, "heavy_fighter", at(1, 1), weapon=4)
    board.put(2, "light_fighter", at(1, 2), shields=3, shield_capacity=3)
    assert story(board, act.Attack("HF1", 2, "LF1"), 17, viewer=viewer) == [
        "Battle: Ada attacks Bo",
        f"Ada's Heavy Fighter 1 fires on Bo's Light Fighter 1, rolls 17{result}",
        *more,
    ]


@pytest.mark.parametrize(
    ("fog", "viewer", "needs"),
    [
        ("ledgers", 1, 15),
        ("ledgers", 2, "a secret number"),
        ("sensors", 2, "a secret number"),
        ("none", 2, 15),
    ],
)
def test_a_bombardment_says_what_it_needed_to_those_who_may_know(fog, viewer, needs):
    board = Board(GALAXY, fog=fog).put(1, "assault_ship", BESIDE_BO, bombardment=5)
    assert story(board, act.Bombard("PA1", BOS_HOME, "shipyard"), 11, viewer=viewer) == [
        "Battle: Ada bombards Planet 4",
        f"Ada's Assault Ship 1 aims at the Shipyard, needs {needs}, rolls 11: a miss.",
    ]


@pytest.mark.parametrize(("viewer", "explorer"), [(1, "Ada's Scout 1"), (3, "Ada")])
def test_exploring_says_what_was_needed_and_names_only_a_scout_in_sight(viewer, explorer):
    board = Board(GALAXY, fog="sensors").put(1, "scout", at(4, 3))
    assert story(board, act.Move("S1", at(4, 2)), 3, viewer=viewer) == [
        f"{explorer} explores (0, 4) beside a star, needs 1 to 4 for a planet, rolls 3: Planet 5."
    ]


def test_a_mining_entry_has_its_roll():
    board = Board(GALAXY).put(1, "scout", ORE, cargo=1, loading=5)
    (entry,) = entries(board, act.Mine("S1"), 4)
    assert [(each.purpose, each.faces) for each in entry.rolls] == [("mining", (4,))]
    assert GAME.tell_entry(entry, board.view(1), WHO) == (
        "Ada's Scout 1 mines 4 Ore from the field at (2, 0). It rolled 4."
    )


def test_the_roll_that_sinks_a_ship_does_not_decide_its_cargo():
    board = Board(GALAXY, fog="none").put(1, "heavy_fighter", at(1, 1), weapon=9)
    board.put(2, "hauler", at(1, 2), cargo=1, ore=4)
    (entry,) = entries(board, act.Attack("HF1", 2, "H1"), 9)
    assert any(isinstance(each, DiceRolled) for each in board.told(1))
    assert (entry.reason, entry.rolls) == ("wreck", ())


@pytest.mark.parametrize(
    ("action", "viewer", "text"),
    [
        (act.Research(1, "warp"), 1, "Planet 1 pays 2 Crystal to research Warp Speed."),
        (act.Research(1, "warp"), 2, "Planet 1 pays 2 Crystal for something undisclosed."),
        (act.Transfer("S1", -2), 1, "Ada's Scout 1 unloads 2 Ore onto Planet 1."),
        (act.Transfer("S1", -2), 2, "An unseen ship unloads 2 Ore onto Planet 1."),
    ],
)
def test_an_entry_says_what_the_viewer_knows(action, viewer, text):
    board = Board(GALAXY, fog="sensors").put(1, "scout", HOME, cargo=1, loading=2, ore=2)
    (entry,) = entries(board.stock(1, crystal=2), action, viewer=viewer)
    assert GAME.tell_entry(entry, board.view(viewer), WHO) == text


def measures(board, viewer):
    return next(iter(GAME.standings(board.view(viewer)))).measures


def test_standings_show_progress_toward_each_victory():
    board = Board(GALAXY).put(1, "hauler", ORE, cargo=1, ore=4).faction(1, military_points=7)
    board.stock(1, ore=30).stock(3, ore=20, owner=1)
    assert measures(board, 1) == [
        Measure("Military points", 7, 50),
        Measure("Stellar Dominance", 1, 30),
        Measure("Ore for the Monument", 30, 500),
        Measure("Planets", 2),
        Measure("Goods", 54),
        Measure("Ships", 1),
        Measure("Actions a turn", 1),
    ]


@pytest.mark.parametrize(
    ("fog", "names"),
    [
        ("ledgers", ["Military points", "Ore for the Monument", "Planets", "Ships"]),
        ("sensors", ["Ore for the Monument", "Planets"]),
    ],
)
def test_a_rivals_standing_keeps_within_the_fog(fog, names):
    assert [each.name for each in measures(Board(GALAXY, fog=fog), 2)] == names


def test_a_victory_that_is_off_has_no_target_and_is_not_the_goal():
    off = {f"{each}_victory": False for each in ("industrial", "technological", "military")}
    assert not any(each.target for each in measures(Board(GALAXY, **off), 1))
    assert GAME.rulebook.written_for(Settings(**off)).goal.endswith("The last faction left wins.")


def test_a_limit_in_the_past_makes_this_round_the_last():
    board = Board(round_limit=3)
    board.state = replace(board.state, round=5)
    assert GAME.last_round(board.view(1)) == 5


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (act.BuildMonument(1), "by building the Victory Monument, for 500 Ore."),
        (act.Research(1, "stellar_dominance"), "by reaching Stellar Dominance 30."),
    ],
)
def test_an_ending_says_who_won_and_by_what(action, text):
    board = Board().stock(1, 500, 30).knows(1, stellar_dominance=29)
    board.do(1, action)
    assert GAME.ending(board.view(2), WHO) == f"Ada wins in round 1 {text}"


def test_a_military_ending_gives_the_score_only_to_those_who_know_it():
    board = Board(fog="sensors").faction(1, military_points=52)
    board.do(1, Pass())
    assert [GAME.ending(board.view(viewer), WHO) for viewer in (1, 2)] == [
        "Ada wins in round 1 with 52 military points, of the 50 needed.",
        "Ada wins in round 1 by reaching 50 military points.",
    ]


def test_a_seat_that_resigns_is_out_and_the_last_one_wins():
    board = Board()
    board.do(1, Resign())
    assert [each.out for each in GAME.standings(board.view(1))] == [True, False]
    assert GAME.ending(board.view(1), WHO) == "Bo wins in round 1 as the last faction left."


def test_the_round_limit_says_which_figure_decided():
    board = Board(round_limit=1).stock(2, ore=3, owner=1)
    board.do(1, Pass())
    board.do(2, Pass())
    assert GAME.ending(board.view(1), WHO) == (
        "Round 1 was the last. Ada wins on planets. Ada has 0 military points, 2 planets and 3 "
        "goods. Bo has 0 military points and 1 planet. The other figures are secret."
    )
