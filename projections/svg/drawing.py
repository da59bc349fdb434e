"""Drawing in SVG. Text is escaped here, and nothing else writes markup."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Final, NamedTuple, NewType

from domain.campaign.types import Seat

Svg = NewType("Svg", str)

SPACE: Final = "#0a0f1c"
PANEL: Final = "#151d30"
LINE: Final = "#33405f"
DIM: Final = "#97a3bd"
INK: Final = "#ece6d6"
GOLD: Final = "#f0c05a"
ALARM: Final = "#ff8069"
ICE: Final = "#8fd6f5"

_SEAT_STYLES: Final = (
    ("#62b6ff", "●"), ("#ff9552", "▲"), ("#6fdc9b", "■"), ("#e59bf2", "◆"),
    ("#f2e266", "★"), ("#5fe0dc", "✚"), ("#ff8fa8", "▼"), ("#b3a6ff", "◐"),
    ("#bfdc6b", "✦"), ("#d9b38c", "❖"), ("#dfe6f2", "◈"), ("#f26d6d", "✱"),
)  # fmt: skip
_NOT_IN_XML: Final = re.compile("[\x00-\x1f\ufffe\uffff]")
_LEGEND_ENTRY: Final = 200
_MARGIN: Final = 24


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[tuple[float, float]], across: float, down: float) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs) - across, min(ys) - down
        return cls(left, top, max(xs) + across - left, max(ys) + down - top)

    def __str__(self) -> str:
        return " ".join(map(_number, self))


class Picture(NamedTuple):
    """`focus` is the part worth showing first. `symbols` replace the seats' usual ones."""

    box: Box
    parts: Iterable[Svg]
    focus: Box | None = None
    symbols: Mapping[Seat, str] = {}


def colour(seat: Seat | None) -> str:
    return _SEAT_STYLES[(seat - 1) % len(_SEAT_STYLES)][0] if seat else DIM


def symbol(seat: Seat | None) -> str:
    return _SEAT_STYLES[(seat - 1) % len(_SEAT_STYLES)][1] if seat else "☠"


def _number(value: object) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _escaped(value: object) -> str:
    return escape(_NOT_IN_XML.sub(" ", _number(value)))


def tag(name: str, *children: Svg, **attributes: object) -> Svg:
    written = "".join(
        f' {key.replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Svg(
        f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"
    )


def thing(key: str, *children: Svg, title: str = "", **attributes: object) -> Svg:
    """Something that a client can find by its `data-key`."""
    named = [tag("title", Svg(_escaped(title)))] if title else []
    return tag("g", *named, *children, data_key=key, **attributes)


def text(x: float, y: float, words: object, size: float, fill: str = INK, **more: object) -> Svg:
    return tag("text", Svg(_escaped(words)), x=x, y=y, font_size=size, fill=fill, **more)


def centred(x: float, y: float, words: object, size: float, fill: str = INK, **more: object) -> Svg:
    return text(x, y + size * 0.35, words, size, fill, text_anchor="middle", **more)


def rect(x: float, y: float, width: float, height: float, fill: str, **more: object) -> Svg:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def circle(x: float, y: float, radius: float, fill: str, **more: object) -> Svg:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def path(*steps: object, fill: str = "none", **more: object) -> Svg:
    return tag("path", d=" ".join(map(_number, steps)), fill=fill, **more)


def placed(x: float, y: float, degrees: float, *children: Svg) -> Svg:
    move = f"translate({_number(x)} {_number(y)}) rotate({_number(degrees)})"
    return tag("g", *children, transform=move)


def gauge(x: float, y: float, width: float, share: float, fill: str) -> Svg:
    filled = rect(x, y, width * min(1.0, share), 4, fill, rx=2)
    return tag("g", rect(x, y, width, 4, LINE, rx=2), filled)


def clipped(words: str, length: int) -> str:
    return words if len(words) <= length else f"{words[: length - 1]}…"


def placeholder(words: str) -> Picture:
    return Picture(Box(0, 0, 640, 360), [centred(320, 180, words, 20, DIM)])


def sample(box: Box, *parts: Svg) -> str:
    """One sign of a picture, alone, for its legend."""
    return tag(
        "svg",
        rect(*box, SPACE),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=box,
        font_family="system-ui, sans-serif",
    )


def document(picture: Picture, title: str, names: Mapping[Seat, str]) -> bytes:
    box = picture.box
    width = max(box.width, 2 * _LEGEND_ENTRY)
    across, legend = int(width // _LEGEND_ENTRY), []
    for n, (seat, name) in enumerate(names.items()):
        x, y = box.x + n % across * _LEGEND_ENTRY, box.y + box.height + 30 + n // across * 24
        entry = f"{picture.symbols.get(seat, symbol(seat))} {clipped(name, 18)}"
        legend.append(text(x, y, entry, 15, colour(seat)))
    height = box.height + 12 + 24 * -(-len(names) // across)
    whole = Box(box.x - _MARGIN, box.y - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN)
    return tag(
        "svg",
        tag("title", Svg(_escaped(title))),
        rect(*whole, SPACE),
        *picture.parts,
        *legend,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=whole,
        width=round(whole.width),
        height=round(whole.height),
        font_family="system-ui, sans-serif",
        data_focus=picture.focus or whole,
    ).encode()
