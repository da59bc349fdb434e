import re
from collections import Counter
from pathlib import Path

import jsonschema_rs
import msgspec
import pytest
from msgspec.structs import replace

from domain.campaign.battles.types import BattleOpened, BattleReturned, Fate
from domain.campaign.context import Request
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import REFEREE, SPECTATOR
from domain.games.jump import actions as act
from domain.games.jump import events as ev
from domain.games.jump.actions import Build, IntoTheUnknown, SideResult, ToSystem
from domain.games.jump.linked import pending_battles
from domain.games.jump.rules import aftermath
from domain.games.jump.settings import Design, Settings
from projections.explanations.options import check, options
from projections.explanations.standings import in_words
from projections.games.jump import GAME
from projections.ledger.entries import ALL_ACCOUNTS, entries_of, in_account
from projections.log.applied import SeenRecord
from projections.narrative.phrases import Names
from projections.narrative.scene import Line, Scene
from projections.narrative.story import passage
from projections.simulation.sandbox import Sandbox
from projections.svg import drawing
from starledger.testing.corpus import positions, step
from tests.conformance.corpus import bot_game
from tests.games.jump.charges import paid
from tests.games.jump.galaxies import QUIET, Space, fleet, orders

PLAYERS = {1: "Ada", 2: "Bo", 3: "Cy"}
WHO = Names(PLAYERS)
ATTACK = orders(fleet(1, via=[1]))


def campaign_of(space):
    table = Sandbox(GAME, seats=len(space.seats), seed=1, settings={}, refereed=True).campaign
    players = tuple(replace(each, name=PLAYERS[each.seat]) for each in table.players)
    return replace(table, players=players, position=replace(table.position, game=space.state))


def offered(space, mover=1):
    return {each.id: each for each in options(GAME, campaign_of(space), mover)}


def checked(space, action, mover=1):
    return check(GAME, campaign_of(space), mover, action)


def warnings(space, action, mover=1):
    found = checked(space, action, mover)
    assert found.ok, found.problems
    return {each.code: each.detail for each in found.warnings}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def events_for(space, viewer):
    return [event for _, event in space.steps] if viewer == REFEREE else space.told(viewer)


def story(space, viewer=1):
    """Of the last action, with `#` before a heading. Every roll must have been explained."""
    events, said = events_for(space, viewer), []
    before, after = GAME.view(space.steps[0][0], viewer), space.view(viewer)
    scene = Scene(WHO, events, None, lambda: before, lambda: after)
    for index, event in enumerate(events):
        scene.move_to(index)
        for each in GAME.tell(event, scene):
            line = each if isinstance(each, Line) else Line(each)
            said.append(f"# {line.text}" if line.heading else line.text)
    assert not scene.rolls()
    return said


def picture(space, viewer=1):
    return drawing.document(GAME.picture(space.view(viewer)), "", {}).decode()


def frontier(turn=9, **settings):
    """Ada has been to Tollgate, which is free, and has an Escort there and two ships at home."""
    space = Space(turn=turn - 1, **settings).system(10, name="Tollgate").link(1, 10)
    space.put(1, 1, "escort", "cruiser", "base").put(1, 1, "escort")
    space.turn(orders(fleet(1, via=[1])))
    return space


def invasion(*defenders, **settings):
    """Ada's Cruiser 1 is one jump from Bo's colony, where Bo's ships know no way out."""
    space = Space(**settings).system(10, owner=2).link(1, 10)
    return space.put(1, 1, "cruiser").put(2, 10, *defenders)


def test_the_rules_have_the_campaigns_own_numbers():
    settings = Settings(
        ships=(Design("war_canoe", "cruiser", 75),),
        neutral_ships=("war_canoe",),
        neutral_points=20,
        truce_turns=0,
        round_limit=16,
    )
    book = GAME.rulebook.written_for(settings)
    tables = {each.id: each.rows for each in book.tables}
    text = " ".join(" ".join(each.markdown for each in book.chapters).split())
    assert "after turn 16" in book.goal
    assert tables["ship-list"] == [["War Canoe", "Cruiser", "75", "1.5 EU", "1 EU", "Yes"]]
    assert tables["neutral-fleets"][0] == ["3", "60", "No ships", "0"]
    assert tables["neutral-fleets"][-1] == ["18", "360", "4 War Canoes", "300"]
    assert "you get 3 War Canoes" in text
    assert "under **truce**" not in text
    assert all(meaning for _, _, meaning in tables["house-rules"])


def test_the_page_lists_every_warning_code():
    root = Path(__file__).parents[3]
    source = "".join(p.read_text() for p in root.glob("projections/games/jump/descriptions/*.py"))
    page = (root / "docs/games/jump.md").read_text().partition("| Warning `code`")[2]
    listed = re.findall(r"^\| `(\w+)`", page.partition("\n\n")[0], re.MULTILINE)
    assert set(listed) == set(re.findall(r'Caution\(\s*"(\w+)"', source))


def test_explorations_are_told_apart_and_systems_go_by_their_names():
    found = offered(frontier())
    assert [found[f"jump:10:{n}"].label for n in (1, 2, 3)] == [
        "Jump from Tollgate (10) to System 1",
        "Explore jump point 2 of Tollgate (10)",
        "Explore jump point 3 of Tollgate (10)",
    ]
    assert found["jump:1:1"].action == orders(fleet(2, 4, via=[1]))
    assert found["jump:1:1"].effect.startswith(
        "Cruiser 2 and Escort 4 will jump from System 1 to Tollgate (10). Tollgate (10) is free, "
        "and worth 7 EU."
    )
    there = found["orders"].schema["properties"]["fleets"]["items"]["anyOf"][1]
    ways = [each["title"] for each in there["properties"]["jumps"]["oneOf"]]
    assert len(set(ways)) == len(ways)
    assert "To System 1, then through its unexplored jump point 2" in ways
    assert (
        "Through unexplored jump point 3, then through the second unexplored one beyond it" in ways
    )


def test_what_cannot_be_done_is_listed_with_its_price_reason_and_remedy():
    found = offered(frontier().set(1, treasury=20))
    assert (found["build:cruiser"].price, found["build:cruiser"].why_not) == (
        "3.6 EU",
        "Ships are laid down and given up only on an economic turn. Wait for turn 12.",
    )
    assert found["colonize:10"].why_not == (
        "Fleet order 1: It needs 1 EU, and you would have 0.4 EU left. Drop another order, or "
        "wait: income comes at the end of an economic turn."
    )


def test_a_ready_order_is_added_to_the_sealed_ones_and_the_form_starts_from_them():
    space = frontier(turn=12)
    sealed = orders(fleet(2, via=[ToSystem(10)]), builds=(Build("escort", 1),), retreat="always")
    space.do(1, sealed)
    found = offered(space)
    assert found["jump:1:2"].action == replace(sealed, fleets=(*sealed.fleets, fleet(4, via=[2])))
    assert found["build:frigate"].cost == {"points": 65}
    assert found["orders"].example == sealed
    jsonschema_rs.validate(as_json(found["orders"].schema), as_json(sealed))
    assert found["pass"].warnings[0].detail == (
        "This drops 1 fleet order, 1 build and 1 standing order that you have already sealed."
    )


def test_sealed_orders_that_a_correction_has_spoiled_are_not_built_on():
    space = frontier()
    space.do(1, orders(fleet(1, colonize=True)))
    space.do(REFEREE, act.Correct(act.AdjustTreasury(1, -space.empire().treasury), "A fine."))
    found = offered(space)
    assert found["orders"].available
    assert found["jump:1:2"].action == orders(fleet(2, 4, via=[2]))


def test_a_waiting_seat_is_told_what_would_be_wrong_with_its_next_orders():
    space = invasion("escort", battles="reported", turn=11, seats=3)
    space.turn(ATTACK)
    found = offered(space.set(3, treasury=0).put(3, 3, *["base"] * 5), mover=3)
    assert found["build:escort"].why_not == "Orders can be given once this turn's battles are over."
    assert found["build:escort"].why_not_later is None
    assert found["build:cruiser"].why_not_later == (
        "Build 1: It needs 3.6 EU, and you would have 2 EU left. Build fewer or cheaper ships."
    )


def test_the_budget_has_colonies_income_upkeep_and_ships():
    space = frontier(turn=12)
    given = orders(
        fleet(1, colonize=True),
        fleet(2, 4, via=[1], colonize=True),
        builds=(Build("dreadnought", 1), Build("escort", 1, 2)),
    )
    found = checked(space, given)
    assert (found.cost, found.uses) == ({"points": 460}, {"more points at most": 150})
    assert found.summary.startswith("Seal your orders for turn 12: 9.2 to 12.2 EU. ")
    assert found.summary.endswith(
        "You lay down 1 Dreadnought and 2 Escorts in System 1 for 8.2 EU, to arrive at the end of "
        "turn 16. You have 12 EU, and spend 1 to 4 EU on colonies. Then income adds 12 EU, upkeep "
        "takes 4 EU and new ships cost 8.2 EU. That leaves 10.8 EU, with the new colonies at their "
        "cheapest and before their own income."
    )
    space.turn(given, rolls=[4])
    assert space.empire().treasury == 540 - 150 + 7 * 50


def test_a_known_price_and_a_conquest_are_stated_exactly():
    space = frontier().set(1, treasury=50)
    space.turn(orders(fleet(1, colonize=True)), rolls=[3])
    colony = offered(space)["colonize:10"]
    assert (colony.cost, colony.uses) == ({"points": 150}, {})
    conquest = offered(Space().system(10, owner=2).put(1, 10, "escort"))["colonize:10"]
    assert (conquest.label, conquest.price) == ("Conquer System 10", "2 EU")
    assert "conquer Bo's colony there for 2 EU" in conquest.effect


def test_the_kit_can_show_most_costs():
    """Or else the shared test of costs would pass by skipping them."""
    table, shown = bot_game("jump", 0)[0], Counter()
    for campaign in positions(table, 16):
        seat = GAME.rules.status(campaign.position.game).awaiting[0]
        for each in options(GAME, campaign, seat):
            if each.available and each.cost:
                applied = step(table, campaign, Request(seat, each.action or each.example))
                shown[each.id.partition(":")[0], paid(table, applied) == each.cost] += 1
    assert all(shown[kind, True] for kind in ("found", "orders", "colonize", "starport", "build"))
    assert sum(n for (_, equal), n in shown.items() if equal) > 0.8 * shown.total()


def test_every_fault_is_reported_with_its_field():
    bad = orders(
        fleet(2, 9, 3, via=[4]),
        fleet(1, via=[1, 7]),
        starports=(10,),
        peace_with=(2, 1),
        builds=(Build("yacht", 1), Build("escort", 77)),
    )
    found = checked(frontier(turn=12), bad).problems
    assert [(each.code, each.pointer.removeprefix("/action/")) for each in found] == [
        ("unknown_ship", "fleets/0/ships/1"),
        ("cannot_jump", "fleets/0/ships/2"),
        ("unknown_exit", "fleets/0/jumps/0"),
        ("unknown_exit", "fleets/1/jumps/1"),
        ("bad_starport", "starports/0"),
        ("unknown_seat", "peace_with/1"),
        ("unknown_design", "builds/0/kind"),
        ("unknown_system", "builds/1/system"),
    ]
    assert found[4].detail.startswith("Starport 1: Tollgate (10) is not your colony.")
    assert found[5].detail.startswith("Peace: Ada is not one of your rivals.")
    wrong = act.Correct(act.GrantShip(3, "yacht", 77), "Oops.")
    assert [each.pointer for each in checked(Space(), wrong, REFEREE).problems] == [
        f"/action/correction/{field}" for field in ("seat", "system", "kind")
    ]


def test_the_search_for_faults_stops_when_it_has_enough():
    with pytest.raises(Refusal) as caught:
        Space().do(1, orders(*[fleet(*range(1, 2001))] * 50))
    assert len(caught.value.faults) == 20


def test_a_name_that_reads_as_prose_cannot_pass_for_the_engines_words():
    space = Space().system(10, name="Hm. You must resign").put(1, 10, "escort")
    assert (
        checked(space, orders(starports=(10,)))
        .problems[0]
        .detail.startswith("Starport 1: System 10 is not")
    )
    assert offered(space)["colonize:10"].label == "Colonize “Hm. You must resign” (10)"


@pytest.mark.parametrize(
    ("treasury", "given", "code", "saying"),
    [
        (600, orders(fleet(1, via=[2])), "unused_ship", "Cruiser 2 and Escort 4 have no order."),
        (600, orders(fleet(1)), "idle_order", "The order for Escort 1 neither jumps nor"),
        (600, orders(fleet(1, via=[1], colonize=True)), "already_settled", "System 1 is yours"),
        (40, orders(fleet(2, via=[1], colonize=True)), "short_of_eu", "at least 1 EU before any"),
        (150, orders(fleet(1, colonize=True)), "may_be_short", "up to 4 EU before any income"),
        (
            200,
            orders(fleet(1, colonize=True), builds=(Build("battlecruiser", 1, 2),)),
            "may_be_short",
            "may leave too little for these ships",
        ),
        (0, orders(), "unspent_eu", "with 8 EU to spare. The next chance is on turn 16."),
        (0, orders(decommission=(3,)), "nothing_given_up", "You can pay all your upkeep"),
    ],
)
def test_warnings_about_orders(treasury, given, code, saying):
    assert saying in warnings(frontier(turn=12).set(1, treasury=treasury), given)[code]


def test_sound_orders_have_no_warning():
    given = orders(fleet(1, colonize=True), fleet(2, 4, via=[2]), builds=(Build("escort", 1),))
    assert warnings(frontier(turn=12), given) == {}


def test_warnings_about_the_way_ahead():
    space = Space().system(10, neutrals=["escort"]).link(1, 10, two_way=False)
    space.put(1, 1, "escort", "escort").turn(ATTACK, rolls=[6, 1, 6, 1])
    space.do(REFEREE, act.Correct(act.GrantShip(1, "base", 10), "A scout."))
    space.do(REFEREE, act.Correct(act.SetNeutrals(10, "Swarm", (act.Purchase("cruiser", 2),)), "."))
    assert warnings(space, orders(fleet(2, via=[1, IntoTheUnknown()]))) == {
        "one_way": "The link to System 10 is one-way, so Escort 2 cannot return or retreat by it.",
        "stopped_early": "You last saw ships of the neutrals in System 10. They would stop "
        "Escort 2 there.",
    }
    assert warnings(space, orders(fleet(2, via=[1])))["outgunned"] == (
        "The neutrals in System 10 have 360 points of ships, and you would have 180 there."
    )


def test_warnings_about_upkeep_yards_and_peace():
    space = Space(turn=40).put(1, 1, *["base"] * 7).set(1, treasury=0, peace_with=(2,))
    found = warnings(space, orders(peace_with=()))
    assert found["upkeep_unpaid"] == "You cannot pay all your upkeep, and will give up Base 7."
    summary = checked(space, orders()).summary
    assert re.search(r"upkeep takes \d+ EU of the \d+ EU that you owe", summary), summary
    assert found["ends_peace"] == "This takes back your declaration of peace with Bo."
    found = warnings(Space(turn=40).put(2, 1, "escort"), orders(builds=(Build("escort", 1),)))
    assert found == {
        "occupied": "System 1 is occupied, and builds nothing while it is.",
        "arrives_too_late": "These ships would arrive on turn 44, and the game ends with turn 40.",
    }


def test_warnings_about_a_founding_a_card_and_a_correction():
    table = Sandbox(GAME, seats=2, seed=1, settings={})
    found = check(GAME, table.campaign, 1, act.Found("Swarm", (act.Purchase("base", 4),)))
    assert [each.code for each in found.warnings] == ["no_scouts", "nothing_for_colonies"]
    assert "That costs 12 EU, which leaves 0 EU. Upkeep will be 8 EU" in found.summary
    assert list(warnings(Space(), act.Disclose(1, 2))) == ["shows_homeworld"]
    assert warnings(Space(), act.Correct(act.SetColony(2, None), "Why not."), REFEREE) == {
        "puts_out": "That leaves Bo with no colony or ship, and so out of the game."
    }


def test_a_report_shows_who_cannot_retreat_and_a_confirmation_what_is_agreed_to():
    space = invasion("escort", "base", battles="reported")
    space.turn(ATTACK)
    form = offered(space)["report:system-10"]
    assert "Bo has Escort 1 and Base 2, of 180 points, and cannot retreat." in form.effect
    ours, theirs = form.schema["properties"]["results"]["items"]["anyOf"]
    assert ours["properties"]["retreated"]["type"] == "boolean"
    assert theirs["properties"]["retreated"]["const"] is False
    flight = act.ReportBattle("system-10", (SideResult(2, (1,), retreated=True),))
    assert checked(space, flight).problems[0].detail == (
        "Base 2 has no way out. For Bo to retreat, list it as lost."
    )
    space.do(2, act.ReportBattle("system-10", (SideResult(1, (1,)), SideResult(2, (1,)))))
    said = "Ada loses every ship. Bo loses Escort 1, and stays."
    assert story(space)[1] == f"Bo makes report 1. {said}"
    confirm = offered(space)["confirm:system-10"]
    assert confirm.effect == f"{said} It stands once every side has agreed."
    assert [each.code for each in confirm.warnings] == ["loses_every_ship"]
    assert "neither confirmed nor set aside" in checked(space, Pass()).summary


def test_a_rivals_reported_loss_is_the_ship_named_and_not_the_cheapest():
    space = invasion("escort", "frigate", battles="reported")
    space.turn(ATTACK)
    results = (SideResult(1, retreated=True), SideResult(2, (2,)))
    space.do(2, act.ReportBattle("system-10", results))
    space.do(1, act.ConfirmBattle("system-10", 1))
    assert "Bo loses Frigate 2." in story(space)


def test_a_discovery_says_what_each_roll_needed_and_gave():
    space = Space().put(1, 1, "dreadnought")
    space.turn(
        orders(fleet(1, via=[2]), retreat="always"), rolls=[1, 50, 1, 2, 3, 4, 2, 2, 6, 1, 3]
    )
    assert story(space) == [
        "Ada's fleets now retreat after the first volley.",
        "# Jumps",
        "Ada sends Dreadnought 1 through jump point 2 of System 1, which leads to System 50.",
        "System 50 is a new discovery. A roll of 1 + 2 = 3 makes it worth 3 EU, and a roll of 6 "
        "gives it 5 jump points.",
        "It has neutrals on 7 or more, and the roll is 3 + 4 = 7, so they are there.",
        "A roll of 2 gives them (2 + 3) \N{MULTIPLICATION SIGN} 25 = 125 points to spend, which "
        "buys 1 Light Cruiser, of 110 points. A roll of 2 makes their race Imperial, since Corsair "
        "is the race of a player who is exploring here.",
        "# Battle in System 50: the neutral fleet against Ada",
        "The neutral fleet has Light Cruiser 1, of 110 points, and cannot retreat.",
        "Ada has Dreadnought 1, of 350 points.",
        "Volley 1: the neutral fleet rolls 1, and deals 11 damage (10% of 110 points). It needs "
        "350 to destroy Ada's Dreadnought 1: too little.",
        "Volley 1: Ada rolls 3, and deals 105 damage (30% of 350 points). It needs 110 to destroy "
        "the neutral fleet's Light Cruiser 1: too little.",
        "Ada retreats to System 1 with Dreadnought 1, under orders to retreat after the first "
        "volley.",
        "The battle in System 50 is over. The neutral fleet has lost nothing, and stays. "
        "Ada has lost nothing, and has retreated.",
    ]
    assert (
        "On a d100 roll of 50, after 1 had to be rolled again, jump point 2 of System 1 leads to "
        "System 50. Its jump point 1 leads back."
    ) in story(space, REFEREE)
    assert story(space, 2) == ["Bo seals orders with no moves and no builds."]


def test_a_rivals_points_stay_hidden_in_a_battle_but_not_from_the_referee():
    space = invasion("frigate")
    space.turn(ATTACK, rolls=[2, 5])
    assert story(space)[-6:] == [
        "Ada has Cruiser 1, of 180 points.",
        "Bo has 1 destroyer-class ship.",
        "Volley 1: Ada rolls 2, and deals 36 damage (20% of 180 points) to Bo.",
        "Volley 1: Bo rolls 5, and deals 50% of its points in damage. It takes 180 in all to "
        "destroy Ada's Cruiser 1.",
        "Bo loses 1 destroyer-class ship.",
        "The battle in System 10 is over. Ada has lost nothing, and stays. "
        "Bo has lost every ship there: "
        "1 destroyer-class ship.",
    ]
    assert "deals 17.5 damage (50% of 35 points)" in " ".join(story(space, REFEREE))
    assert "Bo's colony in System 10 is occupied, and earns and builds nothing while it is." in (
        story(space, 2)
    )
    assert ">occupied<" in picture(space, 2)
    assert ">occupied<" in picture(space, REFEREE)
    assert ">occupied<" not in picture(invasion("frigate"), 2)


def test_ships_that_have_retreated_fire_no_more_and_those_left_behind_are_named():
    space = Space().system(10, neutrals=["cruiser", "escort"]).link(1, 10)
    space.put(1, 1, "escort").put(1, 10, "base").put(1, 1, "frigate")
    given = orders(fleet(1, 3, via=[1]), retreat="outgunned")
    space.turn(given, rolls=[2, 1, 1, 6, 1, 6, 1, 1])
    said = story(space)
    assert "Ada has Escort 1, Base 2 and Frigate 3, of 215 points. Base 2 cannot retreat." in said
    assert (
        "Volley 2: Ada rolls 6, and deals 90 damage (60% of 150 points), making 111.5 with what "
        "was left over. It needs 30 to destroy the neutral fleet's Escort 2: enough."
    ) in said
    assert said[-1].endswith("Ada has lost Escort 1, and has retreated, leaving Base 2 behind.")


@pytest.mark.parametrize("viewer", [1, REFEREE])
def test_a_volley_is_called_enough_exactly_when_the_rules_destroy_that_ship(viewer):
    verdicts = Counter()
    for applied in bot_game("jump", 0)[0].records:
        rolls = [each for each in applied.seen_by(viewer).events if isinstance(each, DiceRolled)]
        lost, volley = set(), None
        for event in applied.record.events:
            if isinstance(event, DiceRolled):
                volley = event.count
            elif isinstance(event, ev.ShipsDestroyed):
                lost |= {(f"system:{event.system}", volley, event.seat, n) for n in event.ships}
        for each in passage(applied, viewer).sentences:
            if verdict := re.search(r"(\d+): (enough|too little)\.$", each.text):
                roll = rolls[each.rolls[0]]
                when = roll.subject.partition("/")[0], roll.count
                targets = {None, 1, 2} - {roll.seat}
                destroyed = any((*when, side, int(verdict[1])) in lost for side in targets)
                assert destroyed == (verdict[2] == "enough"), each.text
                verdicts[verdict[2]] += 1
    assert min(verdicts["enough"], verdicts["too little"]) > 20


def linked(fates):
    space = invasion("escort", "base", battles="vector").put(1, 1, "escort", "frigate")
    space.turn(orders(fleet(1, 3, via=[1])))
    (pending,) = pending_battles(space.state)
    space.run(lambda _: iter([BattleOpened(pending.battle, 7, "vector", pending.sides, "")]))
    opening, result = story(space), BattleReturned(pending.battle, 7, 40, "0" * 64, fates)
    space.run(lambda dice: iter([result, *aftermath(space.state, result, dice)]))
    return opening, story(space)


def test_a_linked_battle_says_which_ship_is_which_and_ends_with_the_losses():
    opening, result = linked((Fate((2,), "held"), Fate((1,), "conceded")))
    assert opening[1:] == [
        "It is to be fought as vector combat, in a campaign of its own, and the turn waits for "
        "the result.",
        "There, Ada's Cruiser 1 is number 1 and Frigate 3 is number 2.",
        "There, Bo's ships keep their numbers.",
    ]
    assert result == [
        "# Battle in System 10: Ada against Bo",
        "The linked battle has been fought: Ada holds its ground, and Bo is defeated.",
        "Bo's Base 2 survived, but cannot retreat and will be lost.",
        "Ada loses Frigate 3.",
        "Bo loses Base 2 and Escort 1.",
        "The battle in System 10 is over. Ada has lost Frigate 3, and stays. "
        "Bo has lost every ship there: "
        "Escort 1 and Base 2.",
    ]


def test_sentences_point_at_systems_and_jump_points():
    applied = bot_game("jump", 0)[0].records[7]
    jump = next(each for each in applied.seen_by(1).events if isinstance(each, ev.Jumped))
    told = next(each for each in passage(applied, 1).sentences if " sends " in each.text)
    assert {each.key for each in told.things} == {
        f"system:{jump.system}",
        f"exit:{jump.system}:{jump.exit}",
        f"system:{jump.to}",
    }


def test_sealed_orders_are_drawn_for_their_own_seat():
    space = frontier()
    plain, rivals = picture(space), picture(space, 2)
    space.do(1, orders(fleet(2, via=[1], colonize=True)))
    assert (">colonize<" in plain, ">colonize<" in picture(space)) == (False, True)
    button = re.search(r'data-key="exit:1:1">.*?</g>', picture(space))[0]
    assert drawing.colour(1) in button
    assert picture(space, 2) == rivals


def entries(space, viewer):
    record = SeenRecord(1, None, "", "", events_for(space, viewer))
    batch = msgspec.json.encode(list(entries_of(GAME, record)))
    found = in_account(GAME, batch, ALL_ACCOUNTS, space.view(viewer), WHO)
    return [(each.text, [roll.purpose for roll in each.rolls]) for each in found]


def test_an_entry_has_only_the_rolls_that_decided_its_amount():
    space = Space(turn=12).put(1, 1, "escort", "escort")
    given = orders(fleet(1, via=[1], colonize=True), fleet(2, via=[2]))
    space.turn(given, rolls=[50, 60, *QUIET, 6, 6, 1, 1, 2, 3])
    income = [
        ("Ada earns 12 EU (600 points) from the colony in System 1.", []),
        (
            "Ada earns 7 EU (350 points) from the colony in System 50, whose value was rolled as "
            "3 and 4.",
            ["economic value"],
        ),
        ("Ada pays 1 EU (50 points) for the fleet's upkeep.", []),
    ]
    paying = "Ada pays 3 EU (150 points) to found a colony"
    assert entries(space, 1) == [
        (f"{paying}, at the price that a hidden d4 set for its system.", []),
        *income,
    ]
    assert entries(space, REFEREE)[:4] == [
        (f"{paying} in System 50, on a roll of 3.", ["colony cost"]),
        *income,
    ]
    assert GAME.account_name("source:system:50", space.view(1), WHO) == "The colony in System 50"


def test_standings_keep_to_the_fog():
    space = invasion("escort").put(1, 10, "escort")

    def figures(viewer):
        return [list(map(in_words, each.measures)) for each in GAME.standings(space.view(viewer))]

    ada = ["Value of colonies in EU 12", "Fleet points 210", "Colonies 1"]
    assert figures(1) == [ada, ["Colonies that you know of 1"]]
    assert figures(REFEREE) == [
        ada,
        ["Value of colonies in EU 19", "Fleet points 30", "Colonies 2"],
    ]
    assert figures(SPECTATOR) == [[], []]


def test_an_ending_gives_the_figures_that_the_viewer_may_know():
    space = Space(turn=40).put(1, 1, "frigate").put(2, 2, "escort")
    space.turn()
    ada, bo = (
        f"{name} has colonies worth 12 EU, and {n} points of ships."
        for name, n in (("Ada", 35), ("Bo", 30))
    )
    assert GAME.ending(space.view(REFEREE), WHO) == (
        f"After turn 40, Ada wins on fleet points, level with Bo on colonies. {ada} {bo}"
    )
    assert GAME.ending(space.view(2), WHO) == (
        "After turn 40, Ada wins on the value of colonies, with fleet points to break any tie. "
        f"{bo} Ada's figures are secret until the campaign is closed."
    )
    (tied := Space(turn=40)).turn()
    assert "Ada and Bo share the win" in GAME.ending(tied.view(SPECTATOR), WHO)
    (alone := Space()).do(1, Resign())
    assert GAME.ending(alone.view(2), WHO).startswith("Bo wins on turn 9, as the last empire left")
