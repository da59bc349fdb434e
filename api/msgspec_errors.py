"""msgspec's error messages, as problems that a player can read.

Only this module relies on their wording, so pyproject.toml caps msgspec's version.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, Final

from msgspec import inspect

from api.problems import RequestError
from domain.campaign.errors import Refusal
from domain.campaign.text import listed

_MOST_CHOICES: Final = 12
_KINDS: Final = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}
_SENTENCES: Final = (
    (
        r"Object contains unknown field `(.*)`",
        RequestError.UNKNOWN_FIELD,
        "{at} has no field `{0}`.",
    ),
    (r"Object missing required field `(.*)`", RequestError.INVALID_REQUEST, "{at} needs `{0}`."),
    (
        r"Invalid value (.*)",
        RequestError.UNKNOWN_TYPE,
        "{at} is {0}, which the contract does not list.",
    ),
    (r"Invalid enum value (.*)", RequestError.INVALID_REQUEST, "{at} cannot be {0}."),
    (r"Expected `int` <= (.*)", RequestError.OUT_OF_BOUNDS, "{at} must be at most {0}."),
    (r"Expected `int` >= (.*)", RequestError.OUT_OF_BOUNDS, "{at} must be at least {0}."),
    (
        r"Expected `str` of length <= (.*)",
        RequestError.TOO_LONG,
        "{at} is over its limit of {0} characters.",
    ),
    (
        r"Expected `array` of length <= (.*)",
        RequestError.TOO_LONG,
        "{at} is over its limit of {0} items.",
    ),
    (r"Expected `\w+` of length >= 1", RequestError.INVALID_REQUEST, "{at} cannot be empty."),
    (
        r"Expected `str` matching .*",
        RequestError.INVALID_REQUEST,
        "{at} must be one line, and not blank.",
    ),
    (r"Expected `(.*)`, got `(.*)`", RequestError.INVALID_REQUEST, "{at} must be {0}, not {1}."),
)


def _bare(info: inspect.Type) -> inspect.Type:
    return info.type if isinstance(info, inspect.Metadata) else info


def choices_at(kind: Any, value: Any, path: str) -> list[str]:
    """The values that the field at this path could have had."""
    infos = [_bare(inspect.type_info(kind))]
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
        infos = [_bare(each) for each in infos]
        if not infos:
            return []
        value = value[int(index) if index else name]
    infos = [each for info in infos for each in getattr(info, "types", [info])]
    return [str(choice) for each in infos for choice in getattr(each, "values", ())]


def explain_invalid(message: str, where: str, choices: Callable[[str], list[str]]) -> Refusal:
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
    return Refusal(RequestError.INVALID_REQUEST, f"{at} is not valid: {cause[:200]}.")


def unknown_field(name: str, where: str) -> Refusal:
    return explain_invalid(f"Object contains unknown field `{name}`", where, lambda _: [])


def missing_field(name: str, where: str) -> Refusal:
    return explain_invalid(f"Object missing required field `{name}`", where, lambda _: [])


def why_malformed(error: Exception) -> str:
    return str(error).removeprefix("JSON is malformed: ")
