import json

import msgspec
import pytest
from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import SPECTATOR
from domain.games.vector import actions as act
from domain.games.vector.actions import Accelerate, Decelerate, Fire, Mount, Move, Pivot, Shoot
from domain.games.vector.names import velocity_name
from domain.games.vector.settings import Settings
from domain.games.vector.state import Critical, Weapon
from domain.geometry.hexes import Hex
from projections.explanations.options import check, options
from projections.explanations.standings import in_words, standings
from projections.games.vector import GAME
from projections.games.vector.picture import torpedo_marker
from projections.narrative.phrases import Names
from projections.narrative.scene import Line, Scene
from projections.narrative.story import passage
from projections.simulation.sandbox import Sandbox
from projections.svg import drawing
from starledger.testing.corpus import step
from tests.conformance.corpus import recording
from tests.games.vector.test_rules import (
    ARRAY,
    CAPACITOR,
    HERE,
    INCOMING,
    PLASMA,
    RAILGUN,
    SHOOT,
    TORPEDO,
    Fight,
    plan,
    ship,
)

WHO = Names({1: "Ada", 2: "Bo"})
GIVEN = {"fleets": [["light", "heavy"], ["medium"]]}
PORT = Pivot("port")


def sandbox(**settings):
    return Sandbox(GAME, seats=2, seed=1, settings=settings)


def campaign_of(fight):
    campaign = sandbox().campaign
    return replace(campaign, position=replace(campaign.position, game=fight.state))


def offered(campaign, seat=1):
    return {each.id: each for each in options(GAME, campaign, seat)}


def checked(fight, action):
    return check(GAME, campaign_of(fight), 1, action)


def foe(*weapons, off=(5, 0), **changes):
    return ship(2, *weapons, hull=changes.pop("hull", "light"), off=off, **changes)


def story(fight, *ours, **more):
    """The round's sentences, with loaded dice. Every roll must have been explained."""
    fight.fire(*ours, **more)
    before, events, said = GAME.view(fight.steps[0][0], SPECTATOR), fight.told(SPECTATOR), []
    scene = Scene(WHO, events, None, lambda: before, lambda: fight.view(SPECTATOR))
    for index, event in enumerate(events):
        scene.move_to(index)
        said += [e.text if isinstance(e, Line) else e for e in GAME.tell(event, scene) or ()]
    assert not scene.rolls()
    return said


def ship_fields(**settings):
    form = offered(sandbox(**settings).campaign)["fleet"].schema
    return form["properties"]["ships"]["items"]["properties"]


def test_the_fleet_form_gives_the_figures_of_custom_hulls_weapons_and_traits():
    sloop = {"name": "sloop", "points": 55, "engine_points": 6, "hull": 9, "shield": 3}
    fields = ship_fields(hulls=[sloop | {"armor": 2, "primaries": 2, "point_defence": 1}])
    assert fields["hull"]["oneOf"] == [
        {
            "const": "sloop",
            "title": "Sloop (55 points)",
            "description": "6 Engine Points, hull 9, shield 3 in each quadrant, Armor 2. Room for "
            "2 primary weapons and 1 point-defence array, with up to 1 trait on each.",
        }
    ]
    railgun = fields["weapons"]["items"]["anyOf"][0]
    assert (
        "Range 2 to 16 (short 2 to 4, medium 5 to 10, long 11 to 16), hits on 4 or more, "
        "3 damage, 1 Heat."
    ) in railgun["description"]
    assert railgun["properties"]["traits"]["items"]["oneOf"][0] == {
        "const": "overclocked",
        "title": "Overclocked (10 points)",
        "description": "It does 1 more damage, and makes 1 more Heat.",
    }


def test_given_fleets_show_no_prices():
    fields = ship_fields(**GIVEN)
    assert [each["title"] for each in fields["hull"]["oneOf"]] == ["Light", "Heavy"]
    assert "points)" not in json.dumps(fields)
    assert not any(each.uses for each in offered(sandbox(**GIVEN).campaign).values())
    book = GAME.rulebook.written_for(msgspec.convert(GIVEN, Settings))
    assert not any("Points" in table.columns for table in book.tables)
    assert offered(sandbox().campaign)["fleet"].uses == {"points": 250}


def test_the_rules_follow_the_house_rules():
    def text(**settings):
        book = GAME.rulebook.written_for(Settings(**settings))
        return " ".join(" ".join(each.markdown for each in book.chapters).split())

    assert "venting is the only way to lose Heat" in text(cooling=0)
    assert "A ship loses 2 Heat in each End Phase" in text(cooling=2)
    assert "Criticals are never repaired" in text(repair_on=7)
    assert "There is no last round." in text(round_limit=None)


def pointers(result):
    return [(each.code, each.pointer.removeprefix("/action/")) for each in result.problems]


def test_every_fault_of_a_fleet_is_reported_at_its_field():
    ships = (
        plan("titan", column=9),
        plan("light", RAILGUN, Mount("torpedo", ("twin_linked",))),
        plan("heavy"),
        plan(),
    )
    result = check(GAME, sandbox().campaign, 1, act.BuildFleet(ships))
    assert pointers(result) == [
        ("unknown_hull", "ships/0/hull"),
        ("outside_zone", "ships/0/at"),
        ("no_hardpoint", "ships/1/weapons"),
        ("bad_trait", "ships/1/weapons/1/traits/0"),
        ("over_budget", "ships"),
    ]
    assert result.problems[2].detail == "Light 2 has 2 primary weapons, and room for 1. Remove 1."


def test_every_fault_of_fire_orders_is_reported_at_its_field():
    fight = Fight(ship(1, RAILGUN, PLASMA, ARRAY), foe(off=(9, 0)))
    orders = (SHOOT, SHOOT, Shoot(1, 2, 1), Shoot(1, 3, 7), Shoot(1, 4, 1), act.Charge(5, 1))
    result = checked(fight, Fire(orders))
    assert pointers(result) == [
        ("unknown_weapon", "orders/1/weapon"),
        ("out_of_range", "orders/2/target"),
        ("no_target", "orders/3/target"),
        ("unknown_weapon", "orders/4/weapon"),
        ("unknown_ship", "orders/5/ship"),
    ]
    assert result.problems[1].detail == (
        "Medium 1's Plasma Beam cannot fire at the enemy's Light 1: the range is 9, and it "
        "reaches only 8. Get closer."
    )


def test_every_fault_of_a_move_is_reported_at_its_field():
    fight = Fight(ship(1, velocity=Hex(2, 0)), foe(), phase="movement")
    result = checked(fight, Move(1, (PORT, Decelerate(0), Decelerate(3))))
    assert pointers(result) == [
        ("bad_deceleration", "manoeuvres/1"),
        ("not_enough_ep", "manoeuvres"),
    ]
    assert result.problems[0].detail == (
        "Manoeuvre 2: That would not slow Medium 1, whose velocity is then 2 east. "
        "Decelerate towards the west."
    )


def test_a_weapon_with_no_shot_says_why():
    ours = ship(1, RAILGUN, RAILGUN, PLASMA, pivots=2, criticals=(Critical("weapons", 2),))
    found = offered(campaign_of(Fight(ours, foe())))
    assert found["shoot:1:1"].why_not == (
        "Medium 1's first Railgun cannot fire: it is locked by the ship's 2 pivots this round. "
        "To fire it next round, make fewer than 2."
    )
    assert found["shoot:1:2"].why_not == (
        "Medium 1's second Railgun is offline after a critical. Give it no order until it is "
        "repaired."
    )
    assert found["fire-all"].action == Fire((Shoot(1, 3, 1),))


def test_the_fire_form_gives_chances_and_a_charge():
    ours = replace(ship(1), weapons=(Weapon(CAPACITOR, charged_in=2),))
    form = offered(campaign_of(Fight(ours, foe())))["fire"].schema
    shoot, charge = form["properties"]["orders"]["items"]["anyOf"]
    (target,) = shoot["properties"]["target"]["oneOf"]
    assert (target["title"], target["x-thing"], target["description"]) == (
        "Light 1",
        "ship:2:1",
        "Range 5, needs 4 (50%), 6 damage to its fore quadrant (shield 2).",
    )
    assert "It is charged" in shoot["description"]
    assert charge["description"].startswith("It does 6 damage instead of 3 if it fires next round.")


def test_a_move_says_what_it_uses_and_where_it_ends_even_to_a_waiting_side():
    fight = Fight(ship(1), foe(criticals=(Critical("engine"),)), phase="movement")
    assert checked(fight, Move(1, (Accelerate(), Accelerate(), PORT))).summary == (
        "Move Medium 1 (accelerate 2 times, then pivot to port): 3 EP. It uses 3 of its 4 Engine "
        "Points, and ends at (7, 14), facing north-east, at speed 2 (2 east)."
    )
    theirs = offered(campaign_of(fight), 2)["move:1"]
    assert theirs.why_not == "It is not your turn. Wait for Seat 1 to move a ship."
    assert "4 Engine Points" in theirs.effect
    assert theirs.effect.endswith("Engine Damage: it has 1 Engine Point fewer.")
    too_far = check(GAME, campaign_of(fight), 2, Move(1, (Accelerate(),) * 5))
    assert [each.code for each in too_far.problems] == ["not_your_turn", "not_enough_ep"]


def warned(result):
    assert result.ok
    return [each.code for each in result.warnings]


@pytest.mark.parametrize(
    ("ours", "action", "codes"),
    [
        (ship(1, RAILGUN), Move(1, (PORT,)), []),
        (ship(1, RAILGUN), Move(1, (PORT, PORT)), ["railgun_locked"]),
        (ship(1, velocity=Hex(-13, 0)), Move(1), ["leaves_the_map"]),
        (ship(1, velocity=Hex(-9, 0)), Move(1), ["cannot_stop"]),
        (ship(1, velocity=Hex(-7, 0)), Move(1), []),
        (ship(1, heat=5), Move(1, (Accelerate(),) * 4), ["forced_vent"]),
        (ship(1, heat=5), Move(1, (Accelerate(),) * 3), []),
        (ship(1, velocity=Hex(-3, 0)), Move(1), ["meets_torpedo"]),
        (ship(1, velocity=Hex(-13, 0)), Pass(), ["leaves_the_map", "unused_ship"]),
    ],
)
def test_warnings_of_a_move(ours, action, codes):
    fight = Fight(ours, foe(), phase="movement", torpedoes=[INCOMING])
    assert warned(checked(fight, action)) == codes


LEAK = (Critical("reactor"),)


@pytest.mark.parametrize(
    ("ours", "action", "settings", "codes"),
    [
        (ship(1, RAILGUN, ARRAY), Fire((SHOOT,)), {}, []),
        (ship(1, RAILGUN, ARRAY), Fire((SHOOT,)), {"torpedoes": [INCOMING]}, ["unused_weapon"]),
        (ship(1, RAILGUN, TORPEDO), Fire((SHOOT,)), {}, ["unused_weapon"]),
        (ship(1, RAILGUN), Pass(), {}, ["unused_ship"]),
        (ship(1, RAILGUN, heat=5), Fire((SHOOT,)), {"cooling": 3}, ["forced_vent"]),
        (ship(1, RAILGUN, heat=5), Fire((SHOOT,)), {"round_limit": 3}, []),
        (ship(1, RAILGUN, heat=3, criticals=LEAK), Fire((SHOOT,)), {}, ["forced_vent"]),
        (ship(1, RAILGUN, heat=3, criticals=LEAK), Fire((SHOOT,)), {"cooling": 1}, []),
        (
            ship(1, RAILGUN, heat=4, criticals=(Critical("sensors"),)),
            Fire((SHOOT,)),
            {},
            ["cannot_hit"],
        ),
        (ship(1, CAPACITOR), Fire((act.Charge(1, 1),)), {"round_limit": 3}, ["wasted_charge"]),
    ],
)
def test_warnings_of_fire_orders(ours, action, settings, codes):
    assert warned(checked(Fight(ours, foe(off=(11, 0)), **settings), action)) == codes


def test_warnings_of_a_fleet_and_of_a_pass_that_replaces_it():
    table = sandbox()
    fleet = act.BuildFleet((plan("light", Mount("torpedo", ("tracking",))),))
    assert warned(check(GAME, table.campaign, 1, fleet)) == [
        "empty_hardpoint",
        "idle_trait",
        "unspent_points",
    ]
    table.act(1, fleet)
    assert warned(check(GAME, table.campaign, 1, Pass())) == ["replaces_orders"]
    assert offered(table.campaign)["fleet"].example == fleet


def test_a_shot_is_told_with_what_it_needed_its_damage_and_its_critical():
    ours = ship(1, Mount("railgun", ("twin_linked",)), heat=4)
    theirs = foe(RAILGUN, PLASMA, hull="heavy", off=(3, 0), shield=0)
    assert story(Fight(ours, theirs), SHOOT, rolls=[2, 6, 3, 2, 4])[:8] == [
        "Combat Phase",
        "Firing takes Ada's Medium 1 from Heat 4 to 6, at which a ship must vent.",
        "Ada's Medium 1 fires its Twin-Linked Railgun at Bo's Heavy 1 at range 3, needs 4 (usually "
        "4, 1 less for short range and 1 more for overheating), rolls 2 and 6, keeping the 6: "
        "a hit.",
        "Bo's Heavy 1 takes 3 damage on its fore quadrant: it loses 2 hull (24 of 26 left). "
        "Armor stops 1.",
        "A 6 that damages the hull is a critical. The roll against Bo's Heavy 1 is 3: "
        "Weapon Offline, at the end of the phase.",
        "Bo's Heavy 1 suffers a critical, Weapon Offline: until it is repaired, its Plasma Beam "
        "cannot be used. A roll of 2 picked it from 2 working primary weapons.",
        "End Phase",
        "Bo's Heavy 1 tries to repair its offline Plasma Beam, needs 5, rolls 4: not repaired.",
    ]


def test_a_charge_is_told_when_it_is_made_fired_and_set_off():
    fight = Fight(ship(1, CAPACITOR), foe(RAILGUN, hull="medium"))
    assert (
        "Ada's Medium 1 charges its Capacitor Railgun, for 2 times the damage next round."
        in story(fight, act.Charge(1, 1))
    )
    assert (
        "Bo's Medium 1 takes 6 damage on its fore quadrant: it loses 4 shield (0 left) and 2 hull "
        "(10 of 12 left). The charge multiplied the damage by 2. A Railgun always puts 1 past the "
        "shield."
    ) in story(fight, SHOOT, rolls=[4])
    assert (
        "The hit sets off the charged Capacitor Railgun aboard Ada's Medium 1, for 3 damage: it "
        "loses 3 hull (8 of 12 left)."
    ) in story(fight, act.Charge(1, 1), theirs=(SHOOT,), rolls=[4])


def test_strafing_is_told():
    lights = [foe(number=n, off=off, shield=0) for n, off in ((1, (0, 1)), (2, (0, -1)))]
    fight = Fight(ship(1, Mount("point_defence", ("overclocked",))), *lights)
    assert (
        "Bo's Light 2 takes 1 damage on its port quadrant: it loses 1 hull (5 of 6 left). "
        "The fire was split among 2 ships."
    ) in story(fight, replace(SHOOT, also=(2,)), rolls=[1, 2])
    said = story(fight, replace(SHOOT, subsystem="engine"), rolls=[2, 1])
    assert said[2].endswith("rolls 2: a hit on a system, for a critical instead of damage.")


def test_each_interception_and_repair_is_told_of_the_ship_that_rolled_it():
    first = ship(1, ARRAY, criticals=(Critical("sensors"),))
    second = ship(1, ARRAY, number=2, off=(0, -1), criticals=(Critical("engine"),))
    fight = Fight(first, second, foe(off=(9, 0)), torpedoes=[INCOMING])
    said = story(fight, act.Overwatch(1, 1), act.Overwatch(2, 1), rolls=[2, 3, 5, 4])
    assert said[4:9] == [
        "Ada's Medium 1 fires its Point-Defense Array at Bo's Torpedo 1, needs 3, rolls 2: a miss.",
        "Ada's Medium 2 fires its Point-Defense Array at Bo's Torpedo 1, needs 3, rolls 3: a hit.",
        f"Bo's Torpedo 1 is shot down at {HERE + Hex(-1, 0)}.",
        "Ada's Medium 1 tries to repair its sensors, needs 5, rolls 5: repaired.",
        "Ada's Medium 2 tries to repair its engine, needs 5, rolls 4: not repaired.",
    ]


def test_a_sentence_points_at_its_ships_and_chapter():
    fight = Fight(ship(1, RAILGUN), foe())
    fight.do(1, Fire((SHOOT,)))
    said = passage(step(sandbox(), campaign_of(fight), Request(2, Pass())), SPECTATOR).sentences
    shot = next(each for each in said if each.rolls)
    assert [(each.key, each.label) for each in shot.things] == [
        ("ship:1:1", "Medium 1"),
        ("ship:2:1", "Light 1"),
    ]
    assert (shot.chapter, said[1].heading) == ("firing", True)


def test_the_sides_torpedoes_differ_in_colour_and_in_sign():
    for seat in (1, 2):
        sign = torpedo_marker(replace(INCOMING, seat=seat))
        assert f"{drawing.symbol(seat)}T1" in sign
        assert drawing.colour(seat) in sign
        assert drawing.colour(3 - seat) not in sign


def test_a_velocity_is_named_by_its_headings():
    assert [velocity_name(Hex(*each)) for each in ((3, 0), (2, 1), (1, -3), (-2, 2))] == [
        "3 east",
        "2 east and 1 south-east",
        "2 north-west and 1 north-east",
        "2 south-west",
    ]


def test_standings_count_lost_ships_and_the_ending_gives_each_sides_losses():
    runaway = foe(number=2, velocity=Hex(40, 0))
    fight = Fight(
        ship(1, RAILGUN, moved=True), foe(shield=0), runaway, phase="movement", round_limit=3
    )
    fight.state = replace(fight.state, to_act=2)
    fight.do(2, Move(2))
    fight.fire(SHOOT, rolls=[4], ends=True)
    ada, bo = (list(map(in_words, each.measures)) for each in GAME.standings(fight.view(1)))
    assert ada == [
        "Ships 1",
        "Enemy ships destroyed 1 of 2",
        "Hull 12",
        "Per cent of starting hull 100",
    ]
    assert bo == [
        "Ships 1",
        "Enemy ships destroyed 0 of 1",
        "Hull 3",
        "Per cent of starting hull 25",
    ]
    assert GAME.ending(fight.view(SPECTATOR), WHO) == (
        "Ada wins, with the larger share of hull left after round 3: 12 of 12 (100%) against "
        "3 of 12 (25%). Ada lost no ships. Bo lost 1 of 2 ships: Light 2 (off the map)."
    )


def test_a_side_that_gives_up_is_out():
    fight = Fight(ship(1), foe())
    fight.do(2, Resign())
    assert [each.out for each in GAME.standings(fight.view(1))] == [False, True]
    assert GAME.ending(fight.view(1), WHO).startswith("Ada wins in round 3: Bo gave up the battle.")


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("destruction", "lost every ship."),
        ("draw", "It is a draw: both sides lost their last ships in round"),
        ("round_limit", "Seat 1 and Seat 2 share the win, with equal shares of their hull left"),
        ("resignation", "Seat 1 wins: Seat 2 gave up before the fleets were deployed."),
    ],
)
def test_each_ending(name, saying):
    assert saying in standings(GAME, recording("vector", name)[-1].after, SPECTATOR).ending
