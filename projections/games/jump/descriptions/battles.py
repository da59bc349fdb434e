"""Settling a battle that waits for its result."""

from collections.abc import Iterator, Sequence
from typing import Final

from domain.games.jump.actions import ConfirmBattle, LeaveToDice, ReportBattle, SideResult
from domain.games.jump.state import points
from projections.explanations.types import Caution, Description
from projections.games.jump import known, words
from projections.games.jump.view import BattleView, SideView, View
from projections.narrative.phrases import Names, capital

_CHAPTER: Final = "battles-fought-elsewhere"
_DICE: Final = "Once every side has agreed, the engine rolls for {} volley by volley."


def title(seen: View, battle: BattleView | None) -> str:
    if battle is None:
        return "the battle"
    if battle.system is None:
        explorer = battle.sides[-1]
        return f"the neutrals' battle with {words.ships(explorer.ships)}"
    return f"the battle in {words.system(seen, battle.system)}"


def strength(side: SideView, who: Names) -> str:
    """Its ships, and which of them cannot retreat."""
    said = (
        f"{capital(words.side(side.seat, who))} has {words.ships(side.ships)}, "
        f"of {points(side.ships)} points"
    )
    cornered = [hull for hull in side.ships if hull.id in side.cornered]
    if len(cornered) == len(side.ships):
        return f"{said}, and cannot retreat."
    return f"{said}. {capital(words.ships(cornered))} cannot retreat." if cornered else f"{said}."


def results(sides: Sequence[SideView], reported: Sequence[SideResult], who: Names) -> str:
    said = []
    for side in sides:
        result = next((each for each in reported if each.seat == side.seat), SideResult(side.seat))
        lost = [hull for hull in side.ships if hull.id in result.lost]
        if len(lost) == len(side.ships):
            fate = "loses every ship"
        else:
            fate = f"loses {words.ships(lost) or 'nothing'}, and "
            fate += "retreats" if result.retreated else "stays"
        said.append(f"{capital(words.side(side.seat, who))} {fate}.")
    return " ".join(said)


def _rout(seen: View, battle: BattleView, reported: Sequence[SideResult]) -> Iterator[Caution]:
    lost = {ship for each in reported if each.seat == seen.you for ship in each.lost}
    for side in battle.sides:
        if side.seat and side.seat == seen.you and all(hull.id in lost for hull in side.ships):
            yield Caution("loses_every_ship", "By this report you lose every ship that fought.")


def _set_aside(battles: Sequence[BattleView]) -> list[Caution]:
    return [
        Caution("replaces_report", f"This sets aside report {battle.report.number}.")
        for battle in battles
        if battle.report
    ]


def report(seen: View, action: ReportBattle, who: Names) -> Description:
    battle = known.battle_named(seen, action.battle)
    label = f"Report {title(seen, battle)}"
    then = "It stands once it is confirmed." if seen.you else "Your word settles it at once."
    if battle is None:
        return Description(label, then, _CHAPTER)
    return Description(
        label,
        f"{results(battle.sides, action.results, who)} {then}",
        _CHAPTER,
        warnings=[*_rout(seen, battle, action.results), *_set_aside([battle])],
    )


def confirm(seen: View, action: ConfirmBattle, who: Names) -> Description:
    battle = known.battle_named(seen, action.battle)
    label = f"Confirm the report of {title(seen, battle)}"
    then = "It stands once every side has agreed." if seen.you else "Your word settles it at once."
    if battle is None or battle.report is None or battle.report.number != action.report:
        return Description(label, then, _CHAPTER)
    reported = battle.report.results
    return Description(
        label,
        f"{results(battle.sides, reported, who)} {then}",
        _CHAPTER,
        warnings=list(_rout(seen, battle, reported)),
    )


def leave_to_dice(seen: View, action: LeaveToDice, who: Names) -> Description:
    battle = known.battle_named(seen, action.battle)
    said = [_DICE.format("it")]
    if battle:
        if agreed := list(dict.fromkeys(battle.left_to_dice)):
            said.append(f"{who.all(agreed)} {words.agreeing(agreed, 'has', 'have')} agreed so far.")
        said += [strength(side, who) for side in battle.sides]
    return Description(
        f"Leave {title(seen, battle)} to the dice",
        " ".join(said),
        _CHAPTER,
        warnings=_set_aside([battle] if battle else []),
    )


def leave_all_to_dice(seen: View) -> Description:
    """A seat that is awaited passes only in the battles that await it."""
    battles = [b for b in seen.battles if seen.you in b.awaiting or seen.you not in seen.awaiting]
    return Description(
        "Leave your battles to the dice",
        f"A pass never confirms a report. {_DICE.format('a battle')}",
        _CHAPTER,
        warnings=_set_aside(battles),
    )
