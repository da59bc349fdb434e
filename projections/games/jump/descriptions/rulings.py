"""The referee's notes and corrections."""

from typing import Final, assert_never

from domain.games.jump import actions as act
from domain.games.jump.names import kind_name, ship_name
from projections.explanations.types import Caution, Description
from projections.games.jump import known, words
from projections.games.jump.view import Books, View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named

WHO_IS_TOLD: Final = "Everyone hears of a correction, and only those it touches get your reason."


def note(seen: View, action: act.AddNote) -> Description:
    return Description(
        f"Write a note on the card of {words.system(seen, action.system)}",
        "Whoever can read the card will see it, and it cannot be taken off.",
        "the-referee",
    )


def correction(seen: View, change: act.Correction, who: Names) -> Description:
    label, effect = _in_words(seen, change, who)
    return Description(
        label,
        f"{effect} {WHO_IS_TOLD}",
        "the-referee",
        warnings=[
            Caution(
                "puts_out",
                f"That leaves {who(books.seat)} with no colony or ship, and so out of the game.",
                "correction",
            )
            for books in seen.books
            if _takes_the_last(books, change)
        ],
    )


def _takes_the_last(books: Books, change: act.Correction) -> bool:
    colonies = [page.system for page in books.notebook if page.owner == books.seat]
    ships = [ship.hull.id for ship in books.ships]
    match change:
        case act.SetColony() if change.owner != books.seat:
            return (colonies, ships) == ([change.system], [])
        case act.MoveShip(system=None) if change.seat == books.seat:
            return (colonies, ships) == ([], [change.ship])
    return False


def _in_words(seen: View, change: act.Correction, who: Names) -> tuple[str, str]:
    match change:
        case act.SetValue():
            return (
                f"Make {words.system(seen, change.system)} worth {change.eu} EU",
                "A colony there earns that on each economic turn.",
            )
        case act.SetColony():
            place = words.system(seen, change.system)
            port = "a starport" if change.starport else "no starport"
            return (
                f"Give {place} to {who(change.owner)}" if change.owner else f"Make {place} free",
                f"It has {port}. If it changes hands, the ships being built there are lost.",
            )
        case act.SetNeutrals():
            fleet = f"{words.kinds(change.ships)} of the {named(change.race)} race"
            return (
                f"Set the neutrals in {words.system(seen, change.system)}",
                f"They now have {fleet}." if change.ships else "There are none now.",
            )
        case act.AdjustTreasury():
            amount, name = words.money(abs(change.points)), who(change.seat)
            return (
                f"Take {amount} from {name}" if change.points < 0 else f"Give {amount} to {name}",
                "The treasury changes at once.",
            )
        case act.GrantShip():
            place = words.system(seen, change.system)
            return (
                f"Give {who(change.seat)} a new {kind_name(change.kind)} in {place}",
                "It is free and in service at once, and needs upkeep like any other.",
            )
        case act.MoveShip():
            books = known.books_of(seen, change.seat)
            hulls = (s.hull for s in (books.ships if books else ()) if s.hull.id == change.ship)
            ship = f"{who.of(change.seat)} {next(map(ship_name, hulls), 'ship')}"
            to = change.system and words.system(seen, change.system)
            return (
                f"Move {ship} to {to}" if to else f"Remove {ship}",
                "It drops out of any sealed order.",
            )
        case act.SetLink():
            point = f"jump point {change.exit} of {words.system(seen, change.system)}"
            way = "both ways" if change.two_way else "one way"
            to = change.to and f"lead to {words.system(seen, change.to)}, {way}"
            return (
                f"Make {point} {to or 'unexplored again'}",
                "Players who knew the old link forget it, and must explore the jump point afresh.",
            )
        case _:
            assert_never(change)
