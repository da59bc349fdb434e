"""What players call systems and ships."""

import re
from typing import Final

from domain.games.jump.state import Card, Hull, Page

_PLAIN: Final = re.compile(r"[\w'-]+( [\w'-]+){0,2}")


def system_label(system: int, name: str | None) -> str:
    """The number stays, since two systems can be given one name."""
    return f"{name} ({system})" if name else f"System {system}"


def system_name(card: Card | Page) -> str:
    """For refusals. A rival may have chosen the name, so one that reads as prose is left out."""
    return system_label(card.system, card.name if _PLAIN.fullmatch(card.name or "") else None)


def kind_name(kind: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in kind.replace("_", " ").split()) or kind


def ship_name(hull: Hull) -> str:
    return f"{kind_name(hull.kind)} {hull.id}"
