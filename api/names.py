"""Refusing names that could pose as someone else's, or disturb the text around them.

These checks use today's Unicode data, so they run here and never in the rules, which an audit
repeats under other versions. Lookalikes are found as in Unicode's UTS #39, by comparing skeletons.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Final

import msgspec
import regex
from msgspec import Struct, inspect

from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.state import AnyCampaign
from domain.campaign.types import NAME_PATTERN, Seat

# Joiners and direction marks are needed by honest names, so they are ignored and not refused.
_NOT_DRAWN: Final = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
_NARROW_SPACES: Final = regex.compile(r"[\u2006\u2009\u200a\u202f]")
_NOT_A_WORD: Final = regex.compile(r"[\p{P}\s]")
_BLANK: Final = regex.compile(r"[\s\u2800\U0001d159]+")
_DISRUPTIVE: Final = regex.compile(r"[\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]")
_OFFICES: Final = (
    *(f"{the}{office}" for the in ("", "the ") for office in ("organiser", "organizer", "referee")),
    *(f"the {office}" for office in ("host", "server", "clock", "table", "operator", "spectator")),
)


def _drawn(name: str) -> str:
    return _BLANK.sub(" ", _NOT_DRAWN.sub("", name)).strip()


@cache
def prototypes() -> dict[int, str]:
    """Each character that looks like another, with the text that stands for them all."""
    # Imported only now, to spare the other commands the time.
    from confusable_homoglyphs.confusables import confusables_data

    # The data lists each pair both ways, and wraps right-to-left text in direction marks.
    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): others[0]
        for text, others in alike.items()
        if len(text) == len(others) == 1
        if len(others[0]) > 1 or len(alike[others[0]]) > 1 or others[0] < text
    }


def _skeleton(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(prototypes()))


@lru_cache(1024)
def _readings(name: str) -> tuple[str, ...]:
    """How it looks, and how it looks once case is ignored, before or after that."""
    drawn = _drawn(name)
    plain = unicodedata.normalize("NFKD", drawn)
    as_latin = "".join(char if char.isascii() else _skeleton(char) for char in drawn)
    return _skeleton(drawn), _skeleton(plain.casefold()), _skeleton(as_latin.casefold())


def _alike(one: str, other: str) -> bool:
    # A space that is narrow enough can pass for a space, or for nothing.
    closed_up = _NARROW_SPACES.sub("", one), _NARROW_SPACES.sub("", other)
    return any(
        a == b
        for first, second in {(one, other), closed_up}
        for a, b in zip(_readings(first), _readings(second), strict=True)
    )


def _is_an_office(name: str) -> bool:
    word = _NOT_A_WORD.sub("", name)
    offices = (each.replace(" ", "") for each in _OFFICES)
    return any(_alike(word, office) or _alike(word.upper(), office.upper()) for office in offices)


def require_plain(name: str, blank: CampaignError = CampaignError.BAD_NAME) -> None:
    if found := _DISRUPTIVE.search(name):
        raise Refusal(
            CampaignError.BAD_NAME,
            f"A name cannot hold U+{ord(found[0]):04X}, which breaks or reorders a line.",
        )
    require(_drawn(name), blank, "A name needs something that can be seen.")


def require_own_name(campaign: AnyCampaign, seat: Seat | None, name: str) -> None:
    """`seat` is the one that is to bear the name, if it exists already."""
    if seat and campaign.is_seat(seat) and campaign.player(seat).name == name:
        return
    require_plain(name, blank=CampaignError.NAME_TAKEN)
    require(
        not _is_an_office(name),
        CampaignError.NAME_TAKEN,
        f"{name} would be taken for the organiser or the server. Pick another name.",
    )
    for player in campaign.players:
        require(
            player.seat == seat or not _alike(name, player.name),
            CampaignError.NAME_TAKEN,
            f"Someone at this table is already called {player.name}. Pick another name.",
        )


def require_plain_names(request: Struct) -> None:
    """Of ships, nations, systems or anything else that a body or an action names."""
    if not msgspec.json.encode(request).isascii():
        for name in _names_in(request, is_name=False):
            require_plain(name)


def _names_in(value: object, *, is_name: bool) -> Iterator[str]:
    if isinstance(value, Struct):
        for field, holds_names in _fields(type(value)).items():
            yield from _names_in(getattr(value, field), is_name=holds_names)
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _names_in(each, is_name=is_name)
    elif is_name and isinstance(value, str):
        yield value


@cache
def _fields(kind: type[Struct]) -> dict[str, bool]:
    info: Any = inspect.type_info(kind)
    return {field.name: _holds_names(field.type) for field in info.fields}


def _holds_names(kind: inspect.Type) -> bool:
    match kind:
        case inspect.Metadata():
            return _holds_names(kind.type)
        case inspect.CollectionType():
            return _holds_names(kind.item_type)
        case inspect.UnionType():
            return any(map(_holds_names, kind.types))
    return isinstance(kind, inspect.StrType) and kind.pattern == NAME_PATTERN
