"""What both documents have beside their types."""

from importlib.metadata import version
from pathlib import Path
from typing import Final

import msgspec

from api.contract.schemas import Schema

EXAMPLES: Final = Path(__file__).with_name("examples.json")
"""Recorded from real play by `make examples`."""

LICENCE: Final = {"name": "MIT", "identifier": "MIT"}
"""OpenAPI Generator demands the identifier, and AsyncAPI has no such field."""


def info(description: str) -> Schema:
    return {
        "title": "Starledger",
        "version": version("starledger"),
        "description": description,
        "license": {"name": LICENCE["name"]},
    }


def recorded_examples() -> dict[str, Schema]:
    return msgspec.json.decode(EXAMPLES.read_bytes(), type=dict[str, Schema])
