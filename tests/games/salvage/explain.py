"""Salvage, explained to its players."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import GameEnded, Pass, Resign
from projections.explanations import forms
from projections.explanations.rulebook import LegendEntry, RulebookSource, Table
from projections.explanations.types import Caution, Description, Measure, Offer, Standing
from projections.ledger.types import Entry
from projections.narrative.phrases import Names
from projections.narrative.scene import Scene, Told
from projections.svg.drawing import Box, sample
from tests.games.salvage.rules import DEEPEST, DIE, Action, Crewed, Dive, Settings
from tests.games.salvage.view import View, label

CHAPTERS: dict[type, str] = {Crewed: "how-to-play", DiceRolled: "diving", GameEnded: "the-end"}


def _tables(settings: Settings) -> Iterator[Table]:
    rows = ((deck, f"{DIE - deck} in {DIE}") for deck in range(1, DEEPEST + 1))
    yield Table.of("Chances", ("Deck", "Chance"), rows)


def _legend(settings: Settings) -> Iterator[LegendEntry]:
    yield LegendEntry("Hold", "Your scrap.", sample(Box(0, 15, 100, 35), label(1, 3)))


RULEBOOK = RulebookSource(__package__, {"deepest": DEEPEST, "die": DIE}, _tables, _legend)


def offers(seen: View, who: Names) -> Iterator[Offer]:
    if isinstance(seen.viewer, int):
        yield Offer(
            "dive",
            "Your crew",
            Dive(DIE // 2),
            thing=f"hold:{seen.viewer}",
            fields={"depth": forms.whole_number("Deck", 1, DEEPEST)},
            label="Dive",
            effect="Beat the deck's number on a die to gain that much scrap.",
        )


def describe(seen: View, action: Action, who: Names) -> Description:
    match action:
        case Dive(depth):
            effect = f"A roll of {depth + 1} or more gains {depth} scrap."
            return Description(f"Dive to deck {depth}", effect, "diving")
        case Pass():
            idle = Caution("idle", "Diving costs nothing.")
            return Description("Pass", "Your turn ends.", "how-to-play", warnings=[idle])
        case Resign():
            return Description("Resign", "Your crew leaves the wreck for good.", "the-end")


def standings(seen: View) -> Iterator[Standing]:
    known = {each.seat: [Measure("Scrap", each.scrap)] for each in seen.holds}
    return (Standing(seat, known.get(seat, [])) for seat in seen.seats)


def ending(seen: View, who: Names) -> str:
    winners = seen.outcome.winners if seen.outcome else ()
    haul = "".join({f", with {each.scrap}" for each in seen.holds if each.seat in winners})
    return f"The most scrap is held by {who.all(winners)}{haul}."


def tell(event: Struct, scene: Scene[View]) -> Told:
    match event:
        case Crewed():
            return f"At the wreck: {scene.all(event.seats)}."
        case DiceRolled(seat=int(seat)) if isinstance(scene.action, Dive):
            (face,), depth = scene.use(event), scene.action.depth
            diver = scene.thing(f"hold:{seat}", scene(seat))
            result = f"{depth} scrap" if face > depth else "nothing"
            return f"{diver} dives to deck {depth}, needs {depth + 1}, rolls {face}: {result}."
    return None


def account_name(account: str, seen: View, who: Names) -> str:
    kind, _, seat = account.partition(":")
    return f"{who.of(int(seat))} hold" if kind == "seat" else "The wreck"


def tell_entry(entry: Entry, seen: View, who: Names) -> str:
    return f"{entry.to_name} gains {entry.amount} scrap from the wreck."


def deciding_rolls(events: Sequence[Struct], at: int) -> list[DiceRolled]:
    return [each for each in events[:at] if isinstance(each, DiceRolled)]
