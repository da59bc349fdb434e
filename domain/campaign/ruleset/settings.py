"""Declaring house rules, and refusing those that make no sense together."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Final, TypeAlias

from msgspec import Meta

from domain.campaign.errors import CampaignError, Refusal

Clash: TypeAlias = tuple[str, str]
"""The setting at fault, as in `ships/2/points`, and a sentence."""

_MOST: Final = 200

FROM_FLEETS: Final = Meta(extra_json_schema={"x-from-fleets": True})
"""Marks a setting that a linked battle takes from its campaign's fleets."""


def figure(least: int, most: int, description: str) -> Meta:
    return Meta(ge=least, le=most, description=description)


def section(title: str) -> Meta:
    """In a form, this setting and those after it go under a heading."""
    return Meta(extra_json_schema={"x-section": title})


def refuse_clashes(clashes: Iterable[Clash]) -> None:
    code, found = CampaignError.BAD_SETTINGS, list(islice(clashes, _MOST))
    if found:
        (at, detail), *rest = found
        others = [Refusal(code, more, at=f"settings/{place}") for place, more in rest]
        raise Refusal(code, detail, at=f"settings/{at}", others=others)


def repeats(setting: str, field: str, names: Sequence[str]) -> Iterator[Clash]:
    for n, name in enumerate(names):
        if name in names[:n]:
            yield f"{setting}/{n}/{field}".rstrip("/"), f"`{setting}` lists {name!r} twice."
