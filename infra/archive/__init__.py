"""Exports: writing them, verifying them and importing them."""
