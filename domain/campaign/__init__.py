"""What every campaign has, whatever its game: seats, a log, dice, deadlines and votes."""
