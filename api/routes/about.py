"""What this server is, and what it plays."""

from functools import cache
from typing import Any

from msgspec import Struct

from api.contract.schemas import standalone_schema
from api.operation import Call, Nothing, operation
from projections.game import AnyGame


class Health(Struct, frozen=True):
    status: str


class Ruleset(Struct, frozen=True):
    """`settings_schema` is a JSON Schema for a new campaign's `settings`."""

    id: str
    name: str
    version: int
    min_seats: int
    max_seats: int
    endings: tuple[str, ...]
    settings_schema: dict[str, Any]


class Rulesets(Struct, frozen=True):
    rulesets: list[Ruleset]


@operation("GET", "/healthz", answer=Health)
async def check_health(call: Call[Nothing, Nothing]) -> Health:
    """Say that the process is up."""
    return Health("ok")


@operation("GET", "/openapi.json", answer=dict[str, Any])
async def get_contract(call: Call[Nothing, Nothing]) -> bytes:
    """Get this document."""
    return call.server.contract


@operation("GET", "/v1/rulesets", answer=Rulesets)
async def list_rulesets(call: Call[Nothing, Nothing]) -> Rulesets:
    """List the games on offer."""
    return Rulesets([_describe(game) for game in call.server.host.games.values()])


@cache
def _describe(game: AnyGame) -> Ruleset:
    rules = game.rules
    return Ruleset(
        id=rules.id,
        name=rules.name,
        version=rules.version,
        min_seats=rules.min_seats,
        max_seats=rules.max_seats,
        endings=rules.endings,
        settings_schema=standalone_schema(rules.settings),
    )
