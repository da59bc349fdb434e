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
_APPEAL: Final = (
    "The report is neither confirmed nor set aside. It goes to the referee, or else to a vote of "
    "the players who are not in the battle, or else to the dice."
)
NO_RULING: Final = Description(
    "Give no ruling",
    "Each battle that waits for you goes to a vote of the players who are not in it, or else to "
    "the dice.",
    _CHAPTER,
)


def title(seen: View, battle: BattleView | None) -> str:
    if battle is None:
        return "the battle"
    if battle.system is None and battle.stand_in != seen.you:
        return f"the battle of {' against '.join(words.kinds(s.ships) for s in battle.sides)}"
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
    found = [
        r for r in (battle.reports_for(seen.you) if battle else ()) if r.number == action.report
    ]
    if battle is None or not found:
        return Description(label, then, _CHAPTER)
    reported = found[0].results
    if battle.appeal:
        verb = "Vote for" if seen.you in battle.jury else "Confirm"
        label = f"{verb} {who.of(found[0].agreed[0])} report of {title(seen, battle)}"
    if seen.you in battle.jury:
        then = "It stands if it gets more votes than anything else."
    return Description(
        label,
        f"{results(battle.sides, reported, who)} {then}",
        _CHAPTER,
        warnings=list(_rout(seen, battle, reported)),
    )


def _contests(seen: View, battle: BattleView) -> bool:
    return battle.report is not None and seen.you != battle.report.agreed[0]


def leave_to_dice(seen: View, action: LeaveToDice, who: Names) -> Description:
    battle = known.battle_named(seen, action.battle)
    if battle and seen.you in battle.jury:
        effect = "If no report gets more votes, the engine rolls for it volley by volley."
        return Description(f"Vote to leave {title(seen, battle)} to the dice", effect, _CHAPTER)
    if battle and _contests(seen, battle):
        return Description(f"Contest the report of {title(seen, battle)}", _APPEAL, _CHAPTER)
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


def passing(seen: View) -> Description:
    """A seat that is awaited passes only in the battles that await it."""
    battles = [b for b in seen.battles if seen.you in b.awaiting or seen.you not in seen.awaiting]
    if battles and all(seen.you in each.jury for each in battles):
        return Description(
            "Pass, and cast no vote", "The other votes decide, or the dice.", _CHAPTER
        )
    if any(_contests(seen, each) for each in battles):
        return Description("Pass, and leave the report unconfirmed", _APPEAL, _CHAPTER)
    return Description(
        "Pass, and leave your battles to the dice",
        _DICE.format("a battle"),
        _CHAPTER,
        warnings=_set_aside(battles),
    )
