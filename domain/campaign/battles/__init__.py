"""Linked battles, which one game has fought in another."""
