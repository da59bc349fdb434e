"""Reading what users send: as strict as the contract, and no stricter."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from itertools import islice
from typing import Any, Final, TypeVar

import msgspec

from api import limits
from api.body_faults import faults_in
from api.msgspec_errors import choices_at, explain_invalid, why_malformed
from api.problems import RequestError
from domain.campaign.errors import MOST_FAULTS, Refusal, require

T = TypeVar("T")

_MOST_DIGITS: Final = 30
_HUGE: Final = "A number in the request is too large to mean anything here."


def _number(text: str) -> int | float:
    """JSON Schema counts `1.0` as an integer, and msgspec does not."""
    try:
        number = Decimal(text)
    except InvalidOperation:
        raise Refusal(RequestError.OUT_OF_BOUNDS, _HUGE) from None
    require(not number or number.adjusted() < _MOST_DIGITS, RequestError.OUT_OF_BOUNDS, _HUGE)
    return int(number) if number == number.to_integral_value() else float(number)


_decoder: Final = msgspec.json.Decoder(float_hook=_number)


def require_size(size: int) -> None:
    require(
        size <= limits.BODY_BYTES, RequestError.TOO_LARGE, "That is over the size limit of 256 KiB."
    )


def _too_deep() -> Refusal:
    return Refusal(RequestError.TOO_DEEP, f"That is over the nesting limit of {limits.NESTING}.")


def read_json(raw: bytes) -> dict[str, Any]:
    require_size(len(raw))
    require(
        raw.strip(), RequestError.MALFORMED_JSON, "The request is empty. It needs a JSON object."
    )
    try:
        value = _decoder.decode(raw.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise _too_deep() from None
    except msgspec.ValidationError:
        raise Refusal(RequestError.OUT_OF_BOUNDS, _HUGE) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = why_malformed(error)
        raise Refusal(RequestError.MALFORMED_JSON, f"That is not valid JSON: {cause}.") from None
    if raw.count(b"{") + raw.count(b"[") > limits.NESTING and _depth(value) > limits.NESTING:
        raise _too_deep()
    if not isinstance(value, dict):
        raise Refusal(RequestError.INVALID_REQUEST, "The request must be a JSON object.")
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
        raise explain_invalid(
            str(error), where, lambda path: choices_at(kind, value, path)
        ) from None


def convert_tagged(value: dict[str, Any], kind: Any) -> Any:
    """msgspec lets a tag be left out when there is only one choice; the contract does not."""
    tag = getattr(getattr(kind, "__struct_config__", None), "tag_field", None)
    require(
        tag is None or tag in value, RequestError.INVALID_REQUEST, f"The request needs `{tag}`."
    )
    return convert_body(value, kind)


def convert_body(value: object, kind: type[T]) -> T:
    """A refusal lists every field that is at fault."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        first, *rest = islice(faults_in(value, kind), MOST_FAULTS)
    raise Refusal(first.reason, first.detail, at=first.at, others=rest)


def read_query(pairs: Iterable[tuple[str, str]], kind: type[T], texts: frozenset[str]) -> T:
    """`texts` are the parameters whose value is text, whatever it looks like."""
    pairs = list(pairs)
    for name, times in Counter(name for name, _ in pairs).items():
        require(times == 1, RequestError.INVALID_REQUEST, f"`{name}` is given more than once.")
    return convert({k: v if k in texts else scalar(v) for k, v in pairs}, kind)


def scalar(text: str) -> object:
    if re.fullmatch(r"-?[0-9]+", text):
        return _number(text)
    return {"true": True, "false": False}.get(text, text)
