"""Storing seats' plans, and sending their steps."""
