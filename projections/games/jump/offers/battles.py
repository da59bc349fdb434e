"""Reporting a battle, confirming a report, or leaving it to the dice."""

from collections.abc import Iterator

from domain.campaign.ruleset.play import Pass
from domain.games.jump.actions import ConfirmBattle, LeaveToDice, ReportBattle, SideResult
from domain.games.jump.state import points
from projections.explanations import forms
from projections.explanations.forms import Schema
from projections.explanations.types import Offer
from projections.games.jump import words
from projections.games.jump.descriptions.battles import strength, title
from projections.games.jump.offers import fields
from projections.games.jump.picture import system_key
from projections.games.jump.view import BattleView, SideView, View
from projections.narrative.phrases import Names, capital


def offers(seen: View, who: Names) -> Iterator[Offer]:
    if seen.you is None and any(battle.awaits_referee for battle in seen.battles):
        yield Offer("no-ruling", "Battles", Pass())
    for battle in seen.battles:
        subject = capital(title(seen, battle))
        thing = system_key(battle.system) if battle.system else None
        if seen.you is None or (seen.settings.battles == "reported" and not battle.appeal):
            sides = forms.either("Side", (_result(side, who) for side in battle.sides))
            results = forms.many(
                "Results",
                sides,
                len(battle.sides),
                "No enemies may be left facing each other. A side that is left out lost nothing.",
                least=1,
                distinct="seat",
            )
            yield Offer(
                f"report:{battle.id}",
                subject,
                ReportBattle(battle.id, tuple(_strongest_wins(battle))),
                thing,
                {"results": results},
                effect=" ".join(
                    ["Say what each side lost, and who retreated."]
                    + [strength(side, who) for side in battle.sides]
                ),
            )
        for n, report in enumerate(battle.reports_for(seen.you)):
            confirm = ConfirmBattle(battle.id, report.number)
            yield Offer(f"confirm{'-rival' * n}:{battle.id}", subject, confirm, thing)
        if seen.you:
            yield Offer(f"dice:{battle.id}", subject, LeaveToDice(battle.id), thing)


def _strongest_wins(battle: BattleView) -> Iterator[SideResult]:
    winner = max(battle.sides, key=lambda side: points(side.ships))
    for side in battle.sides:
        if side is winner:
            yield SideResult(side.seat)
        else:
            yield SideResult(side.seat, tuple(side.cornered), retreated=_can_retreat(side))


def _can_retreat(side: SideView) -> bool:
    return len(side.cornered) < len(side.ships)


def _result(side: SideView, who: Names) -> Schema:
    name = capital(words.side(side.seat, who))
    ships = (fields.ship(h, "It cannot retreat." * (h.id in side.cornered)) for h in side.ships)
    return forms.group(
        name,
        {
            "seat": forms.fixed(name, side.seat),
            "lost": fields.several("Ships lost", "Ship", ships),
            "retreated": forms.flag("The rest retreated", "Any that cannot must be listed as lost.")
            if _can_retreat(side)
            else forms.fixed("It cannot retreat", False),
        },
        strength(side, who),
    )
