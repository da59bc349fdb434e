"""The port, drawn: the last claim, those that would beat it, the holds and the last inspection."""

from collections.abc import Iterator

from contraband import model as m
from contraband.view import View
from starledger import sdk
from starledger.sdk import drawing as d

FOUND = "#1f5c3d"


def least_claim(seen: View, grade: int) -> m.Claim:
    last = seen.claim
    return m.Claim(last.count + (grade <= last.grade) if last else 1, grade)


def crate(x: float, y: float, grade: int | None, fill: str = d.PANEL) -> d.Svg:
    ink = d.GOLD if grade == m.WILD else d.INK if grade else d.DIM
    box = d.rect(x, y, 34, 34, fill, stroke=ink, rx=5)
    return d.tag("g", box, d.centred(x + 17, y + 17, grade or "?", 20, ink))


def card(key: str, x: float, y: float, width: float, *contents: d.Svg) -> d.Svg:
    return d.thing(key, d.rect(x, y, width, 44, d.PANEL, stroke=d.LINE, rx=8), *contents)


def claims(seen: View) -> Iterator[d.Svg]:
    last, said = seen.claim, f"No claim yet. All holds count, and {m.WILD} is wild."
    if seen.outcome:
        said = "The game is over."
    elif last:
        said = f"{sdk.player(last.seat)} claims {last.count} of grade {last.grade}"
    yield card("claim", 0, 0, 470, d.centred(235, 22, said, 18))
    for n, grade in enumerate(() if seen.outcome else m.GRADES):
        count = d.centred(96 * n + 24, 78, f"{least_claim(seen, grade).count} x", 17)
        yield card(f"grade:{grade}", 96 * n, 56, 86, count, crate(96 * n + 47, 61, grade))


def captains(seen: View, top: float) -> Iterator[d.Svg]:
    for row, each in enumerate(seen.captains):
        y, who = top + 44 * row, sdk.player(each.seat)
        label = f"{d.symbol(each.seat)} {'You' if each.seat == seen.viewer else who}"
        name = d.text(0, y + 14, label, 16, d.colour(each.seat))
        purse = d.text(0, y + 33, f"Credits: {each.credits}", 14, d.DIM)
        crates = () if seen.outcome else each.crates or [None] * seen.settings.crates
        hold = (crate(150 + 38 * n, y, grade) for n, grade in enumerate(crates))
        yield d.thing(f"hold:{each.seat}", name, purse, *hold, title=f"{who}'s hold")


def opened(seen: View, inspection: m.Inspected, left: float, top: float) -> Iterator[d.Svg]:
    claim, holds = inspection.claim, {each.seat: each.crates for each in inspection.holds}
    said = f"Last round: {inspection.found} found"
    yield d.text(left, top - 10, said, 14, d.DIM)
    for row, each in enumerate(seen.captains):
        for n, grade in enumerate(holds[each.seat]):
            fill = FOUND if grade in (claim.grade, m.WILD) else d.PANEL
            yield crate(left + 38 * n, top + 44 * row, grade, fill)


def picture(seen: View) -> d.Picture:
    top, hold = 84 if seen.outcome else 140, 38 * seen.settings.crates
    left = 150 if seen.outcome else 170 + hold
    parts = [*claims(seen), *captains(seen, top)]
    if seen.inspection:
        parts += opened(seen, seen.inspection, left, top)
    box = d.Box(0, 0, max(470, left + hold), top + 44 * len(seen.captains))
    return d.Picture(box, parts, opens_whole=True)


def legend(settings: m.Settings) -> Iterator[sdk.LegendEntry]:
    for sign, label, meaning in (
        (crate(0, 0, m.TOP), "Crate", "One that you can see, with its grade."),
        (crate(0, 0, m.WILD), "Wild crate", "It counts as any grade."),
        (crate(0, 0, None), "Closed crate", "Only its captain knows its grade."),
        (crate(0, 0, m.TOP, FOUND), "Found crate", "It bore out the claim that was inspected."),
    ):
        yield sdk.LegendEntry(label, meaning, d.sample(d.Box(-4, -4, 42, 42), sign))
