"""Notifying players: the outbox, delivery and retries, and the guard on addresses."""
