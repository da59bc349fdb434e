"""The OpenAPI 3.1 document."""

import re
from collections.abc import Mapping
from importlib.metadata import version
from inspect import getdoc
from itertools import groupby
from typing import Any, get_args

import msgspec

from api import frames, limits
from api.contract.schemas import Components, Schema, public_name, slots
from api.operation import CAMPAIGN, Nothing, Operation, is_optional
from api.problems import HEADERS, MEDIA_TYPE, TITLES, Bad, Problem, status_of
from api.routes import OPERATIONS
from domain.campaign.refusal import Reason, Why
from domain.campaign.words import MAX_NUMBER
from infra.reasons import Trouble
from projections.alerts import Webhook
from projections.game import AnyGame

_DESCRIPTION = """\
An event-sourced referee for long tabletop space campaigns.

Each campaign also has a WebSocket at `/v1/campaigns/{id}/stream`. Its frames are the schemas
`ClientFrame` and `ServerFrame`."""

_PATH_PARAMETERS: dict[str, Schema] = {
    "id": {"description": "The campaign.", "schema": {"type": "string"}},
    "seat": {
        "description": "The seat.",
        "schema": {"type": "integer", "minimum": 1, "maximum": 60},
    },
    "proposal": {
        "description": "The proposal's id.",
        "schema": {"type": "integer", "minimum": 1, "maximum": MAX_NUMBER},
    },
}
_KEY: Schema = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Makes a retry safe: it is answered as before, and adds no record.",
    "schema": {"type": "string", "minLength": 1, "maxLength": limits.KEY_LENGTH},
}
_FLAG: Schema = {"type": "string", "const": "true"}
_REPEAT_HEADERS: Schema = {
    "Starledger-Repeated": {"description": "This key had been used already.", "schema": _FLAG},
    "Starledger-Undone": {"description": "A rewind has undone the record.", "schema": _FLAG},
}


def openapi(games: Mapping[str, AnyGame]) -> Schema:
    unions = slots(games) | {
        "ClientFrame": list(get_args(frames.ClientFrame)),
        "ServerFrame": list(get_args(frames.ServerFrame)),
    }
    bodies = {op: op.body_type(games) for op in OPERATIONS if op.body is not Nothing}
    components = Components(
        [
            Problem,
            Webhook,
            *bodies.values(),
            *(op.answer for op in OPERATIONS),
            *(kind for kinds in unions.values() for kind in kinds),
        ]
    )
    paths: dict[str, Schema] = {}
    for op in OPERATIONS:
        described = _operation(op, components, games)
        if op in bodies:
            content = {"application/json": {"schema": components.ref(bodies[op])}}
            described["requestBody"] = {"required": not is_optional(bodies[op]), "content": content}
        paths.setdefault(op.path, {})[op.method.lower()] = described
    schemas = components.schemas | {
        name: components.one_of(kinds) for name, kinds in unions.items()
    }
    # Without its `ruleset`, a part of one game's settings may also be a part of another's.
    schemas["Amendment"] = {"anyOf": schemas["Settings"]["oneOf"]}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Starledger",
            "version": version("starledger"),
            "description": _DESCRIPTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "paths": paths,
        "components": {
            "schemas": dict(sorted(schemas.items())),
            "securitySchemes": {
                "token": _bearer("A seat's, the organiser's or the spectator's token."),
                "operatorKey": _bearer("Needed unless the server listens on loopback alone."),
            },
        },
    }


def _bearer(description: str) -> Schema:
    return {"type": "http", "scheme": "bearer", "description": description}


def _operation(op: Operation, components: Components, games: Mapping[str, AnyGame]) -> Schema:
    summary, _, description = (getdoc(op.handler) or "").partition("\n\n")
    if op.roles:
        description = f"{description}\n\nRoles: {', '.join(op.roles)}.".strip()
    success: Schema = {
        "description": TITLES[op.status],
        "content": {op.media_type: {"schema": components.ref(op.answer)}},
    }
    if op.takes_key:
        success["headers"] = _REPEAT_HEADERS
    security: list[Schema] = [{"token": []}] if op.roles else []
    return {
        "operationId": op.handler.__name__,
        "tags": [op.handler.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": description or summary,
        "security": [{"operatorKey": []}, {}] if op.for_operator else security,
        "parameters": _parameters(op),
        "responses": {str(op.status): success} | _problems(op, components, games),
    }


def _parameters(op: Operation) -> list[Schema]:
    parameters = [
        {"name": name, "in": "path", "required": True} | _PATH_PARAMETERS[name]
        for name in re.findall(r"{(\w+)}", op.path)
    ]
    query = Components([op.query]).schemas[public_name(op.query)]
    for name, schema in query["properties"].items():
        description = schema.pop("description")
        # A query has no null: a parameter is given or it is not.
        schema = schema["anyOf"][0] if "anyOf" in schema else schema
        where = {"name": name, "in": "query", "required": name in query["required"]}
        parameters.append(where | {"description": description, "schema": schema})
    return [*parameters, _KEY] if op.takes_key else parameters


def refusals_of(op: Operation, games: Mapping[str, AnyGame]) -> list[Reason]:
    reasons: list[Reason] = [*op.refusals, Bad.INVALID_REQUEST, Bad.UNKNOWN_FIELD]
    if op.query is not Nothing or op.has_body or "{proposal}" in op.path:
        reasons += [Bad.OUT_OF_BOUNDS, Bad.TOO_LONG]
    if op.has_body:
        reasons += [Bad.MALFORMED_JSON, Bad.UNKNOWN_TYPE, Bad.TOO_DEEP, Bad.TOO_LARGE]
        reasons += [Bad.TOO_FAST, Trouble.STORE_DOWN]
    if op.path.startswith(CAMPAIGN):
        reasons += [Trouble.UNKNOWN_CAMPAIGN, Bad.NO_SUCH_ROUTE, Bad.TOO_FAST, Trouble.STORE_DOWN]
        reasons += [Trouble.NEEDS_NEWER_RELEASE, Trouble.LOG_DAMAGED]
    if op.roles:
        reasons += [Bad.NO_TOKEN, Trouble.BAD_TOKEN, Why.WRONG_ROLE]
    if op.takes_key:
        reasons += [Trouble.KEY_REUSED, Why.CLOSED, Why.FROZEN, Why.FOR_THE_PARENT]
    if op.for_operator:
        reasons.append(Bad.OPERATOR_KEY_NEEDED)
    if Why.WRONG_GAME in op.refusals:
        reasons += [reason for game in games.values() for reason in game.rules.reasons]
    return sorted(reasons, key=status_of)


def _problems(op: Operation, components: Components, games: Mapping[str, AnyGame]) -> Schema:
    responses: Schema = {}
    for status, reasons in groupby(refusals_of(op, games), key=status_of):
        response: dict[str, Any] = {
            "description": TITLES[status],
            "x-codes": sorted({reason.code for reason in reasons}),
            "content": {MEDIA_TYPE: {"schema": components.ref(Problem)}},
        }
        if status in HEADERS:
            response["headers"] = {name: {"schema": {"type": "string"}} for name in HEADERS[status]}
        responses[str(status)] = response
    return responses


def as_file(document: Schema) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"
