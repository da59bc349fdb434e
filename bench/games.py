"""The real games that the benchmark replays."""

from functools import cache
from itertools import count, islice
from statistics import median

import msgspec

from domain.campaign.types import REFEREE
from infra.dice import vrf
from projections import views
from projections.registry import GAMES
from projections.simulation.bot_games import bot_sandbox, play_out

LIGHTYEAR = GAMES["lightyear"]
CAMPAIGNS, SEATS, ACTIONS = 16, 4, 900


@cache
def bot_game(seed, dice="seeded"):
    sandbox = bot_sandbox(LIGHTYEAR, SEATS, seed, {}, vrf if dice == "proved" else None)
    play_out(sandbox)
    return sandbox


def played(seed, dice="seeded"):
    sandbox = bot_game(seed, dice)
    return sandbox.records[sandbox.campaign.started_at :]


@cache
def scripts(dice="seeded"):
    """The first games that are long enough, so that all 16 campaigns are busy to the end."""
    seeds = islice((seed for seed in count(1) if len(played(seed, dice)) >= ACTIONS), CAMPAIGNS)
    return [
        {"seed": seed, "moves": [(m.record.actor, m.record.action) for m in played(seed, dice)]}
        for seed in seeds
    ]


def _size(galaxy):
    terrain = {f"{cell.q},{cell.r}": kind for cell, kind in galaxy.terrain.items()}
    return len(msgspec.json.encode(msgspec.structs.replace(galaxy, terrain=terrain)))


def peers_state():
    """A real position as large as ours are half-way through, and the fields hidden from rivals."""

    def whole(campaign):
        return msgspec.json.encode(views.game_view(LIGHTYEAR, campaign, REFEREE))

    games = [played(each["seed"]) for each in scripts()]
    size = median(_size(game[ACTIONS // 2].after.position.game) for game in games)
    positions = (applied.after for game in games for applied in game[50:ACTIONS:50])
    campaign = min(positions, key=lambda each: abs(len(whole(each)) - size))
    state = whole(campaign)
    rival = next(ship for ship in views.game_view(LIGHTYEAR, campaign, 1).ships if ship.seat != 1)
    secrets = [name for name, value in msgspec.structs.asdict(rival).items() if value is None]
    return msgspec.json.encode({"state": msgspec.Raw(state), "secrets": secrets})
