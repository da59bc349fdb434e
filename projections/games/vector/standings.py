"""How each side stands, and how the battle ended."""

from collections.abc import Iterator

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.vector.state import SIDES, Ship, other
from projections.explanations.types import Measure, Standing
from projections.games.vector.view import View
from projections.games.vector.wording import name
from projections.narrative.phrases import Names


def _left(seen: View, seat: Seat) -> list[Ship]:
    return [ship for ship in seen.ships if ship.seat == seat]


def _lost(seen: View, seat: Seat) -> list[Ship]:
    return sorted((ship for ship in seen.lost if ship.seat == seat), key=lambda ship: ship.number)


def _hull(seen: View, seat: Seat) -> tuple[int, int]:
    """What is left, and what there was at the start."""
    left = _left(seen, seat)
    return sum(s.hull for s in left), sum(s.design.hull for s in (*left, *_lost(seen, seat)))


def standings(seen: View) -> Iterator[Standing]:
    ended = seen.outcome
    for seat in SIDES:
        (hull, at_first), beaten = _hull(seen, seat), len(_lost(seen, other(seat)))
        measures = [Measure("Ships", len(_left(seen, seat)))]
        if at_first:
            measures += [
                Measure("Enemy ships destroyed", beaten, beaten + len(_left(seen, other(seat)))),
                Measure("Hull", hull),
                Measure("Per cent of starting hull", 100 * hull // at_first),
            ]
        out = ended is not None and ended.ending != "round_limit" and seat not in ended.winners
        yield Standing(seat, measures, out)


def ending(seen: View, who: Names) -> str:
    losses = (_losses(seen, seat, who) for seat in SIDES if seen.ships or seen.lost)
    return " ".join((_result(seen, who), *losses))


def _result(seen: View, who: Names) -> str:
    if not seen.outcome or not seen.outcome.winners:
        return f"It is a draw: both sides lost their last ships in round {seen.round}."
    winner, *tied = seen.outcome.winners
    loser = other(winner)
    if seen.outcome.ending == "round_limit":
        shares = f"{_share(seen, winner)} against {_share(seen, loser)}"
        if tied:
            return (
                f"{who.all(SIDES)} share the win, with equal shares of their hull left after "
                f"round {seen.round}: {shares}."
            )
        return (
            f"{who(winner)} wins, with the larger share of hull left after round {seen.round}: "
            f"{shares}."
        )
    if not seen.round:
        return f"{who(winner)} wins: {who(loser)} gave up before the fleets were deployed."
    how = "gave up the battle" if _left(seen, loser) else "lost every ship"
    return f"{who(winner)} wins in round {seen.round}: {who(loser)} {how}."


def _share(seen: View, seat: Seat) -> str:
    hull, at_first = _hull(seen, seat)
    return f"{hull} of {at_first} ({100 * hull // at_first}%)"


def _losses(seen: View, seat: Seat, who: Names) -> str:
    lost = [
        name(ship) + " (off the map)" * (not seen.settings.on_map(ship.at))
        for ship in _lost(seen, seat)
    ]
    if not lost:
        return f"{who(seat)} lost no ships."
    fleet = counted(len(lost) + len(_left(seen, seat)), "ship")
    return f"{who(seat)} lost {len(lost)} of {fleet}: {listed(lost)}."
