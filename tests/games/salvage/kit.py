"""What the conformance suite needs to know about Salvage."""

from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import SPECTATOR
from tests.conformance.twins import Twin
from tests.games.salvage.game import GAME
from tests.games.salvage.rules import Dive, hold
from tests.support.endings import by_bots

SETUPS = [(2, {}), (4, {"round_limit": 6})]
RECORDINGS = {"richest": lambda: by_bots(GAME, "richest", 3)}


def fill(form, rng):
    return Dive(rng.randint(form.depth.min, form.depth.max))


def paid(sandbox, applied):
    return {}


def vary_secret(state, rng):
    seat = rng.choice(state.seats)
    richer = {**state.scrap, hold(seat): state.scrap.get(hold(seat), 0) + 1}
    outsiders = (*(each for each in state.seats if each != seat), SPECTATOR)
    return Twin(replace(state, scrap=richer), outsiders, lambda e: isinstance(e, GameEnded))
