"""Tokens, invites and the signing key."""
