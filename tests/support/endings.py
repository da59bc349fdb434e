from domain.campaign.play import Pass
from projections.sandbox import Sandbox
from projections.simulation import bot_table, play_out


def by_bots(game, ending, seats, **settings):
    for seed in range(1, 200):
        table = bot_table(game, seats, seed, settings)
        if play_out(table).ending == ending:
            return table
    raise AssertionError(f"no bot game ended in {ending}")


def by_passing(game, seats, **settings):
    table = Sandbox(game, seats=seats, seed=1, settings=settings)
    while table.awaiting:
        table.act(table.awaiting[0], Pass())
    return table
