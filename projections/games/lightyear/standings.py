"""Progress toward each victory, and how the game ended."""

from collections.abc import Iterator

from domain.campaign.text import counted, listed
from domain.games.lightyear.turns import tie_break
from projections.explanations.types import Measure, Standing
from projections.games.lightyear.view import FactionView, View
from projections.narrative.phrases import Names

_TIE_BREAKS = ("military points", "planets", "goods")
_UNITS = ("military point", "planet", "good")


def standings(seen: View) -> Iterator[Standing]:
    for faction in seen.factions:
        yield Standing(faction.seat, list(_measures(seen, faction)), faction.out)


def _measures(seen: View, faction: FactionView) -> Iterator[Measure]:
    settings, (points, planets, goods) = seen.settings, _known_figures(seen, faction)
    if points is not None:
        target = seen.settings.points_to_win if settings.military_victory else None
        yield Measure("Military points", points, None if faction.out else target)
    if faction.out:
        return
    if settings.technological_victory and faction.technologies:
        level = faction.technologies.stellar_dominance
        yield Measure("Stellar Dominance", level, seen.settings.dominance_to_win)
    if settings.industrial_victory:
        ore = max((p.goods.ore for p in seen.planets if p.owner == faction.seat), default=0)
        yield Measure("Ore for the Monument", ore, seen.settings.monument_ore)
    yield Measure("Planets", planets)
    if goods is not None:
        yield Measure("Goods", goods)
    # Whoever can count a faction's kills can see all of its ships.
    if points is not None:
        yield Measure("Ships", sum(each.seat == faction.seat for each in seen.ships))
    if faction.technologies:
        yield Measure("Actions a turn", faction.technologies.command)


def _known_figures(seen: View, faction: FactionView) -> tuple[int | None, int, int | None]:
    """Those of the tie-break. Goods include cargo, which only the personal ledger shows."""
    owned = [each for each in seen.planets if each.owner == faction.seat]
    holds = [each.sheet.goods for each in seen.ships if each.seat == faction.seat and each.sheet]
    _, planets, goods = tie_break(0, owned, holds)
    return faction.military_points, planets, goods if faction.technologies else None


def last_round(seen: View) -> int | None:
    """A limit that an amendment has put in the past ends the game after this round."""
    limit = seen.settings.round_limit
    return max(limit, seen.round) if limit else None


def ending(seen: View, who: Names) -> str:
    assert seen.outcome
    winners = [each for each in seen.factions if each.seat in seen.outcome.winners]
    when = f"in round {seen.round}" if seen.round else "during set-up"
    if not winners:
        idle = counted(seen.settings.draw_rounds, "full round")
        return f"It is a draw {when}: everyone has only passed for {idle}."
    wins, points = f"{who(winners[0].seat)} wins {when}", winners[0].military_points
    if winners[1:] and seen.outcome.ending != "round_limit":
        names = who.all(each.seat for each in winners)
        return f"{names} share the win {when}, each as far past the target of a victory."
    match seen.outcome.ending:
        case "industrial":
            return f"{wins} by building the Victory Monument, for {seen.settings.monument_ore} Ore."
        case "technological":
            return f"{wins} by reaching Stellar Dominance {seen.settings.dominance_to_win}."
        case "military" if points is None:
            return f"{wins} by reaching {seen.settings.points_to_win} military points."
        case "military":
            needed = seen.settings.points_to_win
            return f"{wins} with {points} military points, of the {needed} needed."
        case "elimination":
            score = f", with {counted(points, 'military point')}" if points else ""
            return f"{wins} as the last faction left{score}."
    return _at_the_limit(seen, winners, who)


def _at_the_limit(seen: View, winners: list[FactionView], who: Names) -> str:
    others = [each for each in seen.factions if not each.out and each not in winners]
    names = who.all(each.seat for each in winners)
    if len(winners) > 1:
        verdict = f"{names} share the win, level on {listed(list(_TIE_BREAKS))}."
    else:
        verdict = f"{names} wins on {_decider(seen, winners[0], others)}."
    told = [f"Round {seen.round} was the last.", verdict]
    for faction in (*winners, *others):
        figures = zip(_known_figures(seen, faction), _UNITS, strict=True)
        known = [counted(figure, unit) for figure, unit in figures if figure is not None]
        told.append(f"{who(faction.seat)} has {listed(known)}.")
    if not all(each.technologies for each in (*winners, *others)):
        told.append("The other figures are secret.")
    return " ".join(told)


def _decider(seen: View, winner: FactionView, others: list[FactionView]) -> str:
    """The first figure in which no rival is level, if the viewer can tell."""
    best, level = _known_figures(seen, winner), [_known_figures(seen, each) for each in others]
    for place, name in enumerate(_TIE_BREAKS[:-1]):
        if any(each[place] is None for each in (best, *level)):
            return f"the tie-break: {', then '.join(_TIE_BREAKS)}"
        level = [each for each in level if each[place] == best[place]]
        if not level:
            return name
    return _TIE_BREAKS[-1]
