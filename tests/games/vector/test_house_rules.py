"""The rear, recovery, and what a table can change."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from domain.campaign.battles.types import Squadron
from domain.games.vector import events as ev
from domain.games.vector.actions import Accelerate, Blueprint, BuildFleet, Mount, Move, Pivot
from domain.games.vector.damage import impact
from domain.games.vector.fleets import default_fleet, launch
from domain.games.vector.linked import settings_for
from domain.games.vector.rules import RULES
from domain.games.vector.settings import Settings, check_settings
from domain.games.vector.state import Shields, Torpedo
from domain.games.vector.weapons import WEAPONS, WeaponClass
from domain.geometry.hexes import Hex
from projections.games.vector import GAME
from tests.games.vector.test_rules import HERE, PLASMA, RAILGUN, SHOOT, Fight, ship
from tests.support.scene import of_type, refused

LANCE = WeaponClass("Lance", "plasma", 1, 10, 20, 30, damage=7, heat=3, target_number=5, points=30)
ARMED = Settings(weapons=(*WEAPONS, LANCE))


def test_ten_idle_rounds_cool_a_ship_and_restore_its_shields():
    fight = Fight(ship(1, heat=4, shield=0), ship(2, off=(20, 0)))
    fight.state = replace(fight.state, settings=Settings())
    for _ in range(10):
        fight.fire()
    assert (fight.ship().heat, fight.ship().shields) == (0, Shields(4, 4, 4, 4))


def test_a_ship_that_vents_aims_worse_than_one_that_stopped_at_4():
    def needed(heat):
        fight = Fight(ship(1, RAILGUN, heat=heat), ship(2, off=(6, 0)))
        fight.fire()
        return of_type(fight.fire(SHOOT, rolls=[1]), ev.ShotFired)[0].needed

    assert [needed(heat) for heat in (3, 4, 6)] == [4, 5, 7]


@pytest.mark.parametrize(("heading", "lost"), [(3, 3), (0, 4)])
def test_a_hit_on_the_rear_does_1_more(heading, lost):
    fight = Fight(ship(1, RAILGUN), ship(2, off=(6, 0), shield=0, heading=heading))
    assert of_type(fight.fire(SHOOT, rolls=[5]), ev.Damaged)[0].hull_lost == lost


def test_so_does_a_torpedo():
    torpedo = Torpedo(1, 1, HERE + Hex(4, 0), Hex(1, 0), 2, 3, 5, False)
    fight = Fight(ship(1), ship(2, off=(6, 0), shield=0, heading=0), torpedoes=[torpedo])
    assert of_type(fight.fire(), ev.Damaged)[0].hull_lost == 6


def test_a_campaign_from_before_these_settings_keeps_its_readings():
    kept = RULES.settings_in({"ruleset": "vector", "cooling": 0, "shield_regeneration": 0})
    assert (kept.aft_damage, kept.venting_penalty, kept.cooling) == (0, 0, 0)


def test_a_table_can_forbid_mixing_manoeuvres():
    fight = Fight(ship(1), ship(2, off=(20, 0)), phase="movement", mixed_manoeuvres=False)
    fight.refuses(1, Move(1, (Pivot("port"), Accelerate())), "mixed_manoeuvres")
    (form,) = GAME.legal_actions(fight.view(1)).forms
    assert {len({*map(type, course.manoeuvres)}) for course in form.courses} == {0, 1}
    fight.do(1, Move(1, (Accelerate(), Accelerate())))


def test_a_custom_weapon_has_its_own_figures_and_its_kinds_special_rules():
    plan = Blueprint("medium", HERE, 0, (Mount("plasma", ("overclocked",), "Lance"),))
    fight = Fight(launch(ARMED, 1, 1, plan), ship(2, off=(15, 0)), weapons=ARMED.weapons)
    events = fight.fire(SHOOT, rolls=[5])
    (hit,) = of_type(events, ev.Damaged)
    assert (of_type(events, ev.ShotFired)[0].needed, hit.shield_lost, hit.hull_lost) == (5, 4, 6)
    assert of_type(events, ev.HeatChanged)[0].heat == 4


def test_weapons_come_from_the_list_and_are_paid_for():
    fight = Fight(phase="setup", weapons=ARMED.weapons, budget=100)
    plan = replace(default_fleet(ARMED, 1).ships[0], hull="medium")

    def fleet(*weapons):
        return BuildFleet((replace(plan, weapons=weapons),))

    fight.refuses(1, fleet(Mount("railgun", name="Lance")), "no_such_weapon", "Lance (`plasma`)")
    fight.refuses(1, fleet(Mount("plasma", name="Lance")), "over_budget", "110 of 100")
    fight.do(1, fleet(PLASMA))


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"name": "Railgun"}, "lists 'Railgun' twice"),
        ({"medium": 5}, "must not fall"),
        ({"target_number": None}, "needs a `target_number`"),
        ({"kind": "torpedo"}, "takes no `target_number`"),
    ],
)
def test_a_weapon_that_makes_no_sense_is_refused(change, saying):
    with refused("bad_settings", saying):
        check_settings(Settings(weapons=(*WEAPONS, replace(LANCE, **change))), refereed=False)


def squadron(kind, points, number=1):
    return Squadron(1, ("light",) * number, points=(points,) * number, kinds=(kind,) * number)


def test_a_linked_ship_is_as_strong_as_its_points_under_the_campaigns_house_rules():
    made = settings_for([squadron("Escort", 30, 11), squadron("Dreadnought", 350)], {"cooling": 3})
    assert [(h.name, h.hull, h.primaries) for h in made.hulls] == [
        ("Escort", 4, 1),
        ("Dreadnought", 163, 8),
    ]
    assert (made.cooling, made.fleets) == (3, (("Escort",) * 11, ("Dreadnought",)))


def test_a_clubs_own_hull_is_used_for_the_ship_of_its_name():
    own = {"name": "escort", "points": 9, "engine_points": 8, "hull": 3, "shield": 1, "armor": 0}
    own |= {"primaries": 2, "point_defence": 0}
    made = settings_for([squadron("Escort", 30), squadron("Sloop", 18)], {"hulls": [own]})
    assert made.hulls[0] == convert(own | {"name": "Escort"}, type(made.hulls[0]))
    assert made.hulls[1].hull == 12


def test_a_weak_piercing_shot_never_adds_to_a_shield():
    light = replace(ship(2, shield=0), design=Settings().hulls[0])
    hit = impact(light, "fore", "plasma", damage=0, piercing=True)
    assert (hit.shield_lost, hit.hull_lost) == (0, 0)
