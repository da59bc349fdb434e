"""Tasks in a player's own words, and the referee's story."""

from msgspec.structs import replace

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import GameEnded, Pass
from domain.campaign.types import REFEREE, SPECTATOR
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import powers
from domain.games.builder.actions import Attempt, Orders
from domain.games.builder.definitions import CustomHull, Technology
from domain.games.builder.parts import Design, Goods, Sheet
from domain.games.builder.rules import RULES
from domain.games.builder.state import Lease
from tests.games.builder.fleets import Fleets, ship
from tests.support.scene import of_type

PARLEY = Attempt("Parley with the wreck.", dice=2)
SALVAGE = powers.AdjustStock(1, "metal", 3, "Salvage.")


def attempted():
    scene = Fleets(["freighter"], [])
    scene.turn(PARLEY, rolls=[30, 85])
    return scene


def test_the_engine_rolls_a_free_form_task_and_the_turn_waits_for_the_ruling():
    scene = attempted()
    assert [each.check.total for each in scene.view(REFEREE).attempts] == [85]
    assert (scene.view(2).attempts, scene.view(2).awaits_ruling, scene.state.turn) == ([], True, 1)
    assert "Parley" not in repr(scene.told(2))
    scene.refuses(2, Orders(), "not_your_turn", "once the referee has ruled")
    ship_too = powers.GrantShip(1, Design("corvette"), "Salvage.")
    scene.do(REFEREE, powers.RuleOn(1, 1, "It answers.", (SALVAGE, ship_too)))
    assert (scene.nation().hold.metal, len(scene.nation().ships), scene.state.turn) == (3, 3, 2)
    assert "It answers." in repr(scene.told(1))
    assert "It answers." not in repr(scene.told(2))


def test_a_ruling_is_all_or_nothing_and_names_the_effect_at_fault():
    scene, too_much = attempted(), powers.AdjustStock(1, "metal", -4, "A toll.")
    ruling = powers.RuleOn(1, 1, "A toll.", (SALVAGE, too_much))
    assert [at for at, _ in scene.faults(REFEREE, ruling, "bad_ruling")] == ["effects/1/amount"]
    assert (scene.nation().hold.metal, len(scene.state.attempts)) == (0, 1)


def test_with_no_ruling_nothing_comes_of_it():
    scene = attempted()
    assert [each.text for each in of_type(scene.do(REFEREE, Pass()), ev.AttemptRuled)] == [None]
    assert scene.state.turn == 2


def test_a_free_form_task_needs_a_referee():
    Fleets([], refereed=False).refuses(1, Orders((PARLEY,)), "needs_referee")


def test_a_roll_and_a_speech_reach_only_their_audience():
    scene = Fleets([], [])
    events = scene.do(REFEREE, powers.RollDice(3, 7, "Omens", seen_by=(1,)), rolls=[7, 1, 4])
    assert [(each.die, each.faces) for each in of_type(events, DiceRolled)] == [(7, (7, 1, 4))]
    assert [len(scene.told(who)) for who in (1, 2, SPECTATOR)] == [2, 0, 0]
    scene.do(REFEREE, powers.Narrate("Turn back.", "The Oracle", (2,)))
    assert [len(scene.told(who)) for who in (1, 2, SPECTATOR)] == [0, 1, 0]


def test_an_npcs_offer_is_done_once_its_own_nation_accepts():
    scene = Fleets(["corvette"], [])
    deal = powers.OfferDeal("Tinkers", 1, Goods(metal=5), (Design("mining"),), Goods(fuel=4), (2,))
    scene.do(REFEREE, deal)
    for other in (2, REFEREE):
        scene.refuses(other, act.AnswerDeal(1, 1, accept=True), "no_offer")
    scene.do(1, act.AnswerDeal(1, 1, accept=True))
    assert scene.nation().hold == Goods(water=10, fuel=6, metal=5)
    assert [each.label for each in scene.nation().ships.values()][1:] == ["Mining ship 3"]
    scene.refuses(1, act.AnswerDeal(1, 1, accept=True), "no_offer")


def test_a_refit_keeps_the_name_and_the_damage_and_healing_stops_at_whole():
    scene = Fleets(["frigate"]).refit(2, hp=11)
    scene.do(1, act.NameShip(2, "Spite"))
    scene.do(REFEREE, powers.RefitShip(1, 2, ship("destroyer", "laser"), "A gift."))
    refitted = scene.nation().ships[2]
    assert (refitted.label, refitted.hp, refitted.weapons) == (
        "Destroyer 2 “Spite”",
        16,
        ("laser",),
    )
    scene.do(REFEREE, powers.HealShip(1, 2, 99, "A dock."))
    assert scene.nation().ships[2].hp == 20


def test_an_unlocked_hull_can_be_built_by_those_who_have_its_technology():
    scene, orders = Fleets(["shipyard"]), Orders(builds=(Design("battleship"),))
    scene.refuses(1, orders, "cannot_build")
    unlock = powers.UnlockHull("battleship", 400, 50, 8, needs="Keels")
    scene.refuses(REFEREE, unlock, "bad_ruling", "Keels")
    scene.do(REFEREE, powers.DefineTechnology(Technology("Keels", effect="defense", amount=1)))
    scene.do(REFEREE, unlock)
    scene.refuses(1, orders, "needs_technology")
    scene.do(REFEREE, powers.GrantTechnology(1, "Keels"))
    scene.do(1, orders, rolls=[50])
    assert (scene.nation().builds[0].cost, scene.nation().stats.defense) == (
        Goods(0, 0, 400, 50),
        7,
    )


def test_redefining_a_hull_changes_no_ship_that_exists():
    scene = Fleets(["frigate"])
    scene.do(REFEREE, powers.DefineHull(CustomHull("Frigate", bp=1, hp=99, like="frigate")))
    scene.do(REFEREE, powers.GrantShip(1, Design("frigate"), "New."))
    assert [each.hp for each in scene.nation().ships.values()] == [20, 15, 99]


def test_the_referee_begins_the_endgame_and_ranks_the_claims():
    scene, ranking = Fleets(["battleship"], [], ["frigate"]), powers.RankClaims((2,), "Faith.")
    scene.refuses(REFEREE, ranking, "bad_ruling", "Begin the endgame")
    scene.do(REFEREE, powers.BeginEndgame(1))
    for _ in range(2):
        scene.turn()
    assert (scene.state.outcome, scene.view(1).awaits_ruling) == (None, True)
    scene.do(REFEREE, ranking)
    assert [each.seat for each in scene.state.colonies] == [2, 1, 3]
    assert scene.state.outcome == GameEnded("round_limit", (2,))


def test_nobody_joins_once_the_last_turn_is_over():
    scene = Fleets([])
    scene.do(REFEREE, powers.BeginEndgame(0))
    assert RULES.room_in(scene.state) == 12
    scene.turn()
    assert RULES.room_in(scene.state) == 1


def test_a_sealed_build_that_a_new_hull_no_longer_allows_is_not_started():
    scene = Fleets(["shipyard"], [])
    scene.do(1, Orders(builds=(ship("frigate", "laser"),)))
    scene.do(REFEREE, powers.DefineHull(CustomHull("Frigate", bp=30, hp=200, like="frigate")))
    scene.do(2, Pass())
    assert (scene.nation().builds, len(scene.nation().ships)) == ((), 2)


def test_an_npc_buys_no_lent_shipyard_and_deals_with_no_frozen_nation():
    scene = Fleets(["shipyard"], [])
    scene.state = replace(scene.state, leases=(Lease("yard", 1, 2, 9),))
    scene.do(REFEREE, powers.OfferDeal("Tinkers", 1, Goods(metal=5), price_ships=(2,)))
    faults = scene.set(active=False).faults(1, act.AnswerDeal(1, 1, accept=True), "bad_trade")
    assert [detail.partition(".")[0] for _, detail in faults] == [
        "You are inactive",
        "A Shipyard that is lent cannot be sold",
    ]


def test_a_ban_reaches_a_ships_name_however_it_is_given():
    scene, named = Fleets(["shipyard"], []), Design("frigate", name="The Hivemind")
    scene.do(REFEREE, powers.BanConcept("hivemind"))
    for action in (act.NameShip(1, named.name), Orders(builds=(named,))):
        scene.refuses(1, action, "banned_concept")
    new = Fleets([], found=False)
    new.do(REFEREE, powers.BanConcept("hivemind"))
    new.refuses(1, act.Found(Sheet("Few"), (named,)), "banned_concept")
