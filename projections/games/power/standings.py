"""Who has what left, and how the game ended."""

from collections.abc import Iterator

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from projections.explanations.types import Measure, Standing
from projections.games.power.phrases import ships_named
from projections.games.power.view import CommanderView, View
from projections.narrative.phrases import Names


def _afloat(seen: View, side: CommanderView) -> list[int]:
    """Each ship's energy. Before the ships are shown, everyone knows their generators."""
    if seen.round == 0 and not side.out:
        return list(seen.settings.fleet_of(side.seat))
    return [ship.energy.total for ship in seen.fleet(side.seat)]


def standings(seen: View) -> Iterator[Standing]:
    out = sum(each.out for each in seen.commanders)
    for side in seen.commanders:
        afloat = _afloat(seen, side)
        measures = [
            Measure("Energy", sum(afloat)),
            Measure("Ships", len(afloat)),
            Measure("Ships lost", len(side.lost)),
        ]
        if not side.out:
            measures.append(Measure("Rivals out", out, len(seen.commanders) - 1))
        yield Standing(side.seat, measures, side.out)


def ending(seen: View, who: Names) -> str:
    assert seen.outcome, "asked only of a finished game"
    winners = seen.outcome.winners
    energy = {each.seat: sum(_afloat(seen, each)) for each in seen.commanders if not each.out}
    most = energy[winners[0]]
    if seen.round == 0:
        return (
            f"{who.all(winners)} wins, since every rival gave up during set-up. No ship was lost."
        )
    if seen.outcome.ending == "destruction":
        result = (
            f"{who.all(winners)} wins in round {seen.round} as the last with ships on the table: "
            f"{counted(len(seen.fleet(winners[0])), 'ship')}, with {most} energy."
        )
    else:
        beaten = sorted((s for s in energy if s not in winners), key=lambda s: -energy[s])
        rest = listed([f"{who.of(seat)} {energy[seat]}" for seat in beaten])
        wins, each = ("wins", "") if len(winners) == 1 else ("share the win", " each")
        result = (
            f"{who.all(winners)} {wins} with the most energy after round {seen.round}, the last: "
            f"{most}{each}{f', against {rest}' if rest else ''}."
        )
    alike: dict[str, list[Seat]] = {}
    for side in seen.commanders:
        alike.setdefault(_losses(seen, side), []).append(side.seat)
    losses = (
        f"{who.all(seats)}{' each' * (len(seats) > 1)} {what}." for what, seats in alike.items()
    )
    return " ".join([result, *losses])


def _losses(seen: View, side: CommanderView) -> str:
    brought, lost = len(seen.settings.fleet_of(side.seat)), len(side.lost)
    if lost == brought:
        return {1: "lost their only ship", 2: "lost both ships"}.get(lost, f"lost all {lost} ships")
    losses = f"{lost} of {brought} ships ({ships_named(sorted(side.lost))})" if lost else "no ships"
    return (
        f"lost {losses}, and gave up with {brought - lost} left" if side.out else f"lost {losses}"
    )
