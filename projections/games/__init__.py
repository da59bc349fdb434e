"""One package of views, notices and a bot for each game."""
