"""The form for a new empire."""

from domain.games.jump.actions import Found
from domain.games.jump.setup import default_founding
from domain.games.jump.tables import in_eu
from projections.explanations import forms
from projections.explanations.types import Offer
from projections.games.jump import words
from projections.games.jump.offers import fields
from projections.games.jump.picture import system_key
from projections.games.jump.view import View


def offer(seen: View) -> Offer:
    (books,), settings = seen.books, seen.settings
    return Offer(
        "found",
        words.system(seen, books.homeworld),
        default_founding(settings, books.treasury),
        system_key(books.homeworld),
        {
            "race": fields.race(settings, "Everyone is told it. No race has any advantage."),
            "ships": forms.many(
                "First fleet",
                fields.purchase(settings, books.treasury),
                fields.limits(Found, "ships").max_length,
                f"Together they can cost {words.money(books.treasury)}.",
            ),
        },
        "Found your empire",
        f"Choose a race, and spend up to {in_eu(books.treasury)} on ships, which are in service "
        f"at once. Keep some back: a colony costs {words.COLONY_PRICES}.",
    )
