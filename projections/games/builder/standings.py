"""Who would win if colonies were claimed now, and who did."""

from collections.abc import Iterator

from domain.campaign.text import listed
from domain.games.builder.state import Colony
from projections.explanations.types import Measure, Standing
from projections.games.builder import known, words
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named


def standings(seen: View) -> Iterator[Standing]:
    """No measure has a target, since no figure ends the game early."""
    return (Standing(each.seat, list(_measures(seen, each)), each.out) for each in seen.nations)


def _colony_ships(nation: NationView) -> int:
    return sum(ship.hull.kind == "colony" for ship in nation.ships)


def _measures(seen: View, nation: NationView) -> Iterator[Measure]:
    books, settings = known.books_of(seen, nation.seat), seen.settings
    if settings.research_points or settings.site_points:
        claimed = [each.points for each in seen.colonies if each.seat == nation.seat]
        yield Measure("Score", claimed[0] if claimed else known.score(seen, nation))
    yield Measure("Fleet BP", nation.fleet_bp)
    yield Measure("Colony ships", _colony_ships(nation))
    if books:
        yield Measure("Best colony site found", max((s.value for s in books.sites), default=0))
    for colony in seen.colonies:
        if colony.seat == nation.seat:
            yield Measure("Worth of its colony", colony.site.value)


def ending(seen: View, who: Names) -> str:
    left = [each for each in seen.nations if not each.out]
    if not left:
        return "Nobody wins: every nation has lost its last ship or resigned."
    if seen.outcome and seen.outcome.ending == "last_nation":
        return f"{who(left[0].seat)} wins: every other nation has lost its last ship or resigned."
    if not seen.colonies:
        return f"Nobody wins: after turn {seen.turn}, no nation has a Colony ship to settle with."
    first, *others = seen.colonies
    said = [
        f"After turn {seen.turn}, {who(first.seat)} wins with {_strength(first)}, "
        f"{_by_what(seen, who)}, and settles {named(first.site.name)}, worth {first.site.value}."
    ]
    if others:
        rest = [_fleet(seen.nation(each.seat), who, each) for each in others]
        said.append(
            f"The other {'colonies go' if others[1:] else 'colony goes'} to {listed(rest)}."
        )
    if homeless := [_fleet(n, who) for n in left if not _colony_ships(n)]:
        said.append(f"With no Colony ship, {listed(homeless)} can claim nothing.")
    return " ".join(said)


def _strength(colony: Colony) -> str:
    fleet = f"a fleet of {colony.fleet_bp} BP"
    return f"a score of {colony.score} and {fleet}" if colony.score else fleet


def _fleet(nation: NationView, who: Names, colony: Colony | None = None) -> str:
    figure = words.claim(colony) if colony else f"{nation.fleet_bp} BP"
    return f"{who(nation.seat)} ({figure}{'' if nation.active else ', inactive'})"


def _by_what(seen: View, who: Names) -> str:
    winner, *rivals = seen.colonies
    best = "highest score" if any(each.score for each in seen.colonies) else "largest"
    if seen.endgame == "ranked":
        return "which the referee has ranked first"
    if not rivals:
        return "the only one that can claim a colony"
    if tied := [n.seat for n in rivals if known.rank(seen, n) == known.rank(seen, winner)]:
        return f"having drawn lots with {who.all(tied)}"
    if any(each.points >= winner.points for each in rivals):
        return f"the {best} of the active ones with a Colony ship"
    return f"the {best} with a Colony ship"
