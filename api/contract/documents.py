"""The contract's documents, as they are served and committed."""

from collections.abc import Mapping
from functools import cache
from typing import Final

import msgspec

from api.contract.asyncapi import asyncapi
from api.contract.names import schema_names
from api.contract.openapi import openapi
from api.contract.schemas import Schema, settings_schema
from projections.game import AnyGame

_WRITERS: Final = {"openapi": openapi, "asyncapi": asyncapi}


class Contract:
    """Each part is written when it is first asked for."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._games = tuple(games.values())

    def document(self, name: str) -> bytes:
        return _document(self._games, name)

    def settings_schema(self, game: AnyGame) -> Schema:
        return _settings_schema(game)


@cache
def _document(games: tuple[AnyGame, ...], name: str) -> bytes:
    return msgspec.json.encode(_WRITERS[name]({game.rules.id: game for game in games}))


@cache
def _settings_schema(game: AnyGame) -> Schema:
    return settings_schema(game.rules.settings, schema_names([game]))


def as_file(games: Mapping[str, AnyGame], name: str) -> bytes:
    return msgspec.json.format(Contract(games).document(name), indent=2) + b"\n"
