from msgspec.structs import replace

from contraband import model as m
from contraband.game import GAME
from starledger.testing import Conformance, Kit, Playtest, Twin, loaded_dice


def with_another_cargo(state, rng):
    seat = rng.choice(state.seats)
    other = m.Loaded(seat, tuple(crate % m.TOP + 1 for crate in state.holds[seat].crates))
    return Twin(
        replace(state, holds=state.holds | {seat: other}),
        outsiders=(*(each for each in state.seats if each != seat), "spectator"),
        reveals=lambda event: isinstance(event, m.Inspected),
    )


class TestContraband(Conformance):
    kit = Kit(
        game=GAME,
        setups=[(2, {}), (5, {"crates": 2, "credits": 2})],
        vary_secret=with_another_cargo,
    )


def test_a_bluff_that_is_caught_pays_the_gap():
    table = Playtest(GAME, settings={"crates": 2})
    table.act(1, m.Claim(4, 6))
    state = replace(table.state, holds={1: m.Loaded(1, (6, 1)), 2: m.Loaded(2, (3, 4))})
    inspected, paid, *_ = GAME.rules.decide(state, 2, m.Inspect(), loaded_dice(5, 5, 5, 5))
    assert (inspected.found, paid.source, paid.amount) == (2, "seat:1", 2)
