import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from domain.campaign.commands import Join
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import REFEREE, SPECTATOR
from domain.games.builder import actions as act
from domain.games.builder import holds, powers
from domain.games.builder.actions import Bundle, Fire, Harvest, Orders, Research
from domain.games.builder.definitions import Technology
from domain.games.builder.parts import Bonus, Goods, Sheet, Target
from domain.games.builder.settings import Settings
from domain.games.builder.state import Wing
from projections.explanations.options import check, options
from projections.explanations.standings import in_words, standings
from projections.games import builder
from projections.games.builder import GAME
from projections.games.builder.descriptions.tasks import room_for
from projections.ledger.entries import ALL_ACCOUNTS, entries_of, in_account
from projections.log.applied import SeenRecord
from projections.narrative.phrases import Names
from projections.narrative.scene import Line, Scene
from projections.simulation.sandbox import Sandbox
from projections.svg import drawing
from tests.conformance import game_pages
from tests.conformance.corpus import recording
from tests.games.builder.fleets import Fleets, ship

WHO = Names({1: "Ada", 2: "Bo"})
WATER, FUEL = Bundle(Goods(water=2)), Bundle(Goods(fuel=1))
FRIGATE = ship("frigate", "laser", "shield")


def campaign_of(fleets):
    table = Sandbox(GAME, seats=len(fleets.seats), seed=1, settings={}, refereed=True)
    campaign = table.campaign
    players = tuple(replace(each, name=WHO(each.seat)) for each in campaign.players)
    position = replace(campaign.position, game=fleets.state)
    return replace(campaign, players=players, position=position)


def offered(fleets, viewer=1):
    return {each.id: each for each in options(GAME, campaign_of(fleets), viewer)}


def checked(fleets, action, mover=1):
    return check(GAME, campaign_of(fleets), mover, action)


def warnings(fleets, action, mover=1):
    result = checked(fleets, action, mover)
    assert result.ok, result.problems
    return {each.code: each.detail for each in result.warnings}


def told(fleets, viewer):
    return [event for _, event in fleets.steps] if viewer == REFEREE else fleets.told(viewer)


def story(fleets, viewer=1):
    """The sentences of the last action. Every roll must have been explained."""
    before, events, said = GAME.view(fleets.steps[0][0], viewer), told(fleets, viewer), []
    scene = Scene(WHO, events, None, lambda: before, lambda: fleets.view(viewer))
    for index, event in enumerate(events):
        scene.move_to(index)
        said += [e.text if isinstance(e, Line) else e for e in GAME.tell(event, scene)]
    assert not scene.rolls()
    return said


def agreed(fleets, give=WATER, take=FUEL):
    fleets.do(1, act.OfferTrade(2, give, take))
    fleets.do(2, act.AcceptTrade(1, 1))
    return fleets


def test_running_dry_is_told_when_it_happens_and_for_as_long_as_it_lasts():
    fleets = Fleets([], [])
    fleets.stock(water=1)
    assert warnings(fleets, Orders())["running_dry"].startswith("After this turn's upkeep")
    fleets.do(2, Pass())
    fleets.do(1, Pass())
    assert (
        "Ada uses 1 water in upkeep. That was the last. Without any, you have one action die fewer."
    ) in story(fleets)
    assert warnings(fleets, Orders())["running_dry"].startswith("You have no water")
    assert "With no water, you have one action die fewer" in checked(fleets, Orders()).summary


def test_the_rules_follow_the_house_rules():
    def text(**settings):
        book = GAME.rulebook.written_for(Settings(**settings))
        return " ".join(" ".join([book.goal, *(each.markdown for each in book.chapters)]).split())

    assert "When turn 12 ends, the highest score" in text(round_limit=12)
    assert "ends, the largest fleet" in text(research_points=0, site_points=0)
    assert "This campaign has no last turn" in text(round_limit=None)
    assert "a 35% chance that 1 BP of pirates attack" in text(pirate_risk=35)
    assert "come only if a referee sends them" in text(pirate_risk=0)
    assert "standard fleet: a Mining ship." in text(starting_bp=7)
    assert "which stores 25, has room for only 5 metal and exotics" in text()


def test_the_reserved_tanks_are_in_the_options_the_warning_and_the_story():
    fleets = Fleets([])
    found = offered(fleets)
    assert "It stores 25, of which 10 is reserved for water and 10 for fuel." in (
        found["orders"].effect
    )
    assert (
        "You have room for 5 more, since 10 of the hold is reserved for water and 10 for fuel."
    ) in found["harvest:metal"].effect
    assert "hold_full" not in warnings(fleets, found["harvest:metal"].action)
    fleets.turn(Harvest("metal"), rolls=[20])
    assert (
        "Ada drops 6 metal for lack of room. Part of the hold is reserved for water and fuel."
    ) in story(fleets)
    assert "You have room for no more," in offered(fleets)["harvest:metal"].effect
    assert "hold_full" in warnings(fleets, found["harvest:metal"].action)


@pytest.mark.parametrize("resource", ["water", "fuel", "metal"])
@pytest.mark.parametrize("held", [Goods(), Goods(3, 25, 4, 1), Goods(22, 2, 9), Goods(1, 1, 30)])
def test_the_room_that_a_harvest_states_is_what_the_hold_would_keep(resource, held):
    nation = Fleets(["mining"]).set(hold=held).nation()

    def is_dropped(more):
        hold = replace(held, **{resource: held[resource] + more})
        return resource in [
            each.resource for each in holds.overflow(Settings(), replace(nation, hold=hold))
        ]

    room = room_for(Settings(), nation, resource)
    assert (is_dropped(room), is_dropped(room + 1)) == (False, True)


def test_a_projects_reward_is_given_when_it_is_set_offered_and_won():
    fleets = Fleets([])
    fleets.do(REFEREE, powers.SetProject(1, 15, Bonus("Deep scanners", "scout", 10), progress=5))
    assert story(fleets) == [
        "Ada's new project, Deep scanners, starts at 5/15. Its reward is +10 to rolls to scout."
    ]
    found = offered(fleets)
    assert found["research:Deep scanners"].effect.endswith(
        "The project is at 5/15, and its reward is +10 to rolls to scout."
    )
    assert found["research:defense"].effect.endswith("0/50, and its reward is +1 to Defense.")
    fleets.turn(Research("Deep scanners"), Research("Deep scanners"), rolls=[40])
    assert story(fleets)[2:6] == [
        "To research Deep scanners, Ada rolls 40. Sound: +10 progress.",
        "Ada's Deep scanners project is finished. Its reward is +10 to rolls to scout.",
        "Ada gains the bonus Deep scanners: +10 to rolls to scout.",
        "Ada cannot research Deep scanners: the project is finished already.",
    ]


def test_a_colony_site_is_shown_to_its_finder_only():
    def measures(viewer):
        return list(map(in_words, next(iter(GAME.standings(fleets.view(viewer)))).measures))

    fleets = Fleets([], [])
    fleets.turn(act.Scout(2), rolls=[12, 91])
    assert story(fleets)[2:4] == [
        "To scout, Ada rolls 12 and 91, keeping 91. On 80 or more, that finds a colony site.",
        "The colony site Haven 1-1 is worth 91. Only Ada can claim it at the end.",
    ]
    assert story(fleets, SPECTATOR) == ["Trades and tasks", "Ada sets out to scout."]
    fleets.do(REFEREE, powers.AddSite("Eden", 85))
    assert offered(fleets)["scout"].effect.endswith(
        "You know of Haven 1-1 (worth 91) and Eden (worth 85)."
    )
    assert offered(fleets, 2)["scout"].effect.endswith("You know of Eden (worth 85).")
    assert measures(1) == ["Score 13", "Fleet BP 8", "Colony ships 1", "Best colony site found 91"]
    assert measures(2) == ["Score 8", "Fleet BP 8", "Colony ships 1"]


@pytest.mark.parametrize(
    ("task", "rolls", "saying"),
    [
        (
            Harvest("metal"),
            [93],
            "To harvest metal, Ada rolls 93, which makes 103 (Mining ship +10), held to 99. "
            "Brilliant: 60 metal and 6 exotics.",
        ),
        (
            Harvest("metal"),
            [10],
            "To harvest metal, Ada rolls 10, which makes 20 (Mining ship +10). Slipshod: 10 metal "
            "and 1 exotic.",
        ),
        (
            Harvest("water", 2),
            [97, 1],
            "To harvest water, Ada rolls 97 and 1, of which a 1 always counts. Catastrophe: up to "
            "10 water is lost.",
        ),
        (
            Harvest("fuel"),
            [19],
            "To harvest fuel, Ada rolls 19. Fumbled: nothing, since it takes 20 to gain.",
        ),
        (act.Scout(), [19], "To scout, Ada rolls 19. It takes 20 to find anything."),
        (
            act.Raid(2),
            [79],
            "To raid Bo, Ada rolls 79. Surprise needs 80, so the defender sees it coming.",
        ),
    ],
)
def test_a_task_says_what_it_needed_and_what_held_it(task, rolls, saying):
    fleets = Fleets(["mining", FRIGATE], [])
    fleets.turn(task, rolls=rolls)
    assert saying in story(fleets)


def test_the_risk_of_pirates_is_warned_of_and_its_roll_is_told():
    fleets = Fleets([], pirate_risk=25)
    assert "a 25% chance" in warnings(fleets, Orders((act.Scout(2),)))["no_escort"]
    fleets.turn(act.Scout(), rolls=[10, 26])
    assert (
        "Ada works with no escort. Pirates come on 25 or less, and the roll is 26: none come."
    ) in story(fleets)


def test_everyone_is_told_a_hazards_damage_and_only_its_victim_why():
    fleets = Fleets([FRIGATE], [])
    fleets.do(REFEREE, powers.Hazard(1, 2, 6, "A flare."))
    harm = "A hazard does 6 damage to Ada's Frigate 2, leaving 9/15 HP."
    assert story(fleets) == ["The referee rules on Ada: “A flare.”", harm]
    assert story(fleets, 2) == story(fleets, SPECTATOR) == [harm]
    comet = powers.Hazard(1, 2, 9, "A comet.")
    assert warnings(fleets, comet, REFEREE) == {"destroys_ship": "Frigate 2 has 9 HP, and is lost."}
    fleets.do(REFEREE, comet)
    assert story(fleets, 2) == ["A hazard destroys Ada's Frigate 2, which had 9 HP left."]


def test_a_shot_is_told_with_what_it_needed_and_its_damage():
    ours, theirs = ship("destroyer", "railgun", "laser"), ship("light_cruiser", "shield", "ecm")
    fleets = Fleets([ours], [theirs]).stats(2, 6, 6, 6, 3).fight()
    fleets.order(1, Fire(), rolls=[77, 50, 7, 5])
    assert story(fleets)[:5] == [
        "Battle: Bo against Ada, round 1",
        "Ada's Destroyer 2 fires a railgun at Bo's Light Cruiser 2, needs 67 (60 + Mobility 7), "
        "rolls 77, making 67 (Enemy ECM -10): a hit.",
        "Ada's Destroyer 2 fires a laser at Bo's Light Cruiser 2, needs 40, rolls 50, making 40 "
        "(Enemy ECM -10): a hit.",
        "A railgun does 7 damage to Bo's Light Cruiser 2 (1d10 rolls 7, Offense +6, Defense -6). "
        "It has 23/30 HP.",
        "A laser does 2 damage to Bo's Light Cruiser 2 (1d6 rolls 5, Offense +6, Shield -3, "
        "Defense -6). It has 21/30 HP, and its shield is down to 0.",
    ]
    assert story(fleets, SPECTATOR) == []


def test_a_retreat_is_told_and_onlookers_learn_what_the_battle_did():
    fleets = Fleets([FRIGATE], ["frigate"]).fight()
    fleets.order(1, Fire(), rolls=[40, 3])
    fleets.order(2, act.Retreat(), rolls=[31, 30])
    after = "Bo's fleet after the battle: Frigate 2 took 5 damage (now 10/15 HP)."
    assert story(fleets, REFEREE)[1:] == [
        "Bo's Frigate 2 tries to retreat from Ada's Frigate 2, needs 111, rolls 31, making 111 "
        "(Mobility +80): it gets away. It had to beat the enemy's roll of 30, making 110 "
        "(Mobility +80).",
        "The battle is over: Ada holds the field. In all, Bo withdrew Frigate 2; Ada lost no "
        "ships.",
        after,
    ]
    assert story(fleets, SPECTATOR) == [after]


def test_a_missile_is_told_at_both_its_rolls():
    fleets = Fleets([ship("frigate", "missile")], ["frigate"]).fight()
    fleets.order(1, Fire(), rolls=[48])
    assert story(fleets)[1].endswith("rolls 48: it locks on, and arrives next round.")
    fleets.order(2)
    fleets.order(1, rolls=[47])
    assert story(fleets)[1] == (
        "Ada's missile reaches Bo's Frigate 2, needs 48 (40 + Mobility 8), rolls 47: a miss."
    )


def test_wings_are_told_with_each_crafts_die():
    wings = (Wing("fighter", 2, "veteran"), Wing("fighter", 1, "trained"))
    fleets = Fleets(["light_carrier"], ["frigate"]).refit(2, wings=wings).fight()
    sorties = tuple(act.Sortie(2, wing, Target(2)) for wing in (1, 2))
    fleets.order(1, sorties=sorties, rolls=[29, 30, 39])
    assert story(fleets)[1:4] == [
        "Ada's fighter wing 1 of Light Carrier 2 attacks Bo's Frigate 2. Each craft needs 40, and "
        "the dice show 29 and 30 (each with Veteran pilots +10): 1 hit.",
        "Ada's fighter wing 2 of Light Carrier 2 attacks Bo's Frigate 2. Its one craft needs 40, "
        "rolls 39: no hits.",
        "A fighter does no damage to Bo's Frigate 2 (Offense +3, Defense -4). It still has "
        "15/15 HP.",
    ]


def test_a_wing_that_changes_carriers_is_not_told_as_promoted():
    fleets = Fleets([FRIGATE], [ship("light_carrier", "fighter")] * 2)
    fleets.refit(2, seat=2, hp=1).refit(3, seat=2, wings=(Wing("fighter", 0, "untrained"),))
    fleets.fight().order(1, Fire(None, (Target(2),)), rolls=[40, 6])
    fleets.order(2, act.Retreat())
    assert story(fleets, SPECTATOR) == [
        "Bo's fleet after the battle: Light Carrier 2 was destroyed; Light Carrier 3 gained 5 "
        "craft."
    ]


def test_a_command_gives_its_chances_and_warns_of_wasted_ships():
    fleets = Fleets([ship("frigate", "railgun"), FRIGATE], ["frigate"]).fight()
    command = act.Command((Fire((2,), (Target(2),)),))
    assert checked(fleets, command).summary == (
        "Command your fleet. Frigate 2 will fire a railgun at Frigate 2 (33% to hit, for 3 to 12 "
        "damage)."
    )
    assert warnings(fleets, command) == {
        "idle_ships": "With no order, Frigate 3 will not fire this round."
    }
    armored = Fleets([FRIGATE], ["frigate"]).stats(2, 6, 14, 6, 10).fight()
    assert list(warnings(armored, command)) == ["cannot_hurt"]


def test_an_offer_warns_that_it_cancels_an_agreed_trade():
    fleets, another = Fleets([], []), act.OfferTrade(2, FUEL, WATER)
    assert warnings(fleets, another) == {}
    assert warnings(agreed(fleets), another) == {
        "cancels_agreed_trade": "This cancels the trade that Bo has agreed to: 2 water from you, "
        "for 1 fuel from Bo. To keep that one, make this offer once it has been carried out."
    }
    assert "A new offer cancels your agreed trade: 2 water" in offered(fleets)["offer:2"].effect
    assert warnings(fleets, act.OfferTrade(1, FUEL, WATER), 2) == {}
    fleets.do(1, another)
    assert story(fleets, 2) == [
        "Ada offers Bo a trade: 1 fuel from Ada, for 2 water from Bo. It cancels the trade that "
        "they had agreed."
    ]
    assert list(warnings(fleets, another)) == ["replaces_offer"]


def test_a_ship_that_is_gone_is_not_called_by_a_bare_number():
    fleets = agreed(Fleets([FRIGATE], [], trade_wait=0), Bundle(ships=(2,)))
    fleets.do(REFEREE, powers.Hazard(1, 2, 15, "A comet."))
    assert "It was a missing ship from Ada" in offered(fleets, 2)["cancel:1:2"].effect
    fleets.turn()
    assert (
        "The trade between Ada and Bo falls through: Ada no longer has a ship that was promised."
    ) in story(fleets)
    sold = agreed(Fleets([FRIGATE], [], trade_wait=0).refit(2, hp=3), Bundle(ships=(2,)))
    sold.turn(act.Repair(2))
    assert "Ada cannot repair Frigate 2: there is nothing left for it to mend." in story(sold)


def test_unspent_dice_are_warned_of_even_in_a_pass():
    fleets = Fleets([], [])
    assert warnings(fleets, Orders((act.Scout(2),))) == {}
    assert warnings(fleets, Orders((act.Scout(),))) == {
        "unspent_dice": "You leave 1 action die unspent, and dice do not carry over. Add a task, "
        "or stack more dice on one."
    }
    assert warnings(fleets, Pass())["unspent_dice"].startswith("You leave 2 action dice unspent")


def test_new_orders_say_what_they_drop_from_the_sealed_ones():
    fleets, tasks = (
        Fleets(["shipyard"], [], build_takes_a_die=False),
        (act.Scout(), Harvest("fuel")),
    )
    fleets.do(1, Orders(tasks, builds=(FRIGATE, FRIGATE)))
    assert warnings(fleets, Orders(tasks[::-1], builds=(FRIGATE,) * 3)) == {}
    assert warnings(fleets, Orders((act.Scout(2),), builds=(FRIGATE,))) == {
        "replaces_orders": "This replaces your sealed orders, so you will not build a Frigate as "
        "often or harvest fuel."
    }


def test_a_build_is_listed_with_its_price_even_without_a_shipyard():
    build = offered(Fleets([]))["build:light_carrier"]
    assert build.cost == {"metal": 140, "exotics": 20}
    assert build.why_not == "You have no Shipyard, and have hired none. Hire or buy one in a trade."
    late = Fleets(["shipyard"], round_limit=1)
    assert "It is unlikely to be launched." in warnings(late, build.action)["too_late"]
    assert "too_late" not in warnings(late, Orders(builds=(FRIGATE,)))


def test_a_refusal_calls_players_by_name():
    result = checked(Fleets([], []), act.OfferTrade(2, Bundle(technology=("offense",)), FUEL))
    assert [(each.pointer, each.detail.partition(". ")[0]) for each in result.problems] == [
        ("/action/give/technology", "Ada has no Offense research that Bo lacks")
    ]


def test_a_first_fleet_is_warned_of_what_it_lacks():
    fleets = Fleets([], found=False, starting_bp=20, pirate_risk=10)
    assert warnings(fleets, Pass()) == {}
    assert list(warnings(fleets, act.Found(Sheet("Few"), (ship("mining"),)))) == [
        "unspent_bp",
        "no_shipyard",
        "no_escort",
    ]


def test_a_late_joiner_is_offered_a_founding_and_then_orders():
    table = Sandbox(GAME, seats=1, seed=1, settings={})
    for _ in range(3):
        table.act(1, Pass())
    table.act("guest", Join("Cy", entropy="", bot=False))
    found = {each.id: each for each in options(GAME, table.campaign, 2)}
    assert "You are joining in turn 3 of 30" in found["found"].effect
    assert found["orders"].why_not == "Found your nation first, or pass for a standard fleet."
    table.act(2, found["found"].example)
    available = {each.id for each in options(GAME, table.campaign, 2) if each.available}
    assert {"orders", "scout", "build:frigate", "offer:1"} <= available
    assert (
        "truce"
        in {each.id: each for each in options(GAME, table.campaign, 2)}["raid:seat:1"].why_not
    )


def test_the_referee_is_offered_every_power_and_the_command_of_its_fleets():
    fleets = agreed(Fleets([FRIGATE], [], technologies=(Technology("Optics"),))).refit(2, hp=3)
    found = offered(fleets, REFEREE)
    examples = {type(each.example or each.action) for each in found.values() if each.available}
    assert examples == set(powers.Power.__args__) - {powers.RuleOn, powers.RankClaims}
    fleets.do(REFEREE, replace(found["create-npc"].example, referee_commands=True))
    fleets.do(REFEREE, powers.DeclareBattle("Drifters 1", 1, surprised=True))
    found = offered(fleets, REFEREE)
    assert found["fire-at:2:Drifters 1"].available
    assert found["fire-at:2:Drifters 1"].label == "Fire everything at Frigate 2"
    assert found["hazard:1"].why_not == "Ada is in a battle. Wait until it is over."


def test_a_ledger_entry_has_only_the_roll_that_decided_it():
    fleets = Fleets(["mining"], [], pirate_risk=10)
    fleets.do(2, Orders((Harvest("water"),)))
    tasks = (Harvest("metal"), Research("offense"), Harvest("water", 2))
    fleets.set(bonuses=(Bonus("Zeal", "action_dice", 2),))
    fleets.do(1, Orders(tasks), rolls=[10, 50, 2, 3, 90, 21, 91])
    fields = dict.fromkeys(SeenRecord.__struct_fields__)
    record = SeenRecord(**fields | {"seq": 1, "actor": 1, "events": told(fleets, REFEREE)})
    batch = msgspec.json.encode(list(entries_of(GAME, record)))
    entries = in_account(GAME, batch, ALL_ACCOUNTS, fleets.view(REFEREE), WHO)
    assert [(each.text, [roll.faces for roll in each.rolls]) for each in entries[:6]] == [
        ("Ada gains 10 metal from a harvest, on a roll of 10.", [(10,)]),
        ("Ada gains 1 exotic from a harvest, on a roll of 10.", [(10,)]),
        ("Ada loses 5 water in a mishap, on rolls of 2 and 3.", [(2, 3)]),
        ("Bo gains 5 water from a harvest, on a roll of 21.", [(21,)]),
        ("Ada earns 10 metal from Mining ships.", []),
        ("Ada uses 1 water in upkeep.", []),
    ]
    assert (entries[0].from_name, entries[0].to_name) == ("Harvests", "Ada's hold")


def test_equal_fleets_draw_lots_and_the_ending_says_so():
    fleets = Fleets([], [], round_limit=1)
    fleets.turn(rolls=[2])
    assert (
        "Ada and Bo are level on 8 BP, and draw lots in that order. A d2 shows 2, so Bo goes ahead."
    ) in story(fleets, SPECTATOR)
    assert GAME.ending(fleets.view(SPECTATOR), WHO) == (
        "After turn 1, Bo wins with a fleet of 8 BP, having drawn lots with Ada, and settles "
        "Landfall 1, worth 75. The other colony goes to Ada (8 BP)."
    )


def test_a_larger_fleet_with_no_colony_ship_does_not_win():
    fleets = Fleets([], ["battleship"], round_limit=1)
    fleets.do(REFEREE, powers.Hazard(2, 1, 20, "A comet."))
    fleets.turn()
    assert GAME.ending(fleets.view(2), WHO) == (
        "After turn 1, Ada wins with a fleet of 8 BP, the only one that can claim a colony, and "
        "settles Landfall 1, worth 75. With no Colony ship, Bo (18 BP) can claim nothing."
    )


def test_a_nation_that_resigns_is_out():
    fleets = Fleets([], [])
    fleets.do(2, Resign())
    assert story(fleets) == ["Bo resigns, and is out of the game."]
    assert [each.out for each in GAME.standings(fleets.view(1))] == [False, True]


def test_extinction_has_an_ending_and_a_picture():
    final = recording("builder", "extinction")[-1].after
    assert standings(GAME, final, SPECTATOR).ending == (
        "Nobody wins: every nation has lost its last ship or resigned."
    )
    picture = GAME.picture(GAME.view(final.position.game, SPECTATOR))
    assert b"No nation is left" in drawing.document(picture, "", {})


def test_the_docs_list_exactly_the_warnings_that_are_given():
    source = "".join(path.read_text("utf-8") for path in Path(builder.__path__[0]).rglob("*.py"))
    table = game_pages.path_of("builder").read_text("utf-8").partition("| Warning")[2]
    rows = table.partition("\n\n")[0].splitlines()[2:]
    documented = {code for row in rows for code in re.findall(r"`(\w+)`", row.split("|")[1])}
    assert documented == set(re.findall(r'Caution\(\s*"(\w+)"', source)) > set()
