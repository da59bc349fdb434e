"""The table that any game is played at: its seats, log, dice, books and votes."""
