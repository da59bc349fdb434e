import pytest
from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, Pass
from domain.games.vector import actions as act
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import Accelerate, Decelerate, Fire, Mount, Move, Pivot, Shoot
from domain.games.vector.aiming import solution
from domain.games.vector.damage import struck
from domain.games.vector.fleets import launch
from domain.games.vector.settings import Settings
from domain.games.vector.state import Critical, Engagement, Shields, Torpedo, Weapon
from domain.geometry.bearings import line, quadrant, steered, within_30_degrees
from domain.geometry.hexes import DIRECTIONS, Hex
from projections.games.vector import GAME
from projections.simulation.bot_games import bot_sandbox, play_out
from tests.support.party import Party, ok
from tests.support.scene import Scene, of_type
from tests.support.servers import eventually

HERE = Hex(5, 14)
INITIATIVE = [6, 1]
RAILGUN, PLASMA, TORPEDO, ARRAY = map(Mount, ("railgun", "plasma", "torpedo", "point_defence"))
SHOOT = Shoot(1, 1, 1)


def ship(seat, *weapons, hull="medium", off=(0, 0), number=1, shield=None, **changes):
    """Seat 1 faces right, and seat 2 left."""
    plan = act.Blueprint(hull, HERE + Hex(*off), 0 if seat == 1 else 3, weapons)
    if shield is not None:
        changes["shields"] = Shields(*[shield] * 4)
    if "hull_left" in changes:
        changes["hull"] = changes.pop("hull_left")
    return replace(launch(Settings(), seat, number, plan), **changes)


class Fight(Scene):
    """Ships do not recover unless a test says so, which leaves each hit's marks to be seen."""

    def __init__(self, *ships, phase="combat", torpedoes=(), **settings):
        settings = {"cooling": 0, "shield_regeneration": 0} | settings
        state = GAME.rules.evolve(Engagement(Settings(**settings)), ev.FleetsRevealed(ships))
        flying = {each.id: each for each in torpedoes}
        to_act = 1 if phase == "movement" else None
        super().__init__(
            GAME, replace(state, round=3, phase=phase, to_act=to_act, torpedoes=flying)
        )

    def fire(self, *ours, theirs=(), rolls=(), ends=False):
        self.state = replace(self.state, phase="combat", to_act=None)
        self.do(1, Fire(ours))
        return self.do(2, Fire(theirs), [*rolls, *([] if ends else INITIATIVE)])

    def ship(self, seat=1, number=1):
        return self.state.ships.get((seat, number))


def test_arcs_are_90_degrees_and_spinal_is_30_either_way_inclusive():
    sides = ["fore", "starboard", "starboard", "aft", "port", "port"]
    for heading in range(6):
        assert [quadrant(heading, DIRECTIONS[(heading + n) % 6]) for n in range(6)] == sides
    assert (quadrant(0, Hex(1, 2)), quadrant(0, Hex(1, 3))) == ("fore", "starboard")
    assert [within_30_degrees(0, each) for each in (Hex(1, 1), Hex(2, -1), Hex(4, 5))] == [
        True,
        True,
        False,
    ]


def test_a_line_steps_to_its_target_and_a_course_turns_60_degrees_at_most():
    for goal in (Hex(q, r) for q in range(-5, 6) for r in range(-5, 6) if q or r):
        cells = [Hex(0, 0), *line(Hex(0, 0), goal, goal.length)]
        assert cells[-1] == goal
        assert all(cells[n].distance(cells[n + 1]) == 1 for n in range(goal.length))
    assert steered(Hex(2, 0), Hex(0, 3)) == Hex(0, 3)
    assert steered(Hex(2, 0), Hex(-1, 3)) == Hex(0, 2)


def test_trait_points_and_the_three_worked_weapons():
    assert list(tables.TRAIT_POINTS.values()) == [10, 15, 12, 20, 8, 10, 5]

    def stats(kind, trait):
        made = Weapon(Mount(kind, (trait,))).profile
        return made.nearest, made.long, made.target_number, made.damage, made.heat

    assert stats("plasma", "overclocked") == (1, 8, 3, 5, 3)
    assert stats("railgun", "twin_linked") == (2, 16, 4, 3, 2)
    assert stats("railgun", "spinal") == (3, 24, 4, 3, 1)
    spinal = Weapon(Mount("railgun", ("spinal",))).profile
    assert (spinal.short, spinal.medium) == (6, 15)


def plan(hull="medium", *weapons, column=0):
    return act.Blueprint(hull, Hex(column, 0), 0, weapons)


@pytest.mark.parametrize(
    ("ships", "code", "saying"),
    [
        ([plan("heavy"), plan(), plan("light")], "over_budget", "260 of 250"),
        ([plan(), plan(), plan("medium", Mount("plasma", ("spinal",)))], "over_budget", "275 of"),
        ([plan("light", RAILGUN, PLASMA)], "no_hardpoint", "2 primary weapons, and room for 1"),
        ([plan("medium", ARRAY, ARRAY)], "no_hardpoint", "2 point-defence arrays"),
        ([plan("medium", Mount("railgun", ("spinal", "tracking")))], "bad_trait", "takes 1"),
        ([plan("medium", Mount("torpedo", ("twin_linked",)))], "bad_trait", "Twin-Linked"),
        ([plan("medium", Mount("railgun", ("escort",)))], "bad_trait", "Escort"),
        ([plan(column=7)], "outside_zone", "from (0, 0) to (6, 0)"),
        ([plan("titan")], "unknown_hull", "light, medium or heavy"),
    ],
)
def test_a_bad_fleet_is_refused(ships, code, saying):
    Scene(GAME, Engagement(Settings(), phase="setup")).refuses(
        1, act.BuildFleet(tuple(ships)), code, saying
    )


def test_fleets_are_revealed_together_and_initiative_ties_are_rolled_again():
    scene = Scene(GAME, Engagement(Settings(), phase="setup"))
    scene.do(1, Pass())
    assert (scene.told(2), scene.view(2).ships) == ([Committed(1)], [])
    scene.do(2, Pass(), [3, 3, 2, 5])
    assert min(a.at.distance(b.at) for a in scene.state.fleet(1) for b in scene.state.fleet(2)) > 24
    scene.refuses(1, act.ChooseOrder(True), "not_your_turn")
    scene.refuses(2, Move(1), "wrong_phase", "Choose whether to move first or second")
    scene.do(2, act.ChooseOrder(move_first=False))
    assert scene.view(1).awaiting == (1,)


def test_sides_alternate_and_the_larger_fleet_moves_the_rest():
    ours = [ship(1, number=n) for n in (1, 2, 3)]
    scene, order = Fight(*ours, ship(2, off=(9, 0)), phase="movement"), []
    while scene.state.phase == "movement":
        order.append(scene.state.to_act)
        scene.do(order[-1], Pass())
    assert (order, scene.view(1).awaiting) == ([1, 2, 1, 1], (1, 2))


@pytest.mark.parametrize(
    ("manoeuvres", "heading", "velocity", "heat"),
    [
        ((), 0, Hex(2, -1), 0),
        ((Accelerate(),), 0, Hex(3, -1), 0),
        ((Pivot("starboard"), Accelerate(), Pivot("starboard")), 2, Hex(2, 0), 0),
        ((Decelerate(3), Pivot("port")), 5, Hex(1, -1), 0),
        ((Decelerate(3), Decelerate(2)), 0, Hex(0, 0), 1),
    ],
)
def test_manoeuvres_and_the_drift(manoeuvres, heading, velocity, heat):
    scene = Fight(ship(1, velocity=Hex(2, -1)), ship(2), phase="movement")
    scene.do(1, Move(1, manoeuvres))
    after = scene.ship()
    assert (after.heading, after.velocity, after.at, after.heat) == (
        heading,
        velocity,
        HERE + velocity,
        heat,
    )


def test_a_move_beyond_the_engines_is_refused_with_the_numbers():
    damaged = ship(1, velocity=Hex(2, 0), criticals=(Critical("engine"),))
    scene = Fight(damaged, ship(2), phase="movement")
    scene.refuses(
        1,
        Move(1, (Decelerate(3), Accelerate(), Pivot("port"))),
        "not_enough_ep",
        "4 Engine Points, and Medium 1 has 3 with its engine damage",
    )
    scene.refuses(1, Move(1, (Decelerate(2),)), "bad_deceleration")


def test_a_ship_that_leaves_the_map_is_lost():
    scene = Fight(ship(1, velocity=Hex(-13, 0)), ship(2), phase="movement")
    scene.do(1, Move(1))
    assert scene.state.outcome == GameEnded("destruction", (2,))


@pytest.mark.parametrize(
    ("mount", "ranges", "expected"),
    [
        (RAILGUN, (2, 4, 5, 10, 11, 16), [(3, 3), (3, 3), (4, 3), (4, 3), (5, 2), (5, 2)]),
        (PLASMA, (1, 2, 3, 5, 6, 8), [(2, 4), (2, 4), (3, 4), (3, 4), (4, 3), (4, 3)]),
        (ARRAY, (1,), [(2, 1)]),
    ],
)
def test_each_weapons_own_bands(mount, ranges, expected):
    assert [
        solution(Settings(), 1, ship(1, mount), 1, ship(2, off=(n, 0))) for n in ranges
    ] == expected


@pytest.mark.parametrize(
    ("ours", "speed", "needed"),
    [
        (ship(1, RAILGUN, heat=3), 4, 4),
        (ship(1, RAILGUN, heat=4), 0, 5),
        (ship(1, RAILGUN, heat=5, criticals=(Critical("sensors"),)), 0, 6),
        (ship(1, Mount("railgun", ("tracking",))), 3, 4),
        (ship(1, Mount("railgun", ("tracking",))), 4, 3),
    ],
)
def test_modifiers_to_hit(ours, speed, needed):
    assert (
        solution(Settings(), 1, ours, 1, ship(2, off=(6, 0), velocity=Hex(0, speed))).needed
        == needed
    )


@pytest.mark.parametrize(
    ("ours", "off", "code", "saying"),
    [
        (
            ship(1, RAILGUN),
            (17, 0),
            "out_of_range",
            "Railgun cannot fire at the enemy's Medium 1: the range is 17, and it reaches only 16.",
        ),
        (ship(1, RAILGUN), (1, 0), "out_of_range", "range is 1, and it needs at least 2"),
        (ship(1, PLASMA), (0, 0), "out_of_range", "range is 0"),
        (ship(1, TORPEDO), (16, 0), "out_of_range", "reaches only 15"),
        (ship(1, RAILGUN), (0, 4), "out_of_arc", "is in the starboard arc"),
        (ship(1, ARRAY), (1, 0), "out_of_arc", "port and starboard"),
        (ship(1, Mount("railgun", ("spinal",))), (2, 4), "out_of_arc", "30 degrees"),
        (ship(1, RAILGUN, pivots=2), (4, 0), "inertial_lock", "2 pivots"),
        (ship(1, Mount("point_defence", ("escort",))), (0, 1), "wrong_weapon", "only intercepts"),
        (
            ship(1, RAILGUN, criticals=(Critical("weapons", 1),)),
            (4, 0),
            "weapon_offline",
            "offline",
        ),
        (ship(1, RAILGUN), (6, -2), "no_line_of_sight", "asteroid"),
    ],
)
def test_an_illegal_shot_is_refused(ours, off, code, saying):
    Fight(ours, ship(2, off=off), asteroids=(HERE + Hex(3, -1),)).refuses(
        1, Fire((SHOOT,)), code, saying
    )


@pytest.mark.parametrize(
    ("kind", "damage", "shield", "shield_left", "hull_lost"),
    [
        ("railgun", 3, 5, 3, 1),
        ("railgun", 3, 1, 0, 2),
        ("railgun", 3, 0, 0, 3),
        ("plasma", 4, 8, 0, 0),
        ("plasma", 4, 3, 0, 2),
        ("plasma", 4, 0, 0, 4),
        ("torpedo", 5, 4, 0, 1),
    ],
)
def test_damage_to_shield_and_hull(kind, damage, shield, shield_left, hull_lost):
    hit = struck(ship(2, shield=shield), "fore", kind, damage, piercing=False)
    assert (shield - hit.shield_lost, hit.hull_lost) == (shield_left, hull_lost)


@pytest.mark.parametrize(
    ("hull", "shield", "piercing", "hull_lost"),
    [
        ("heavy", 0, False, 2),
        ("heavy", 8, False, 1),
        ("heavy", 0, True, 3),
        ("light", 0, True, 2),
        ("light", 1, True, 2),
    ],
)
def test_armor_and_armor_piercing(hull, shield, piercing, hull_lost):
    assert (
        struck(ship(2, hull=hull, shield=shield), "aft", "railgun", 3, piercing).hull_lost
        == hull_lost
    )


@pytest.mark.parametrize(("shield", "heat"), [(8, 0), (3, 1), (0, 1)])
def test_plasma_heats_only_a_hull_that_it_damages(shield, heat):
    scene = Fight(ship(1, PLASMA), ship(2, hull="heavy", off=(3, 0), shield=shield))
    scene.fire(SHOOT, rolls=[3])
    assert (scene.ship(2).heat, scene.ship().heat, scene.ship(2).shields.aft) == (heat, 2, shield)


def test_fire_is_sealed_and_simultaneous_and_a_mutual_kill_draws():
    scene = Fight(ship(1, RAILGUN, hull_left=1), ship(2, RAILGUN, off=(5, 0), hull_left=1))
    scene.do(1, Fire((SHOOT,)))
    assert scene.told(2) == [Committed(1)]
    scene.do(2, Fire((SHOOT,)), [4, 4], declared=())
    assert scene.state.outcome == GameEnded("draw", ())


@pytest.mark.parametrize(
    ("traits", "rolls", "criticals"),
    [
        ((), [6, 1, 1], (Critical("engine"),)),
        ((), [6, 4, 2, 1], (Critical("weapons", 3),)),
        ((), [6, 5, 1], (Critical("sensors"),)),
        ((), [6, 5, 5], ()),
        ((), [5], ()),
        (("twin_linked",), [1, 6, 6, 1], (Critical("reactor"),)),
        (("tracking",), [6], ()),
    ],
)
def test_a_natural_6_on_the_hull_is_a_critical_which_a_5_repairs(traits, rolls, criticals):
    scene = Fight(ship(1, Mount("railgun", traits)), ship(2, RAILGUN, ARRAY, PLASMA, off=(5, 0)))
    scene.fire(SHOOT, rolls=rolls)
    assert scene.ship(2).criticals == criticals


def test_a_leak_heats_and_at_6_the_ship_vents_stands_still_and_may_fire():
    hot = ship(1, PLASMA, heat=4, velocity=Hex(3, 0), criticals=(Critical("reactor"),))
    scene = Fight(hot, ship(2, off=(3, 0)))
    scene.fire(rolls=[1])
    assert (scene.ship().heat, scene.ship().velocity, scene.ship().at) == (0, Hex(0, 0), HERE)
    scene.do(1, act.ChooseOrder(move_first=True))
    scene.do(2, Pass())
    scene.do(1, Fire((SHOOT,)))


def test_cooling_and_regeneration_are_house_settings():
    scene = Fight(ship(1, heat=3, shield=1), ship(2), cooling=2, shield_regeneration=2)
    scene.fire()
    assert (scene.ship().heat, scene.ship().shields.port, scene.ship(2).shields.port) == (1, 3, 4)


CAPACITOR = Mount("railgun", ("capacitor",))


@pytest.mark.parametrize(("wait", "hull_left"), [(0, 6), (1, 9)])
def test_a_capacitor_doubles_damage_in_the_next_round_only(wait, hull_left):
    scene = Fight(ship(1, CAPACITOR), ship(2, off=(5, 0), shield=0))
    scene.fire(act.Charge(1, 1))
    for _ in range(wait):
        scene.fire()
    scene.fire(SHOOT, rolls=[4])
    assert scene.ship(2).hull == hull_left


def test_hull_damage_discharges_a_capacitor_into_its_own_ship():
    scene = Fight(ship(1, CAPACITOR), ship(2, RAILGUN, off=(5, 0)))
    scene.fire(act.Charge(1, 1), theirs=(SHOOT,), rolls=[4])
    assert (scene.ship().hull, scene.ship().weapons[0].charged_in) == (12 - 1 - 3, None)


def test_a_torpedo_launches_ahead_homes_and_hits_the_quadrant_that_it_comes_from():
    scene = Fight(ship(1, TORPEDO, velocity=Hex(1, 0)), ship(2, off=(4, 2), heading=2))
    (launched, flown) = (each.torpedo for each in of_type(scene.fire(SHOOT), ev.TorpedoFlew))
    assert (launched.at, launched.course, launched.speed) == (HERE + Hex(1, 0), Hex(3, 0), 3)
    assert flown.at.distance(scene.ship(2).at) == 2
    (hit,) = of_type(scene.fire(), ev.Damaged)
    assert (hit.quadrant, hit.shield_lost, hit.hull_lost, scene.state.torpedoes) == (
        "starboard",
        4,
        1,
        {},
    )


def test_a_torpedo_expires_after_its_third_end_phase():
    scene = Fight(ship(1, TORPEDO), ship(2, off=(15, 0)))
    scene.fire(SHOOT)
    scene.fire()
    assert [each.cause for each in of_type(scene.fire(), ev.TorpedoGone)] == ["spent"]


INCOMING = Torpedo(1, 2, HERE + Hex(-3, 0), Hex(2, 0), 4, 3, 5, False)


@pytest.mark.parametrize(("face", "cause"), [(3, "intercepted"), (2, "detonated")])
def test_overwatch_rolls_once_all_round_and_needs_3(face, cause):
    scene = Fight(ship(1, ARRAY, heat=5), ship(2, off=(9, 0)), torpedoes=[INCOMING])
    assert of_type(scene.fire(act.Overwatch(1, 1), rolls=[face]), ev.TorpedoGone)[0].cause == cause


@pytest.mark.parametrize(("traits", "met_at"), [(("escort",), -1), ((), 0)])
def test_an_escort_array_covers_an_adjacent_friend(traits, met_at):
    guard = ship(1, Mount("point_defence", traits), number=2, off=(1, 0))
    scene = Fight(ship(1), guard, ship(2, off=(9, 0)), torpedoes=[INCOMING])
    (gone,) = of_type(scene.fire(act.Overwatch(2, 1), rolls=[3]), ev.TorpedoGone)
    assert (gone.cause, gone.at) == ("intercepted", HERE + Hex(met_at, 0))


def test_offensive_point_defence_misses_on_1_and_can_cripple_a_subsystem():
    scene = Fight(ship(1, ARRAY), ship(2, off=(0, 1), shield=0))
    assert not of_type(scene.fire(SHOOT, rolls=[1]), ev.Damaged)
    scene.fire(replace(SHOOT, subsystem="sensors"), rolls=[2, 1])
    assert (scene.ship(2).hull, scene.ship(2).criticals) == (12, (Critical("sensors"),))


def test_strafing_splits_whole_points_among_light_hulls():
    lights = [
        ship(2, hull="light", number=n, off=off, shield=0) for n, off in ((1, (0, 1)), (2, (0, -1)))
    ]
    split = replace(SHOOT, also=(2,))
    Fight(ship(1, ARRAY), *lights).refuses(1, Fire((split,)), "bad_strafe", "1 damage")
    scene = Fight(ship(1, Mount("point_defence", ("overclocked",))), *lights)
    scene.fire(split, rolls=[2, 2])
    assert [each.hull for each in scene.state.fleet(2)] == [5, 5]


def test_the_last_round_goes_to_the_larger_share_of_hull():
    scene = Fight(ship(1, RAILGUN, hull="light"), ship(2, hull="heavy", off=(5, 0)), round_limit=3)
    scene.fire(SHOOT, rolls=[4], ends=True)
    assert scene.state.outcome == GameEnded("round_limit", (1,))


def test_legal_actions_say_where_a_move_ends_and_a_shots_chance():
    ours = ship(1, Mount("railgun", ("twin_linked",)), velocity=Hex(1, 1))
    (form,) = GAME.legal_actions(Fight(ours, ship(2), phase="movement").view(1)).forms
    for course in form.courses:
        scene = Fight(ours, ship(2), phase="movement")
        scene.do(1, Move(1, course.manoeuvres))
        after = scene.ship()
        assert (after.at, after.heading, after.heat) == (
            course.ends_at,
            course.heading,
            course.heat,
        )
    (form,) = GAME.legal_actions(Fight(ours, ship(2, off=(6, 0))).view(1)).forms
    assert [(shot.needed, shot.hit_chance) for shot in form.weapons[0].shots] == [(4, 0.75)]


def test_bots_fight_to_the_finish():
    results = [play_out(bot_sandbox(GAME, 2, seed, {})) for seed in range(1, 11)]
    assert sum(result.ending == "destruction" for result in results) >= 8
    assert not any(result.refusals for result in results)


def test_a_torpedo_can_run_along_the_maps_zigzag_edge():
    ours = replace(ship(1, TORPEDO), at=Hex(-5, 10), heading=2)
    scene = Fight(ours, replace(ship(2), at=Hex(-7, 14)))
    events = scene.fire(SHOOT) + scene.fire()
    assert [each.cause for each in of_type(events, ev.TorpedoGone)] == ["detonated"]


@pytest.mark.parametrize(("torpedoes", "rolls", "heat"), [([], [], 0), ([INCOMING], [3], 1)])
def test_an_overclocked_array_on_overwatch_heats_only_when_it_fires(torpedoes, rolls, heat):
    ours = ship(1, Mount("point_defence", ("overclocked",)))
    scene = Fight(ours, ship(2, off=(9, 0)), torpedoes=torpedoes)
    scene.fire(act.Overwatch(1, 1), rolls=rolls)
    assert scene.ship().heat == heat


def test_a_tracking_array_cannot_aim_at_a_subsystem():
    scene = Fight(ship(1, Mount("point_defence", ("tracking",))), ship(2, off=(0, 1)))
    scene.refuses(1, Fire((replace(SHOOT, subsystem="engine"),)), "bad_strafe", "Tracking")


def test_a_bot_seat_does_not_build_the_same_fleet_in_every_campaign(server):
    def bots_fleet(seed):
        party = Party(server, "vector", seats=1, bots=1, dice="seeded", seed=seed)
        # The bot's choice follows from its view, so it must see the same one each time.
        eventually(lambda: party.view()["awaiting"] == [1])
        ok(party.act(1, "pass"))
        ships = eventually(lambda: party.view()["game"]["ships"])
        return str(
            [(each["design"]["name"], each["weapons"]) for each in ships if each["seat"] == 2]
        )

    assert len({bots_fleet(seed) for seed in range(4)}) > 1
    assert bots_fleet(1) == bots_fleet(1)
