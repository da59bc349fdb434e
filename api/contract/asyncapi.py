"""The AsyncAPI 3.0 document, for the stream."""

from collections.abc import Mapping
from typing import Any, Final

from api import limits
from api.contract.metadata import info, recorded_examples
from api.contract.schemas import COMPONENTS, Schema
from api.contract.types import Types
from api.stream.route import PATH
from projections.game import AnyGame

_DESCRIPTION: Final = f"""\
A campaign's records as they are made, under the same fog as its log.

Send `hello` within {limits.HELLO_SECONDS} seconds. To resume after a drop, say in `after` which
record you last handled. A socket that cannot be served is closed with 4000 plus an HTTP status:
4401 for a bad or replaced token, and 4408 if it stops reading.

Add `?deflate=true` to the address for compressed frames. A client that then sends over
{limits.DEFLATING_CLIENT_BYTES} bytes at once is closed with 1009."""

_CHANNEL: Final = "#/channels/stream"


def asyncapi(games: Mapping[str, AnyGame]) -> Schema:
    types, examples = Types(games), recorded_examples()["schemas"]
    sides = {
        side: {
            tag: ref.removeprefix(COMPONENTS)
            for tag, ref in types.schemas[side]["discriminator"]["mapping"].items()
        }
        for side in ("ClientFrame", "ServerFrame")
    }
    messages = {
        tag: {
            "name": tag,
            "summary": types.schemas[name]["description"],
            "payload": {"$ref": COMPONENTS + name},
            "examples": [{"payload": examples[name]}] if name in examples else [],
        }
        for frames in sides.values()
        for tag, name in frames.items()
    }

    def operation(action: str, side: str, summary: str) -> Schema:
        return {
            "action": action,
            "summary": summary,
            "channel": {"$ref": _CHANNEL},
            "messages": [{"$ref": f"{_CHANNEL}/messages/{tag}"} for tag in sides[side]],
        }

    return {
        "asyncapi": "3.0.0",
        "info": info(_DESCRIPTION),
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8000", "protocol": "ws"}},
        "channels": {
            "stream": {
                "address": PATH,
                "parameters": {"id": {"description": "The campaign."}},
                "messages": messages,
            }
        },
        "operations": {
            "hear_client": operation("receive", "ClientFrame", "What the server takes."),
            "tell_client": operation("send", "ServerFrame", "What the server sends."),
        },
        "components": {"schemas": _in_dialect(types.behind(*sides))},
    }


def _in_dialect(node: Any) -> Any:
    """AsyncAPI's discriminator is only a property's name. The `const` tags do the mapping."""
    if isinstance(node, list):
        return [_in_dialect(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: value["propertyName"] if key == "discriminator" else _in_dialect(value)
        for key, value in node.items()
    }
