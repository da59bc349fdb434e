from projections.simulation.bot_games import bot_sandbox, play_out


def by_bots(game, wanted, seats, **settings):
    """The first bot game with this ending, or with an event of this type."""
    for seed in range(1, 200):
        sandbox = bot_sandbox(game, seats, seed, settings)
        ending = play_out(sandbox).ending
        if wanted in {
            ending,
            *(type(e) for each in sandbox.records for e in each.record.events),
        }:
            return sandbox
    raise AssertionError(f"no bot game had {wanted}")
