"""Naming a system, and showing its card."""

from domain.games.jump.actions import Disclose, NameSystem
from projections.explanations.types import Caution, Description
from projections.games.jump import known, words
from projections.games.jump.view import View
from projections.narrative.phrases import Names
from projections.narrative.quoting import quoted


def name_system(seen: View, action: NameSystem) -> Description:
    return Description(
        f"Give {words.system(seen, action.system)} the name {quoted(action.name)}",
        "The name goes on its card at once, and can never be changed.",
        "exploring",
    )


def disclose(seen: View, action: Disclose, who: Names) -> Description:
    books, place = known.books_of(seen, seen.you), words.system(seen, action.system)
    home = Caution("shows_homeworld", f"{place} is your homeworld.", "system")
    return Description(
        f"Show {who(action.to)} the card of {place}",
        f"What you know of its value, owner and starport goes into {who.of(action.to)} notebook "
        "at once. Your ships and links stay secret.",
        "who-knows-what",
        warnings=[home] if books and books.homeworld == action.system else [],
    )
