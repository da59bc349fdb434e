"""Choosing a race and a first fleet."""

from collections.abc import Iterator

from domain.games.jump import tables
from domain.games.jump.actions import Found
from domain.games.jump.settings import Design
from domain.games.jump.tables import in_eu
from projections.explanations.types import Caution, Description
from projections.games.jump import words
from projections.games.jump.view import View
from projections.narrative.quoting import named


def found(seen: View, action: Found) -> Description:
    (books,) = seen.books
    bought = [(d, each.number) for each in action.ships if (d := seen.settings.design(each.kind))]
    cost = sum(design.points * number for design, number in bought)
    upkeep = sum(design.upkeep_points * number for design, number in bought)
    left, home = books.treasury - cost, words.system(seen, books.homeworld)
    said = [f"You start in {home} with {words.kinds(action.ships) or 'no ships'}."]
    if cost:
        rest = f"leaves {in_eu(left)}" if left >= 0 else f"is {in_eu(-left)} more than you have"
        said.append(f"That costs {in_eu(cost)}, which {rest}.")
        said.append(f"Upkeep will be {in_eu(upkeep)} on each economic turn.")
    return Description(
        f"Found an empire of the {named(action.race)} race",
        " ".join(said),
        "founding-an-empire",
        cost={"points": cost},
        price=words.price(cost),
        warnings=list(_cautions(seen, [design for design, _ in bought], left)),
    )


def _cautions(seen: View, designs: list[Design], left: int) -> Iterator[Caution]:
    payday = tables.next_economic(seen.turn + (seen.stage != "orders"))
    if not any(design.jumps for design in designs):
        yield Caution(
            "no_scouts",
            "With no ship that can jump, you cannot explore until one arrives at the end of turn "
            f"{payday + tables.ECONOMY_EVERY}.",
            "ships",
        )
    if 0 <= left < tables.EU:
        yield Caution(
            "nothing_for_colonies",
            f"A colony costs {words.COLONY_PRICES}, and you would have {in_eu(left)} until your "
            f"first income, at the end of turn {payday}.",
            "ships",
        )
