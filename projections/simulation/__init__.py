"""Campaigns played in memory, with no server."""
