"""Naming a system, and showing its card."""

from collections.abc import Iterator

from domain.games.jump.actions import Disclose, NameSystem
from domain.games.jump.cards import may_disclose
from projections.explanations import forms
from projections.explanations.types import Offer
from projections.games.jump import known
from projections.games.jump.offers import fields
from projections.games.jump.view import View
from projections.narrative.phrases import Names


def offers(seen: View, who: Names) -> Iterator[Offer]:
    (books,) = seen.books
    # The homeworld comes last, so that no example gives it away while there is another card.
    pages = sorted(books.notebook, key=lambda page: page.system == books.homeworld)
    discovered = [page for page in pages if page.discoverer == books.seat] or pages
    unnamed = [page for page in discovered if not page.name] or discovered[:1]
    yield Offer(
        "name",
        "Your notebook",
        NameSystem(unnamed[0].system, "New Haven"),
        fields={
            "system": forms.choice("System", map(fields.system, unnamed)),
            "name": fields.text(NameSystem, "name", "Name"),
        },
        label="Name a system that you discovered",
    )
    rivals = known.rivals(seen)
    pages = [page for page in pages if may_disclose(seen.settings, books.seat, page)] or pages
    yield Offer(
        "disclose",
        "Your notebook",
        Disclose(pages[0].system, rivals[0]),
        fields={
            "system": forms.choice("System", map(fields.system, pages)),
            "to": forms.choice("Player", fields.players(rivals, who)),
        },
        label="Show a card to another player",
        effect="What you know of a system's value, owner and starport goes into their notebook at "
        "once. Your ships and links stay secret.",
    )
