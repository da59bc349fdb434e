"""Calling players to the table: the outbox, the guard on addresses, and delivery."""
