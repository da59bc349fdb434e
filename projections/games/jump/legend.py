"""Each sign of the picture, drawn as the picture draws it."""

from collections.abc import Iterator
from typing import Any

from domain.games.jump.state import Page, Presence, Route
from projections.explanations.rulebook import LegendEntry
from projections.games.jump.picture import HEIGHT, WIDTH, Chart, draw_card, draw_link
from projections.svg import drawing as draw
from projections.svg.drawing import Box

_SYSTEM = 42
_FREE: dict[str, Any] = {"system": _SYSTEM, "jump_points": 3, "eu": 7}


def _card(label: str, meaning: str, page: dict[str, Any], **marks: Any) -> LegendEntry:
    chart = Chart({_SYSTEM: Page(**_FREE | page)}, [], {_SYSTEM: []})._replace(**marks)
    box = Box.around([(0, 0)], WIDTH / 2 + 4, HEIGHT / 2 + 10)
    return LegendEntry(label, meaning, draw.sample(box, draw_card(chart, _SYSTEM, (0, 0))))


def legend() -> Iterator[LegendEntry]:
    own, here = {"owner": 1}, {_SYSTEM}
    yield _card(
        "System",
        "A card with the system's number, its name if it has one, and its value. A grey edge "
        "means that it has no colony.",
        {"name": "Tollgate"},
    )
    yield _card("Colony", "A card in its owner's colour, headed by the owner's symbol.", own)
    yield _card("Homeworld", "The word “home” marks your homeworld.", own, homes=here)
    yield _card("Starport", "This colony can build ships.", own | {"starport": True})
    yield _card(
        "Hidden value",
        "A question mark stands for the value of a rival's colony, until you learn it.",
        {"owner": 2, "eu": None},
    )
    yield _card(
        "Out of sight",
        "A dashed edge means that you have no ship or colony there. The card is as you saw it on "
        "the turn given.",
        {"seen_turn": 3},
    )
    yield _card(
        "Ships",
        "Each empire's ships there are counted by class, in its colour. On a crowded card the "
        "classes are cut to “cap”, “cru” and “des”, or to a total.",
        {},
        ships={_SYSTEM: [Presence(1, 1, 0, 2)]},
    )
    yield _card(
        "Neutrals",
        "A red skull marks ships that belong to no player, and fight everyone.",
        {},
        ships={_SYSTEM: [Presence(None, 0, 1, 2)]},
    )
    yield _card(
        "Occupied colony",
        "A red tag marks a colony of yours that earns and builds nothing, as enemy ships hold it.",
        own,
        ships={_SYSTEM: [Presence(2, 0, 1, 0)]},
        occupied=here,
    )
    yield _card("Battle", "A battle there waits for its result.", {}, battles=here)
    yield _card(
        "Unexplored jump point",
        "A gold button with a question mark and the jump point's number.",
        {"jump_points": 2},
    )
    yield _card(
        "Explored jump point",
        "A grey button with the number of the system that it leads to. Jump points are numbered "
        "from the left.",
        {"jump_points": 2},
        routes=[Route(_SYSTEM, 1, 17, True), Route(_SYSTEM, 2, 88, True)],
    )
    yield _card(
        "Ordered jump",
        "A jump point is filled with your colour if your sealed orders send ships through it.",
        {},
        jumps={(_SYSTEM, 2): 1},
    )
    yield _card(
        "Ordered colony",
        "A tag in your colour marks a system that your sealed orders colonize or conquer.",
        {},
        claims={_SYSTEM: 1},
    )
    box, ends = Box(0, -20, 100, 40), ((0.0, 0.0), (WIDTH / 2 + 100, 0.0))
    yield LegendEntry(
        "Link",
        "A grey line joins two systems that ships can jump between, either way.",
        draw.sample(box, draw_link(*ends, two_way=True)),
    )
    yield LegendEntry(
        "One-way link",
        "A gold arrow can be followed only in its own direction.",
        draw.sample(box, draw_link(*ends, two_way=False)),
    )
