"""Every named type of the contract. Both documents draw on these."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, get_args

from msgspec import Struct, json

from api.contract.names import schema_names
from api.contract.schemas import COMPONENTS, Components, Schema
from api.http.operation import Nothing
from api.http.routes import OPERATIONS
from api.problems import Problem
from api.stream import frames
from domain.campaign.commands import Command
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.events import CampaignEvent
from projections.game import AnyGame
from projections.narrative.webhook_bodies import RoleWebhookBody, SeatWebhookBody
from projections.plans.following import step_kinds

_UNIONS: Final = {
    "Action": "A move in any of the games. A campaign takes only its own game's.",
    "Command": "What a record was made for: a move, or something done at the table.",
    "Event": "Something that happened. Later releases may add more, so ignore any that is new.",
    "Form": "The bounds for actions of one type, where there are too many to list.",
    "PlanStep": "An action to be sent once, a standing order, or a stop.",
    "Settings": "A game's house rules.",
    "GameView": "A game's position, as one viewer knows it.",
    "ClientFrame": "What a client sends on the stream.",
    "ServerFrame": "What the server sends on the stream.",
}


def _text(description: str) -> Schema:
    return {"description": description, "type": "string"}


_SCHEMAS: Final = {
    "description": "For an object: the schema of each field, by its name.",
    "type": "object",
    "additionalProperties": {"$ref": f"{COMPONENTS}JsonSchema"},
}
_OUTLINES: Final[Schema] = {
    "JsonSchema": {
        "description": "A JSON Schema, draft 2020-12. It may use any of that draft's keywords.",
        "type": "object",
        "properties": {
            "title": _text("A label to show."),
            "description": _text("More to show, such as a price."),
            "properties": _SCHEMAS,
        },
        "additionalProperties": True,
    },
    "ContractDocument": {
        "description": "An OpenAPI 3.1 or AsyncAPI 3.0 document.",
        "type": "object",
        "properties": {
            "openapi": _text("The format's version, if it is that kind."),
            "asyncapi": _text("The format's version, if it is that kind."),
        },
        "additionalProperties": True,
    },
}


def _members(games: Mapping[str, AnyGame]) -> dict[str, list[type[Struct]]]:
    """The unions over all games that the `Any...` types of `domain.campaign.types` refer to."""
    every = list(games.values())
    actions = [kind for game in every for kind in game.rules.actions]
    events = [kind for game in every for kind in (*game.rules.events, *game.notices)]
    members: dict[str, list[type[Struct]]] = {
        "Action": actions,
        "Command": [*actions, *get_args(Command)],
        "Event": [*get_args(CampaignEvent), DiceRolled, *events],
        "Form": [kind for game in every for kind in game.forms],
        "PlanStep": [kind for game in every for kind in step_kinds(game)],
        "Settings": [game.rules.settings for game in every],
        "GameView": [game.view_type for game in every],
        "ClientFrame": list(get_args(frames.ClientFrame)),
        "ServerFrame": list(get_args(frames.ServerFrame)),
    }
    return {name: list(dict.fromkeys(kinds)) for name, kinds in members.items()}


class Types:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        unions, names = _members(games), schema_names(games.values())
        self.bodies = {op: op.body_type(games) for op in OPERATIONS if op.body is not Nothing}
        components = Components(
            [
                Problem,
                SeatWebhookBody,
                RoleWebhookBody,
                *self.bodies.values(),
                *(op.answer for op in OPERATIONS),
                *(kind for kinds in unions.values() for kind in kinds),
            ],
            names,
            unions["Settings"],
        )
        self.ref = components.ref
        schemas = components.schemas | _OUTLINES
        for name, kinds in unions.items():
            schemas[name] = {"description": _UNIONS[name], **components.one_of(kinds)}
        amendments = [_amendment(schemas[names[kind]]) for kind in unions["Settings"]]
        schemas |= {each["title"]: each for each in amendments}
        schemas["Amendment"] = {
            "description": "One game's house rules. `ruleset` may be left out of a request.",
            # Not `oneOf`: without its `ruleset`, a part of one game's may be a part of another's.
            "anyOf": [{"$ref": COMPONENTS + each["title"]} for each in amendments],
        }
        _move_union_defaults(schemas)
        _widen_integers(schemas)
        self.schemas = dict(sorted(schemas.items()))

    def behind(self, *names: str) -> Schema:
        """These schemas, and all that they refer to."""
        found, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += _references(self.schemas[name])
        return {name: schema for name, schema in self.schemas.items() if name in found}


def _amendment(settings: Schema) -> Schema:
    """With no defaults, or a generated client would send them all, and so reset the rest."""
    return settings | {
        "title": settings["title"].removesuffix("Settings") + "Amendment",
        "description": "The house rules to change. The rest stay as they are.",
        "properties": {
            name: {key: value for key, value in each.items() if key != "default"}
            for name, each in settings["properties"].items()
        },
    }


def _fields(schemas: Schema) -> Iterator[tuple[str, Schema]]:
    for schema in schemas.values():
        yield from schema.get("properties", {}).items()


def _move_union_defaults(schemas: Schema) -> None:
    """OpenAPI Generator writes code for these that does not compile, or reads null as them."""
    for _, field in _fields(schemas):
        if "anyOf" in field and field.get("default") is not None:
            field["x-default"] = default = field.pop("default")
            said = f"The default is `{json.encode(default).decode()}`."
            field["description"] = f"{field.get('description', '')} {said}".strip()


def _widen_integers(schemas: Schema) -> None:
    """Typed languages assume 32 bits. A reply repeats a request's field without its bounds."""
    integers = [
        (name, each)
        for name, field in _fields(schemas)
        for each in field.get("anyOf", [field])
        if each.get("type") == "integer"
    ]
    wide = {name for name, each in integers if each.get("maximum", 0) >= 2**31}
    for name, each in integers:
        if name in wide and each.get("maximum", 2**31) >= 2**31:
            each["format"] = "int64"


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if "$ref" in node:
            yield node["$ref"].removeprefix(COMPONENTS)
        node = list(node.values())
    for each in node if isinstance(node, list) else ():
        yield from _references(each)
