"""The real games that the benchmark replays."""

from functools import cache
from itertools import count, islice

import msgspec

from domain.campaign.words import REFEREE
from projections import views
from projections.registry import GAMES
from projections.simulation import bot_table, play_out

LIGHTYEAR = GAMES["lightyear"]
CAMPAIGNS, SEATS, ACTIONS = 16, 4, 900


@cache
def bot_game(seed):
    table = bot_table(LIGHTYEAR, SEATS, seed, {})
    play_out(table)
    return table


def played(seed):
    table = bot_game(seed)
    return table.moments[table.campaign.started_at :]


@cache
def scripts():
    """The first games that are long enough, so that all 16 campaigns are busy to the end."""
    seeds = islice((seed for seed in count(1) if len(played(seed)) >= ACTIONS), CAMPAIGNS)
    return [
        {"seed": seed, "moves": [(m.record.actor, m.record.action) for m in played(seed)]}
        for seed in seeds
    ]


def peers_state():
    """A position of middling size from half-way through, and the fields that rivals can't see."""
    halfway = (played(each["seed"])[ACTIONS // 2].after for each in scripts())
    whole = {
        id(c): (c, msgspec.json.encode(views.game_view(LIGHTYEAR, c, REFEREE))) for c in halfway
    }
    campaign, state = sorted(whole.values(), key=lambda each: len(each[1]))[CAMPAIGNS // 2]
    rival = next(ship for ship in views.game_view(LIGHTYEAR, campaign, 1).ships if ship.seat != 1)
    secrets = [name for name, value in msgspec.structs.asdict(rival).items() if value is None]
    return msgspec.json.encode({"state": msgspec.Raw(state), "secrets": secrets})
