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
    last, said = seen.claim, "No claim yet"
    if last:
        said = f"Inspect? {d.symbol(last.seat)} claims {last.count} of grade {last.grade}"
    yield card("claim", 0, 0, 440, d.centred(220, 22, said, 18))
    for n, grade in enumerate(m.GRADES):
        count = d.centred(90 * n + 21, 78, f"{least_claim(seen, grade).count} of", 15)
        yield card(f"grade:{grade}", 90 * n, 56, 80, count, crate(90 * n + 41, 61, grade))


def captains(seen: View, top: float) -> Iterator[d.Svg]:
    for row, each in enumerate(seen.captains):
        y, crates = top + 44 * row, each.crates or [None] * seen.settings.crates
        label = f"{d.symbol(each.seat)} {'You' if each.seat == seen.viewer else ''}"
        name = d.text(0, y + 23, label, 18, d.colour(each.seat))
        purse = d.text(66, y + 23, f"Credits: {each.credits}", 16, d.DIM)
        hold = (crate(180 + 44 * n, y, grade) for n, grade in enumerate(crates))
        yield d.thing(f"hold:{each.seat}", name, purse, *hold)


def opened(inspection: m.Inspected, top: float) -> Iterator[d.Svg]:
    claim = inspection.claim
    said = (
        f"Last inspection: {claim.count} of grade {claim.grade} claimed, {inspection.found} found"
    )
    yield d.text(0, top + 26, said, 16, d.DIM)
    for row, hold in enumerate(inspection.holds, start=1):
        y = top + 44 * row
        yield d.text(0, y + 23, d.symbol(hold.seat), 18, d.colour(hold.seat))
        for n, grade in enumerate(hold.crates):
            yield crate(
                180 + 44 * n, y, grade, FOUND if grade in (claim.grade, m.WILD) else d.PANEL
            )


def picture(seen: View) -> d.Picture:
    bottom = 124 + 44 * len(seen.captains)
    parts = [*claims(seen), *captains(seen, 124)]
    if seen.inspection:
        parts += opened(seen.inspection, bottom)
        bottom += 44 * (1 + len(seen.inspection.holds))
    return d.Picture(d.Box(0, 0, 440, bottom), parts)


def legend(settings: m.Settings) -> Iterator[sdk.LegendEntry]:
    for sign, label, meaning in (
        (crate(0, 0, m.TOP), "Crate", "One that you can see, with its grade."),
        (crate(0, 0, m.WILD), "Wild crate", "It counts as any grade."),
        (crate(0, 0, None), "Closed crate", "Only its captain knows its grade."),
        (crate(0, 0, m.TOP, FOUND), "Found crate", "It bore out the claim that was inspected."),
    ):
        yield sdk.LegendEntry(label, meaning, d.sample(d.Box(-4, -4, 42, 42), sign))
