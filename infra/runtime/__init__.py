"""Campaigns in memory, and handling the requests that add to them."""
