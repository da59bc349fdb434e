"""The words and figures that players are given."""

from itertools import product

import pytest
from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import SPECTATOR
from domain.games.power.actions import (
    Activate,
    Deploy,
    Energy,
    LoseEnergy,
    SetStandingOrder,
    Shift,
    Target,
)
from domain.games.power.settings import Settings
from domain.games.power.state import Ship
from domain.geometry.measured import Point
from projections.explanations.options import check, options
from projections.explanations.standings import standings
from projections.games.power import GAME
from projections.games.power.odds import getting_through
from projections.narrative.story import passage
from projections.simulation.sandbox import Sandbox
from starledger.testing.corpus import step

EAST = Point(1, 0)
EVEN = Energy(2, 2, 2)
FIRE = Activate(1, target=Target(2, 1))


class Game:
    """Ada, Bo and so on, with declared dice, in a position that a test can change by hand."""

    def __init__(self, seats=2, **settings):
        self.sandbox = Sandbox(GAME, seats=seats, seed=1, settings=settings)
        campaign = self.sandbox.campaign
        names = zip(campaign.players, ("Ada", "Bo", "Cyrus"), strict=False)
        self.campaign = replace(
            campaign,
            players=type(campaign.players)(replace(each, name=name) for each, name in names),
            terms=replace(campaign.terms, dice="declared"),
        )
        self.change(order=tuple(range(1, seats + 1)))

    @property
    def state(self):
        return self.campaign.position.game

    def change(self, **changes):
        position = replace(self.campaign.position, game=replace(self.state, **changes))
        self.campaign = replace(self.campaign, position=position)

    def do(self, seat, action, *faces):
        applied = step(self.sandbox, self.campaign, Request(seat, action, faces or None))
        self.campaign, self.sentences = applied.after, passage(applied, seat).sentences
        return [each.text for each in self.sentences]

    def check(self, seat, action):
        return check(GAME, self.campaign, seat, action)

    def options(self, seat):
        return {each.id: each for each in options(GAME, self.campaign, seat)}

    def faults(self, seat, action):
        return [(each.code, each.pointer) for each in self.check(seat, action).problems]

    def warnings(self, seat, action):
        checked = self.check(seat, action)
        assert checked.ok
        return {each.code: each.detail for each in checked.warnings}

    @property
    def standings(self):
        return standings(GAME, self.campaign, SPECTATOR)


def duel(apart=1000, ours=EVEN, theirs=EVEN, seats=2, **settings):
    game = Game(seats, **settings)
    for seat in range(1, seats + 1):
        game.do(seat, Pass())
    placed = {
        (1, 1): Ship(1, 1, 6, Point(1000, 2400), EAST, ours),
        (2, 1): Ship(2, 1, 6, Point(1000 + apart, 2400), EAST, theirs),
    }
    game.change(ships=game.state.ships | placed)
    return game


def test_set_up_says_what_points_buy_under_the_house_rules():
    deploy = Game(move_per_point=3, radar=True).options(1)["deploy"]
    energy = deploy.schema["properties"]["ships"]["items"]["properties"]["energy"]["properties"]
    engine = "A ship moves up to 6 inches, and each point adds 3 inches."
    assert (energy["engine"]["description"], energy["engine"]["maximum"]) == (engine, 5)
    assert engine in deploy.effect
    assert (energy["radar"]["maximum"], energy["stealth"]["const"]) == (5, 0)
    summary = Game().check(1, deploy.example).summary
    assert summary.startswith(
        "Seal your deployment: 18 energy. Ships 1, 2 and 3 have 2 in engine, 2 in weapons and 2 in "
        "shields: each moves up to 10 inches, fires 3 shots and can try to deflect 3 hits."
    )


def test_every_fault_of_a_deployment_is_pointed_at():
    game = Game()
    first, second, third = game.options(1)["deploy"].example.ships
    ships = (
        replace(first, energy=Energy(7), facing=Point(0, 0)),
        replace(second, at=Point(0, 0)),
        replace(third, at=first.at),
    )
    assert game.faults(1, Deploy(ships)) == [
        ("bad_allocation", "/action/ships/0/energy"),
        ("bad_allocation", "/action/ships/0/energy/engine"),
        ("bad_facing", "/action/ships/0/facing"),
        ("bad_place", "/action/ships/1/at"),
        ("bad_place", "/action/ships/2/at"),
    ]
    assert game.check(1, Deploy(ships)).problems[3].detail == (
        "Ship 2 is outside your zone. Put it 18 to 30 inches across and 0 to 4 down."
    )


def test_a_seat_that_has_sealed_is_told_whom_it_waits_for_and_warned_off_passing():
    game = Game(3)
    first, *rest = game.options(1)["deploy"].example.ships
    game.do(1, sealed := Deploy((replace(first, energy=Energy(0, 5, 1)), *rest)))
    assert game.options(1)["deploy"].example == sealed
    assert game.options(1)["activate"].why_not.endswith("Wait for Bo and Cyrus.")
    assert list(game.warnings(1, Pass())) == ["replaces_deployment"]
    assert game.warnings(2, Pass()) == {}


def test_a_check_says_whose_dice_are_rolled_and_what_each_needs():
    assert duel(theirs=Energy(1, 0, 1)).check(1, FIRE).summary == (
        "Fire Ship 1 at Bo's Ship 1. Ship 1 stays where it is. The range is 10 inches (short "
        "range). Your roll is 3d6, a die for each shot, and each hits on 4 or more. Then comes "
        "Bo's roll: a d6 for each hit, up to 2, and each deflects a hit on 3 or more. "
        "The target has 2 points left. The "
        "chance of damage is 46% and of destroying it 11%."
    )


def test_the_chances_are_those_of_every_way_that_the_dice_can_fall():
    ways = [0] * 4
    for faces in product(range(1, 7), repeat=5):
        hits = sum(face >= 5 for face in faces[:3])
        ways[hits - sum(face >= 3 for face in faces[3:][:hits])] += 1
    assert getting_through(3, 2 / 6, 2, 4 / 6) == pytest.approx([each / 6**5 for each in ways])


@pytest.mark.parametrize(
    ("to", "words", "needed"),
    [
        (Point(1003, 2400), "12 inches (short range)", 4),
        (Point(1003, 2401), "12.01 inches (long range)", 5),
        (Point(1000, 2400), "12.03 inches (long range)", 5),
    ],
)
def test_a_distance_in_words_agrees_with_the_roll_needed(to, words, needed):
    game, action = duel(1203), replace(FIRE, to=to)
    summary = game.check(1, action).summary
    assert words in summary
    assert f"hits on {needed} or more" in summary
    assert ("just_long" in game.warnings(1, action)) == (needed == 5)
    assert f"at {words}, needs {needed} or more" in game.do(1, action, 1, 1, 1)[2]


def test_every_fault_of_an_activation_is_pointed_at():
    action = Activate(1, Shift("radar", "engine"), Point(-200, 2400), Point(-1, 0), Target(2, 1))
    assert duel(2000).faults(1, action) == [
        ("bad_shift", "/action/shift/from"),
        ("bad_place", "/action/to"),
        ("too_far", "/action/to"),
        ("out_of_range", "/action/target"),
        ("out_of_arc", "/action/target"),
    ]


def test_a_shot_that_is_too_long_is_listed_with_the_remedy_even_out_of_turn():
    game = duel(2550, generators=[6])
    too_long = (
        "The target is 25.5 inches from Ship 1, and weapons reach 24 inches. "
        "Move 1.5 inches nearer, or hold fire."
    )
    assert game.options(1)["fire:1:2:1"].why_not == too_long
    assert game.options(1)["close:1:2:1"].label == "Move Ship 1 and fire at Bo's Ship 1"
    waiting = game.options(2)
    assert waiting["fire:1:1:1"].why_not_later == too_long
    assert (waiting["close:1:1:1"].available, waiting["close:1:1:1"].why_not_later) == (False, None)


def test_wasted_activations_are_warned_of():
    game = duel()
    assert "Bo's Ship 1 would be in range" in game.warnings(1, Activate(1))["holds_fire"]
    assert game.warnings(1, FIRE) == {}
    assert list(duel(3000).warnings(1, Activate(2))) == ["does_nothing"]
    game.do(1, Activate(2))
    game.do(1, Activate(3))
    assert game.warnings(1, Pass()) == {
        "ships_unused": "You have not activated Ship 1. Ship 1 could fire without moving."
    }
    assert game.options(1)["activate:2"].why_not.startswith("Ship 2 has already been activated")


def test_a_volley_is_told_with_what_was_needed_and_what_capped_it():
    game = duel(theirs=Energy(3, 3, 0))
    action = Activate(1, Shift("engine", "weapons"), Point(1150, 2400), target=Target(2, 1))
    assert game.do(1, action, 4, 5, 2, 6, 3) == [
        "Ada's Ship 1 shifts a point from engine to weapons and moves 1.5 inches, to 11.5 inches "
        "across and 24 down.",
        "Ada's Ship 1 fires at Bo's Ship 1",
        "Ada's Ship 1 fires 4 shots at 8.5 inches (short range), needs 4 or more, and rolls "
        "4, 5, 2 and 6: 3 hits.",
        "Bo's Ship 1 tries to deflect 1 of the 3 hits (its limit), needs 3 or more, and rolls 3: "
        "1 deflected.",
        "Ada's Ship 1 does 2 damage to Bo's Ship 1: 4 shots needing 4 or more, 3 hits, "
        "1 deflected.",
        "Bo must choose 2 points for Ship 1 to lose.",
    ]
    heading, result = (each for each in game.sentences if not each.minor)
    assert heading.heading
    assert [each.key for each in result.things] == ["ship:1:1", "ship:2:1"]


def test_radar_and_stealth_show_their_sum_and_its_limit():
    game = duel(1300, Energy(1, radar=1), Energy(1, stealth=4), radar=True, stealth=True)
    needs = "a 6 (5 for the range, less 1 for radar, plus 4 for stealth, but never over 6)"
    assert needs in game.check(1, FIRE).summary
    *_, roll, result = game.do(1, FIRE, 5)
    assert needs in roll
    assert result == "Ada's Ship 1 does no damage to Bo's Ship 1: 1 shot needing a 6, 0 hits."


def test_a_loss_says_what_each_choice_leaves():
    game = duel(theirs=Energy(3, 1, 2), base_shots=0)
    game.do(1, FIRE, 6, 6, 1, 1)
    assert game.options(2)["lose:engine"].effect == (
        "Ship 1 keeps 1 in engine, 1 in weapons and 2 in shields: it moves up to 8 inches, "
        "fires 1 shot and can try to deflect 3 hits."
    )
    assert game.options(1)["activate:2"].why_not == (
        "Bo has been hit, and their Ship 1 must lose 2 points. Wait until they have chosen."
    )
    assert game.faults(2, LoseEnergy(Energy(0, 2, 3))) == [
        ("bad_loss", "/action/points"),
        ("bad_loss", "/action/points/shields"),
        ("bad_loss", "/action/points/weapons"),
    ]
    assert list(game.warnings(2, LoseEnergy(Energy(1, 1)))) == ["unarmed"]
    order = SetStandingOrder(("radar", "engine", "engine"), always=True)
    assert list(game.warnings(2, order)) == ["not_fitted", "repeated", "loss_waiting"]
    assert game.check(2, Pass()).summary.startswith(
        "Follow your standing order: 2 energy. It takes 2 in engine."
    )


def test_a_deployment_without_shots_is_warned_of():
    game = Game(base_shots=0, generators=[6])
    (ship,) = game.options(1)["deploy"].example.ships
    assert list(game.warnings(1, Deploy((replace(ship, energy=Energy(3, 0, 3)),)))) == ["unarmed"]


def test_damage_stops_at_what_the_ship_had_and_the_ending_gives_the_losses():
    game = duel(theirs=Energy(1), generators=[6])
    assert game.do(1, FIRE, 6, 6, 6, 1)[-4:] == [
        "Ada's Ship 1 does 1 damage to Bo's Ship 1: 3 shots needing 4 or more, 3 hits, "
        "0 deflected, and it had only 1 point left.",
        "Bo's Ship 1 loses 1 in engine, the last of its energy, and is destroyed.",
        "Bo has no ships left, and is out.",
        "The game is over. Ada wins in round 1 as the last with ships on the table: 1 ship, with "
        "6 energy. Ada lost no ships. Bo lost their only ship.",
    ]


def test_ships_that_retreat_are_not_counted_as_lost():
    game = duel(theirs=Energy(1))
    game.do(1, FIRE, 6, 6, 6, 1)
    game.do(2, Resign())
    assert game.standings.ending.endswith(
        "Ada lost no ships. Bo lost 1 of 3 ships (Ship 1), and gave up with 2 left."
    )


@pytest.mark.parametrize(
    ("theirs", "result"),
    [
        (Energy(1), "Ada wins with the most energy after round 1, the last: 18, against Bo's 13."),
        (EVEN, "Ada and Bo share the win with the most energy after round 1, the last: 18 each."),
    ],
)
def test_the_round_limit_gives_the_energy(theirs, result):
    game = duel(theirs=theirs, round_limit=1)
    game.do(1, Pass())
    game.do(2, Pass())
    assert game.standings.ending == f"{result} Ada and Bo each lost no ships."


def test_standings_count_energy_ships_and_rivals_from_set_up_on():
    game = Game(3, fleets=[[4, 10], [6], [6]])
    game.do(3, Resign())
    ada, _, cyrus = game.standings.seats
    assert [(each.name, each.value, each.target) for each in ada.measures] == [
        ("Energy", 14, None),
        ("Ships", 2, None),
        ("Ships lost", 0, None),
        ("Rivals out", 1, 2),
    ]
    assert (cyrus.out, game.standings.last_round) == (True, 35)
    game.do(2, Resign())
    assert game.standings.ending.startswith("Ada wins, since every rival gave up during set-up.")


def test_the_rules_have_the_campaigns_numbers():
    book = GAME.rulebook.written_for(Settings(short_range=9, stealth=True, round_limit=None))
    text = {each.id: each.markdown.replace("\\", "") for each in book.chapters}
    assert "Exactly 9 inches is short, and 9.01 inches is long." in text["shooting"]
    assert ("stealth" in text["shooting"], "radar" in text["shooting"]) == (True, False)
    assert "no limit to the number of rounds" in text["winning"]
    assert "last round" not in book.goal
    assert all(meaning for _, _, meaning in book.tables[-1].rows)
