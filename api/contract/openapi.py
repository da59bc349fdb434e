"""The OpenAPI 3.1 document."""

import re
from collections.abc import Mapping
from inspect import getdoc
from itertools import groupby
from typing import Any

from api import limits
from api.contract.links import LINKS
from api.contract.metadata import LICENCE, info, recorded_examples
from api.contract.refusals import refusals_of
from api.contract.schemas import Components, Schema, as_body
from api.contract.types import Types
from api.http.operation import JSON, ROLE_PATTERN, Operation, is_optional
from api.http.routes import OPERATIONS_BY_TAG
from api.problems import HEADERS, MEDIA_TYPE, TITLES, Problem, status_of
from domain.campaign.text import listed
from domain.campaign.types import MAX_NUMBER
from projections.game import AnyGame
from projections.narrative.webhook_bodies import RoleWebhookBody, SeatWebhookBody

_DESCRIPTION = """\
An event-sourced referee for long tabletop space campaigns.

Create a campaign, take seats with its invite, and start it. Then read the view. If its `awaiting`
names your seat, send an action. If one of its `battles` has your `seat` there in its own
`awaiting`, send the action to that battle's `id` instead. With a player key, `/v1/me` lists all of
that, and votes too, for every campaign at once.

Tokens, grants and keys go in `Authorization: Bearer TOKEN`. Every error is a `Problem` with a
stable `code`. Every GET takes HEAD, `If-None-Match` and `Accept-Encoding: gzip`.

Each campaign also has a WebSocket at `/v1/campaigns/{id}/stream`, which
[asyncapi.json](asyncapi.json) describes. Its frames are the schemas `ClientFrame` and
`ServerFrame`."""

_TAGS = {
    "campaigns": "Creating a campaign, sitting down, and starting or holding play.",
    "play": "Looking at the game, and acting in it.",
    "explanations": "The rules, your options, a check of an action, standings and catching up.",
    "ledger": "The planetary ledger, and the postings behind it.",
    "telling": "Pictures, sentences, reports and charts.",
    "proposals": "Votes: rewinds, amendments, replacements, opening the dice and closing.",
    "seats": "Messages, deadlines, webhooks, and seats that change hands.",
    "access": "Player keys, and lesser tokens for bots.",
    "audit": "What a player needs in order to check the host.",
    "operator": "Listing and deleting campaigns, with the operator's key.",
    "about": "The server, and the games that it plays.",
    "notices": "What the server sends to a webhook. A client receives these, and calls none.",
}
_GRANTS = {
    "read": "Any grant will do.",
    "act": "A grant needs the scope `act`.",
    "full": "No grant will do.",
}
_PATH_PARAMETERS: dict[str, Schema] = {
    "id": {"description": "The campaign.", "schema": {"type": "string"}},
    "ruleset": {"description": "The game's id.", "schema": {"type": "string"}, "example": "jump"},
    "seat": {
        "description": "The seat.",
        "schema": {"type": "integer", "minimum": 1, "maximum": 60},
    },
    "grant": {"description": "The grant's id.", "schema": {"type": "string"}},
    "webhook": {"description": "The webhook's id.", "schema": {"type": "string"}},
    "message": {
        "description": "The `seq` of the record that holds the message.",
        "schema": {"type": "integer", "minimum": 1, "maximum": MAX_NUMBER},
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
_ROLE: Schema = {
    "name": "Starledger-Role",
    "in": "header",
    "description": "For a player key with several roles here: a seat's number, `organiser` or "
    "`spectator`. With any other token it must be that token's own.",
    "schema": {"type": "string", "pattern": ROLE_PATTERN},
}
_IF_NONE_MATCH: Schema = {
    "name": "If-None-Match",
    "in": "header",
    "description": "An earlier answer's `ETag`. If the answer is still the same, it is 304.",
    "schema": {"type": "string"},
}
_ETAG: Schema = {
    "ETag": {"description": "It changes when the answer does.", "schema": {"type": "string"}}
}
_FLAG: Schema = {"type": "string", "const": "true"}
_REPEAT_HEADERS: Schema = {
    "Starledger-Repeated": {"description": "This key had been used already.", "schema": _FLAG},
    "Starledger-Undone": {"description": "A rewind has undone the record.", "schema": _FLAG},
}


def openapi(games: Mapping[str, AnyGame]) -> Schema:
    types, examples = Types(games), recorded_examples()
    paths: dict[str, Schema] = {}
    for tag, operations in OPERATIONS_BY_TAG.items():
        for op in operations:
            described = _operation(op, tag, types, games, examples["operations"].get(op.name, {}))
            paths.setdefault(op.path, {})[op.method.lower()] = described
    schemas = {
        name: schema | {"examples": [examples["schemas"][name]]}
        if name in examples["schemas"]
        else schema
        for name, schema in types.schemas.items()
    }
    return {
        "openapi": "3.1.0",
        "info": info(_DESCRIPTION) | {"license": LICENCE},
        # Relative, so that it holds under any host name and behind any prefix.
        "servers": [{"url": ".", "description": "The server that this document came from."}],
        "tags": [{"name": name, "description": about} for name, about in _TAGS.items()],
        "paths": paths,
        "webhooks": {
            "notice": {"post": _notice(types, "notice", SeatWebhookBody, "a seat's")},
            "role_notice": {
                "post": _notice(
                    types, "role_notice", RoleWebhookBody, "the organiser's or a spectator's"
                )
            },
        },
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                "token": _bearer(
                    "A seat's, the organiser's or the spectators' token, a seat's grant, "
                    "or a player key that is attached in the campaign."
                ),
                "playerKey": _bearer("A key from `POST /v1/keys`."),
                "operatorKey": _bearer(
                    "For listing and deleting campaigns, and for creating them on a public server."
                ),
            },
        },
    }


def _notice(types: Types, name: str, body: type, whose: str) -> Schema:
    return {
        "operationId": f"receive_{name}",
        # Generators write one class for each tag, and a webhook's overwrites the routes'.
        "tags": ["notices"],
        "security": [],
        # No client calls this, and OpenAPI Generator's Python for it does not compile.
        "x-internal": True,
        "summary": f"A notice to {whose} webhook.",
        "description": "It is signed as Standard Webhooks describes, and may come more than once.",
        "requestBody": {"required": True, "content": _content(JSON, types.ref(body), None)},
        "responses": {"2XX": {"description": "It is not sent again."}},
    }


def _content(media_type: str, schema: Schema, example: object) -> Schema:
    schema = as_body(schema, media_type)
    return {media_type: {"schema": schema} | ({} if example is None else {"example": example})}


def _bearer(description: str) -> Schema:
    return {"type": "http", "scheme": "bearer", "description": description}


def _operation(
    op: Operation, tag: str, types: Types, games: Mapping[str, AnyGame], example: Schema
) -> Schema:
    summary, _, description = (getdoc(op.handler) or "").partition("\n\n")
    if op.roles:
        description = f"{description}\n\nThe bearer token is for: {', '.join(op.roles)}.".strip()
    if "seat" in op.roles:
        description += f" {_GRANTS[op.scope]}"
    success: Schema = {
        "description": TITLES[op.status],
        "content": _content(op.media_type, types.ref(op.answer), example.get("answer")),
    }
    if op.name in LINKS:
        success["links"] = LINKS[op.name]
    if op.takes_key:
        success["headers"] = _REPEAT_HEADERS
    security: list[Schema] = [{"token": []}] if op.roles else []
    if op.for_player_key:
        security = [{"playerKey": []}]
    answers = {str(op.status): success}
    if op.method == "GET":
        success["headers"] = _ETAG
        answers["304"] = {"description": "Not Modified: you have this answer.", "headers": _ETAG}
    if op.for_operator:
        security = [{"operatorKey": []}] if op.is_for_operator_alone else [{"operatorKey": []}, {}]
    described = {
        "operationId": op.name,
        "tags": [tag],
        "summary": summary,
        "description": description or summary,
        "security": security,
        "x-roles": list(op.roles),
        "parameters": _parameters(op),
        "responses": answers | _problems(op, types, games),
    }
    if body := types.bodies.get(op):
        content = _content(JSON, types.ref(body), example.get("request"))
        described["requestBody"] = {"required": not is_optional(body), "content": content}
    return described


def _parameters(op: Operation) -> list[Schema]:
    parameters = [
        {"name": name, "in": "path", "required": True} | _PATH_PARAMETERS[name]
        for name in re.findall(r"{(\w+)}", op.path)
    ]
    query = Components([op.query], {op.query: "Query"}).schemas["Query"]
    for name, schema in query["properties"].items():
        description = schema.pop("description")
        # A query has no null: a parameter is given or it is not.
        schema = schema["anyOf"][0] if "anyOf" in schema else schema
        where = {"name": name, "in": "query", "required": name in query["required"]}
        parameters.append(where | {"description": description, "schema": schema})
    headers = (_KEY, op.takes_key), (_ROLE, op.roles), (_IF_NONE_MATCH, op.method == "GET")
    return [*parameters, *(header for header, is_taken in headers if is_taken)]


def _problems(op: Operation, types: Types, games: Mapping[str, AnyGame]) -> Schema:
    responses: Schema = {}
    for status, reasons in groupby(refusals_of(op, games), key=status_of):
        codes = sorted({reason.code for reason in reasons})
        response: dict[str, Any] = {
            "description": f"{TITLES[status]}: {listed([f'`{code}`' for code in codes], 'or')}.",
            "x-codes": codes,
            "content": _content(MEDIA_TYPE, types.ref(Problem), None),
        }
        if status in HEADERS:
            response["headers"] = {name: {"schema": {"type": "string"}} for name in HEADERS[status]}
        responses[str(status)] = response
    return responses
