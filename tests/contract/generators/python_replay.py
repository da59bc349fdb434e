"""Runs beside the generated Python client, and puts recorded traffic through it."""

import inspect
import io
import json
import sys
from base64 import b64decode, b64encode
from urllib.parse import parse_qsl, urlsplit

import starledger_client as generated
from pydantic import BaseModel, TypeAdapter
from starledger_client.rest import RESTResponse
from urllib3 import HTTPResponse

client = generated.ApiClient(generated.Configuration(host="http://127.0.0.1"))
APIS = [cls(client) for name, cls in vars(generated).items() if name.endswith("Api")]


def written(model):
    if isinstance(model, bytes):
        return b64encode(model).decode()
    return client.sanitize_for_serialization(model)


def arguments(method, exchange):
    for name, parameter in inspect.signature(method, eval_str=True).parameters.items():
        kind, given = parameter.annotation, exchange["parameters"].get(name.removeprefix("var_"))
        if given is not None:
            yield name, typed(kind, given)
        elif model := model_in(kind):
            yield name, exchange["request"] and model.from_dict(exchange["request"])


def typed(kind, text):
    try:
        return TypeAdapter(kind).validate_python(text)
    except ValueError:
        return json.loads(text)


def model_in(kind):
    if inspect.isclass(kind) and issubclass(kind, BaseModel):
        return kind
    return next(filter(None, map(model_in, getattr(kind, "__args__", ()))), None)


def replay(exchange):
    """Calls the operation's own method, with the recorded reply in place of the network."""
    (method,) = (found for api in APIS if (found := getattr(api, exchange["operation"], None)))
    result = {}

    def answer(verb, url, body=None, **_):
        sent, recorded = urlsplit(url), urlsplit(exchange["target"])
        assert sent.path == recorded.path
        assert sorted(parse_qsl(sent.query)) == sorted(parse_qsl(recorded.query))
        result["request"] = body
        content = io.BytesIO(b64decode(exchange["content"]))
        headers = {"content-type": exchange["media_type"]}
        return RESTResponse(HTTPResponse(content, headers, exchange["status"]))

    client.rest_client.request = answer
    try:
        reply = method(**dict(arguments(method, exchange)))
    except generated.ApiException as refusal:
        if refusal.status != exchange["status"]:
            raise
        reply = refusal.data
    return result | {"reply": written(reply)}


def read(name, value):
    return {"reply": written(getattr(generated, name).from_dict(value))}


def attempt(work, *given):
    try:
        return work(*given)
    except Exception as error:
        return {"reply": repr(error)}


exchanges, values = json.load(sys.stdin)
results = [attempt(replay, each) for each in exchanges], [attempt(read, *each) for each in values]
json.dump(results, sys.stdout)
