"""Lengths and places in words. They keep every hundredth, since a hundredth can decide a range."""

from domain.geometry.measured import INCH, Area, Point, inches


def length(hundredths: int) -> str:
    return f"{inches(hundredths)} {'inch' if hundredths == INCH else 'inches'}"


def place(at: Point) -> str:
    return f"{length(at.x)} across and {inches(at.y)} down"


def extent(area: Area) -> str:
    near, far = area.near, area.far
    return (
        f"{inches(near.x)} to {length(far.x)} across and {inches(near.y)} to {inches(far.y)} down"
    )


def half(arc: int) -> str:
    return f"{arc // 2}{'.5' * (arc % 2)}"
