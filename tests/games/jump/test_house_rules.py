"""Readings that a table can choose, and a club's own ships, chart and races."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.games.jump import events as ev
from domain.games.jump.actions import Build, Disclose, LayDown, Purchase
from domain.games.jump.exploring import neutral_fleet
from domain.games.jump.rules import RULES
from domain.games.jump.settings import SHIP_LIST, ChartLine, Design, Settings, check_settings
from domain.games.jump.ships import hulls
from domain.games.jump.state import Keel
from tests.games.jump.galaxies import Space, failures, fleet, orders
from tests.support.scene import of_type, refused


def kinds(hulls):
    return [hull.kind for hull in hulls]


def test_the_dreadnought_goes_and_the_escorts_that_can_be_paid_for_stay():
    space = Space(turn=8).put(1, 1, "dreadnought", "escort", "escort", "escort")
    space.happen(ev.CardAmended(1, 0, None)).set(1, treasury=75).turn()
    assert kinds(ship.hull for ship in space.empire().ships.values()) == ["escort"] * 3
    assert space.empire().treasury == 0


def test_held_builds_can_spend_the_income_of_a_new_colony():
    space = Space(turn=8).system(5, eu=12).put(1, 5, "escort").set(1, treasury=50)
    big = (Build("dreadnought", 1, 3),)
    space.refuses(1, orders(fleet(1, colonize=True), builds=big), "overspend")
    space.turn(orders(fleet(1, colonize=True), hold_builds=True), rolls=[1])
    seen = space.view(1)
    assert (seen.stage, seen.awaiting, seen.books[0].treasury_eu) == ("building", (1,), 23.5)
    space.refuses(2, orders(), "not_your_turn", "builds are in")
    space.refuses(2, LayDown(), "builds_not_held")
    space.refuses(1, LayDown((Build("dreadnought", 1, 4),)), "overspend")
    space.do(1, LayDown(big))
    assert [keel.due_turn for keel in space.empire().keels] == [12] * 3
    assert (space.state.stage, space.state.turn, space.empire().treasury) == ("orders", 9, 125)


def test_a_pass_lays_down_the_builds_that_came_with_the_orders():
    space = Space(turn=8)
    space.turn(orders(builds=(Build("escort", 1),), hold_builds=True))
    assert not space.empire().keels
    space.do(1, Pass())
    assert kinds(keel.hull for keel in space.empire().keels) == ["escort"]
    space.refuses(1, orders(hold_builds=True), "not_economic_turn")


def test_an_undefended_homeworld_is_conquered_on_turn_5_for_2_eu():
    space = Space(turn=5).put(1, 2, "escort")
    space.turn(orders(fleet(1, colonize=True)))
    assert (space.card(2).owner, space.empire().treasury) == (1, 500)


def retreating(**settings):
    space = Space(**settings).system(5).system(6, neutrals=["escort"]).link(5, 6)
    return space.put(1, 5, "cruiser"), orders(fleet(1, via=[1], colonize=True), retreat="always")


def test_a_fleet_that_retreats_colonizes_nothing():
    space, given = retreating()
    (failed,) = of_type(space.turn(given, rolls=[1, 1]), ev.OrderFailed)
    assert (space.places(), space.card(5).owner, failed.diverted) == ({1: 5}, None, True)
    assert space.empire().treasury == 600


def test_nor_does_one_that_is_stopped_short_and_wins():
    space = Space().system(5).system(6, neutrals=["escort"]).system(7).link(5, 6).link(6, 7)
    space.put(1, 5, "dreadnought").happen(ev.Jumped(1, (1,), 6, 1, 5, 1)).set(1, jumped={})
    space.set(1, notebook=space.empire().notebook | {6: replace(space.page(5), system=6)})
    events = space.turn(orders(fleet(1, via=[1, 2], colonize=True)), rolls=[1, 6])
    assert failures(events) == [(1, "jump", "hostiles"), (1, "colonize", "ships_gone")]


def test_a_campaign_from_before_the_setting_colonizes_wherever_it_ends():
    space, given = retreating(colonize=RULES.settings_in({"ruleset": "jump"}).colonize)
    space.turn(given, rolls=[1, 1, 2])
    assert space.card(5).owner == 1


def test_only_its_owner_discloses_a_colony():
    space = Space(seats=3).system(5).put(1, 2, "escort").put(1, 5, "escort")
    space.refuses(1, Disclose(2, 3), "not_the_owner")
    for seat, system in ((1, 5), (2, 2)):
        space.do(seat, Disclose(system, 3))
        assert space.page(system, seat=3).eu


def test_a_list_without_a_cruiser_gives_neutrals_its_own_ships():
    settings = Settings(ships=(Design("sloop", "destroyer", 40), Design("ark", "capital", 200)))
    check_settings(settings, refereed=False)
    assert kinds(neutral_fleet(settings, 12)) == ["ark", "sloop", "sloop"]
    with refused("bad_settings", "'brig', which `ships` lacks"):
        check_settings(replace(settings, neutral_ships=("brig",)), refereed=False)


def test_a_ship_has_its_lists_upkeep():
    ships = (Design("sloop", "destroyer", 40, upkeep=0.2), Design("ark", "capital", 200, upkeep=0))
    space = Space(turn=8, ships=ships).put(1, 1, "sloop", "sloop", "ark")
    space.turn()
    assert space.empire().treasury == 600 + 600 - 20


def test_the_list_and_the_races_can_grow_during_play_and_not_shrink():
    state = Space().state
    grown = replace(state.settings, ships=(*SHIP_LIST, Design("ark", "capital", 9000)))
    RULES.check_amendment(state, replace(grown, races=(*grown.races, "Ork")))
    with refused("cannot_amend", "Keep 'escort' and 'Nomad'"):
        RULES.check_amendment(state, replace(grown, ships=grown.ships[1:], races=grown.races[:-1]))


def test_a_clubs_own_chart():
    lines = ChartLine(5, "escort", 2), ChartLine(9, "base"), ChartLine(9, "frigate")
    fleets = [kinds(neutral_fleet(Settings(neutral_chart=lines), size)) for size in (4, 5, 8, 18)]
    assert fleets == [[], ["escort"] * 2, ["escort"] * 2, ["base", "frigate"]]
    with refused("bad_settings", "'ark', which `ships` lacks"):
        check_settings(Settings(neutral_chart=(ChartLine(1, "ark"),)), refereed=False)


@pytest.mark.parametrize(("more", "race_roll", "race"), [(0, [], "Corsair"), (19, [20], "R18")])
def test_any_number_of_races(more, race_roll, race):
    races = ["Corsair", *(f"R{n}" for n in range(more))]
    space = Space().put(1, 1, "dreadnought")
    space.state = replace(
        space.state, settings=convert({"races": races, "battles": "reported"}, Settings)
    )
    space.turn(orders(fleet(1, via=[1])), rolls=[50, 3, 4, 6, 6, 1, *race_roll, 2])
    assert space.card(50).neutrals.race == race


def test_holding_builds_does_not_let_an_occupied_colony_build():
    space = Space(turn=8)
    (escort,) = hulls(space.state.settings, [Purchase("escort")], 0)
    space.happen(ev.LaidDown(1, (Keel(escort, 1, 8),))).put(2, 1, "dreadnought")
    space.turn(orders(builds=(Build("dreadnought", 1),), hold_builds=True))
    events = space.do(1, Pass())
    assert [each.cause for each in of_type(events, ev.OrderFailed)] == ["occupied"]
    assert (space.empire().keels, len(space.empire().ships)) == ((), 1)
