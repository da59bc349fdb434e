"""Dice: the rolls that rules make, and where their faces come from."""
