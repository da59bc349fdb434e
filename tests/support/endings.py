from domain.campaign.play import Pass
from projections.sandbox import Sandbox
from projections.simulation import bot_table, play_out


def by_bots(game, wanted, seats, **settings):
    """The first bot game with this ending, or with an event of this type."""
    for seed in range(1, 200):
        table = bot_table(game, seats, seed, settings)
        ending = play_out(table).ending
        if wanted in {ending, *(type(e) for each in table.moments for e in each.record.events)}:
            return table
    raise AssertionError(f"no bot game had {wanted}")


def by_passing(game, seats, **settings):
    table = Sandbox(game, seats=seats, seed=1, settings=settings)
    while table.awaiting:
        table.act(table.awaiting[0], Pass())
    return table
