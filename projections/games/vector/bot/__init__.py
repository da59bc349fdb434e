"""The bot. It builds a fleet to one of several designs, and flies it for the best exchange."""

from random import Random

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import BotLevel
from domain.games.vector.actions import Action
from projections.bots.advice import Advice
from projections.games.vector.bot import fleets, gunnery, lookahead, piloting
from projections.games.vector.view import View, board


def bot(view: View, level: BotLevel, rng: Random) -> Advice[Action]:
    seat, state = view.you, board(view)
    assert seat
    if view.phase == "setup":
        return fleets.build(view.settings, seat, rng.choice(fleets.DOCTRINES[level]), rng)
    if view.phase == "initiative":
        return Advice(Pass(), "Moving second lets you see an enemy's move before each of yours.")
    if view.phase == "combat":
        return gunnery.fire(state, seat, rng if level == "easy" else None)
    if level == "hard":
        return lookahead.move(state, seat, rng)
    pilot = piloting.Pilot(state, piloting.next_to_move(state, seat), is_wary=level != "easy")
    return pilot.advice(max(pilot.courses(), key=lambda each: each.merit))
