"""Reading a view in the rules' own terms, so that the rules' functions can be asked about it."""

from domain.campaign.types import Seat
from domain.games.jump.actions import Orders
from domain.games.jump.state import Card, Empire, Hull, Page
from projections.games.jump.view import BattleView, Books, View


def books_of(seen: View, seat: Seat | None) -> Books | None:
    return next((each for each in seen.books if each.seat == seat), None)


def as_empire(books: Books) -> Empire:
    """The books do not have `first_turn`, so this cannot be asked about a truce."""
    return Empire(
        books.seat,
        books.homeworld,
        first_turn=0,
        treasury=books.treasury,
        ships={ship.hull.id: ship for ship in books.ships},
        keels=books.keels,
        notebook={page.system: page for page in books.notebook},
        routes={(route.system, route.exit): route for route in books.routes},
        peace_with=books.peace_with,
        retreat=books.retreat,
        orders=books.orders,
    )


def cards(seen: View) -> dict[int, Card | Page]:
    """The systems on the viewer's map."""
    if seen.index_box is not None:
        return {card.system: card for card in seen.index_box}
    return {page.system: page for books in seen.books for page in books.notebook}


def fleets(empire: Empire) -> dict[int, list[Hull]]:
    """Its ships, by system."""
    found: dict[int, list[Hull]] = {}
    for ship in sorted(empire.ships.values(), key=lambda ship: (ship.system, ship.hull.id)):
        found.setdefault(ship.system, []).append(ship.hull)
    return found


def rivals(seen: View) -> list[Seat]:
    return [each.seat for each in seen.seats if not each.out and each.seat != seen.you]


def battle_named(seen: View, name: str) -> BattleView | None:
    return next((each for each in seen.battles if each.id == name), None)


def sealed_orders(seen: View) -> Orders | None:
    """Orders that are being carried out stay in the books, but can no longer be replaced."""
    books = books_of(seen, seen.you)
    return books.orders if books and seen.stage == "orders" else None


def orders_turn(seen: View) -> int:
    """The turn that the viewer's next orders are for."""
    return seen.turn if seen.stage == "orders" else seen.turn + 1


def last_round(seen: View) -> int | None:
    """A limit that is amended to a turn already past ends the game with the present one."""
    limit = seen.settings.round_limit
    return max(limit, seen.turn) if limit else None
