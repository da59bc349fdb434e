"""The jump-point campaign: a hundred secret systems, and sealed orders."""
