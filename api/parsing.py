"""Reading what users send: as strict as the contract, and no stricter."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect

from api import limits
from api.problems import Bad
from domain.campaign.refusal import Refusal, require
from domain.campaign.words import listed

T = TypeVar("T")

_MOST_DIGITS: Final = 30
_MOST_CHOICES: Final = 12
_HUGE: Final = "A number in the request is too large to mean anything here."


def _number(text: str) -> int | float:
    """JSON Schema counts `1.0` as an integer, and msgspec does not."""
    try:
        number = Decimal(text)
    except InvalidOperation:
        raise Refusal(Bad.OUT_OF_BOUNDS, _HUGE) from None
    require(not number or number.adjusted() < _MOST_DIGITS, Bad.OUT_OF_BOUNDS, _HUGE)
    return int(number) if number == number.to_integral_value() else float(number)


_decoder: Final = msgspec.json.Decoder(float_hook=_number)


def require_size(size: int) -> None:
    require(size <= limits.BODY_BYTES, Bad.TOO_LARGE, "That is over the size limit of 256 KiB.")


def read_json(raw: bytes) -> dict[str, Any]:
    require_size(len(raw))
    too_deep = Refusal(Bad.TOO_DEEP, f"That is over the nesting limit of {limits.NESTING}.")
    require(raw.strip(), Bad.MALFORMED_JSON, "The request is empty. It needs a JSON object.")
    try:
        value = _decoder.decode(raw.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise too_deep from None
    except msgspec.ValidationError:
        raise Refusal(Bad.OUT_OF_BOUNDS, _HUGE) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise Refusal(Bad.MALFORMED_JSON, f"That is not valid JSON: {cause}.") from None
    if raw.count(b"{") + raw.count(b"[") > limits.NESTING and _depth(value) > limits.NESTING:
        raise too_deep
    if not isinstance(value, dict):
        raise Refusal(Bad.INVALID_REQUEST, "The request must be a JSON object.")
    return value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
    return depth


def convert(value: object, kind: type[T], where: str = "") -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise _explain(str(error), where, lambda path: _choices(kind, value, path)) from None


def convert_tagged(value: dict[str, Any], kind: Any) -> Any:
    """msgspec lets a tag be left out when there is only one choice; the contract does not."""
    tag = getattr(getattr(kind, "__struct_config__", None), "tag_field", None)
    require(tag is None or tag in value, Bad.INVALID_REQUEST, f"The request needs `{tag}`.")
    return convert(value, kind)


def read_query(pairs: Iterable[tuple[str, str]], kind: type[T], texts: frozenset[str]) -> T:
    """`texts` are the parameters whose value is text, whatever it looks like."""
    pairs = list(pairs)
    for name, times in Counter(name for name, _ in pairs).items():
        require(times == 1, Bad.INVALID_REQUEST, f"`{name}` is given more than once.")
    return convert({k: v if k in texts else scalar(v) for k, v in pairs}, kind)


def scalar(text: str) -> object:
    if re.fullmatch(r"-?[0-9]+", text):
        return _number(text)
    return {"true": True, "false": False}.get(text, text)


_KINDS: Final = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}

_SENTENCES: Final = (
    (r"Object contains unknown field `(.*)`", Bad.UNKNOWN_FIELD, "{at} has no field `{0}`."),
    (r"Object missing required field `(.*)`", Bad.INVALID_REQUEST, "{at} needs `{0}`."),
    (r"Invalid value (.*)", Bad.UNKNOWN_TYPE, "{at} is {0}, which the contract does not list."),
    (r"Invalid enum value (.*)", Bad.INVALID_REQUEST, "{at} cannot be {0}."),
    (r"Expected `int` <= (.*)", Bad.OUT_OF_BOUNDS, "{at} must be at most {0}."),
    (r"Expected `int` >= (.*)", Bad.OUT_OF_BOUNDS, "{at} must be at least {0}."),
    (
        r"Expected `str` of length <= (.*)",
        Bad.TOO_LONG,
        "{at} is over its limit of {0} characters.",
    ),
    (r"Expected `array` of length <= (.*)", Bad.TOO_LONG, "{at} is over its limit of {0} items."),
    (r"Expected `\w+` of length >= 1", Bad.INVALID_REQUEST, "{at} cannot be empty."),
    (r"Expected `str` matching .*", Bad.INVALID_REQUEST, "{at} must be one line, and not blank."),
    (r"Expected `(.*)`, got `(.*)`", Bad.INVALID_REQUEST, "{at} must be {0}, not {1}."),
)


def _choices(kind: Any, value: Any, path: str) -> list[str]:
    """The values that the field at this path could have had."""
    infos = [inspect.type_info(kind)]
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        infos = [each for info in infos for each in getattr(info, "types", [info])]
        structs = [each for each in infos if isinstance(each, inspect.StructType)]
        if tags := [str(each.tag) for each in structs if each.tag_field == name]:
            return tags
        if index:
            infos = [each.item_type for each in infos if isinstance(each, inspect.CollectionType)]
        else:
            chosen = [s for s in structs if value.get(s.tag_field, s.tag) == s.tag]
            infos = [f.type for each in chosen for f in each.fields if f.encode_name == name]
        infos = [each.type if isinstance(each, inspect.Metadata) else each for each in infos]
        if not infos:
            return []
        value = value[int(index) if index else name]
    infos = [each for info in infos for each in getattr(info, "types", [info])]
    return [str(choice) for each in infos for choice in getattr(each, "values", ())]


def _explain(message: str, where: str, choices: Callable[[str], list[str]]) -> Refusal:
    cause, found, path = message.rpartition(" - at `$")
    if not found:
        cause, path = message, ""
    field = (where + path.removesuffix("`")).removeprefix(".")
    at = f"`{field[:100]}`" if field else "The request"
    for pattern, reason, sentence in _SENTENCES:
        if match := re.fullmatch(pattern, cause, re.DOTALL):
            parts = [part[:100] for part in match.groups()]
            if ", got " in pattern:
                parts = [" or ".join(_KINDS.get(k, k) for k in p.split(" | ")) for p in parts]
            detail = sentence.format(*parts, at=at)
            if pattern.startswith("Invalid") and (known := choices(path)):
                near = (
                    known
                    if len(known) <= _MOST_CHOICES
                    else get_close_matches(parts[0], known, 3, 0.3)
                )
                detail += f" Try {listed(near, 'or')}." if near else ""
            return Refusal(reason, detail)
    return Refusal(Bad.INVALID_REQUEST, f"{at} is not valid: {cause[:200]}.")
