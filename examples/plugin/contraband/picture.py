"""The port, drawn: each captain's crates, the last claim, and the claims that would beat it."""

from collections.abc import Iterator

from contraband import model as m
from contraband.view import View
from starledger import sdk
from starledger.sdk import drawing as d


def least_claim(seen: View, grade: int) -> m.Claim:
    last = seen.claim
    return m.Claim(last.count + (grade <= last.grade) if last else 1, grade)


def crate(x: float, y: float, grade: int | None) -> d.Svg:
    ink = d.GOLD if grade == m.WILD else d.INK if grade else d.DIM
    box = d.rect(x, y, 34, 34, d.PANEL, stroke=ink, rx=5)
    return d.tag("g", box, d.centred(x + 17, y + 17, grade or "?", 20, ink))


def card(key: str, x: float, y: float, width: float, words: str) -> d.Svg:
    box = d.rect(x, y, width, 44, d.PANEL, stroke=d.LINE, rx=8)
    return d.thing(key, box, d.centred(x + width / 2, y + 22, words, 16), title=words)


def picture(seen: View) -> d.Picture:
    last = seen.claim
    said = last and f"{d.symbol(last.seat)} claims {last.count} of grade {last.grade}"
    parts = [card("claim", 0, 0, 440, said or "No claim")]
    for n, grade in enumerate(m.GRADES):
        count = least_claim(seen, grade).count
        parts.append(card(f"grade:{grade}", 90 * n, 56, 80, f"{count} of {grade}"))
    for row, each in enumerate(seen.captains):
        y, crates = 124 + 48 * row, each.crates or [None] * seen.settings.crates
        label = f"{d.symbol(each.seat)} Credits: {each.credits}"
        name = d.text(0, y + 23, label, 18, d.colour(each.seat))
        hold = (crate(160 + 44 * n, y, grade) for n, grade in enumerate(crates))
        parts.append(d.thing(f"hold:{each.seat}", name, *hold))
    return d.Picture(d.Box(0, 0, 440, 124 + 48 * len(seen.captains)), parts)


def legend(settings: m.Settings) -> Iterator[sdk.LegendEntry]:
    for grade, label, meaning in (
        (m.TOP, "Crate", "One that you can see, with its grade."),
        (m.WILD, "Wild crate", "It counts as any grade."),
        (None, "Closed crate", "Only its captain knows its grade."),
    ):
        yield sdk.LegendEntry(label, meaning, d.sample(d.Box(-4, -4, 42, 42), crate(0, 0, grade)))
