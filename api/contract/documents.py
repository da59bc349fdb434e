"""The contract's documents, as they are served and committed."""

from collections.abc import Mapping
from functools import cache
from typing import Final

import msgspec

from api.contract.asyncapi import asyncapi
from api.contract.openapi import openapi
from projections.game import AnyGame

_WRITERS: Final = {"openapi": openapi, "asyncapi": asyncapi}


def published(games: Mapping[str, AnyGame], name: str) -> bytes:
    return _published(tuple(games.items()), name)


@cache
def _published(games: tuple[tuple[str, AnyGame], ...], name: str) -> bytes:
    return msgspec.json.encode(_WRITERS[name](dict(games)))


def as_file(games: Mapping[str, AnyGame], name: str) -> bytes:
    return msgspec.json.format(published(games, name), indent=2) + b"\n"
