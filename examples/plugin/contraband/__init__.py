"""Contraband: bluff about what the ships are carrying, and pay up when you are caught."""
