"""The power allocation skirmish: energy is both what a ship can do and what it can take."""
