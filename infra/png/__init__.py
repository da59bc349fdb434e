"""Turning a picture into a PNG."""
