"""Who would win if the game ended now, as far as the viewer knows, and who did."""

from collections.abc import Iterator

from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.jump.turns import standing
from projections.explanations.types import Measure, Standing
from projections.games.jump import known
from projections.games.jump.view import View
from projections.narrative.phrases import Names


def standings(seen: View) -> Iterator[Standing]:
    """No measure has a target, since no figure ends the game early."""
    for each in seen.seats:
        measures = [] if each.out else list(_measures(seen, each.seat))
        yield Standing(each.seat, measures, each.out)


def _measures(seen: View, seat: Seat) -> Iterator[Measure]:
    if books := known.books_of(seen, seat):
        empire = known.as_empire(books)
        value, fleet = standing(empire)
        yield Measure("Value of colonies in EU", value)
        yield Measure("Fleet points", fleet)
        yield Measure("Colonies", len(empire.colonies))
    elif seen.books:
        pages = seen.books[0].notebook
        yield Measure("Colonies that you know of", sum(page.owner == seat for page in pages))


def ending(seen: View, who: Names) -> str:
    winners = seen.outcome.winners if seen.outcome else ()
    if not winners:
        return "Nobody wins: every empire has resigned, or lost its last colony and ship."
    left = [each.seat for each in seen.seats if not each.out]
    figures = {b.seat: standing(known.as_empire(b)) for b in seen.books if b.seat in left}
    if len(left) == 1:
        when = f"on turn {seen.turn}" if seen.turn else "during set-up"
        said = [f"{who.all(winners)} wins {when}, as the last empire left in the game."]
    else:
        said = [f"After turn {seen.turn}, {_by_what(winners, left, figures, who)}."]
    ranked = sorted(figures, key=lambda seat: figures[seat], reverse=True)
    said += [
        f"{who(seat)} has colonies worth {figures[seat][0]} EU, and {figures[seat][1]:,} points of "
        "ships."
        for seat in ranked
    ]
    if hidden := [who.of(seat) for seat in winners if seat not in figures]:
        said.append(f"{listed(hidden)} figures are secret until the campaign is closed.")
    return " ".join(said)


def _by_what(
    winners: tuple[Seat, ...], left: list[Seat], figures: dict[Seat, tuple[int, int]], who: Names
) -> str:
    if winners[1:]:
        return (
            f"{who.all(winners)} share the win, level on the value of colonies and on fleet points"
        )
    (winner,) = winners
    if len(figures) < len(left):
        return f"{who(winner)} wins on the value of colonies, with fleet points to break any tie"
    if tied := [seat for seat in left if seat != winner and figures[seat][0] == figures[winner][0]]:
        return f"{who(winner)} wins on fleet points, level with {who.all(tied)} on colonies"
    return f"{who(winner)} wins with the most valuable colonies"
