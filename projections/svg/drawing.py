"""Drawing in SVG. Text is escaped here, and nothing else writes markup."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from typing import Final, NamedTuple, NewType, TypeAlias

from domain.campaign.errors import with_names
from domain.campaign.types import Seat

Svg = NewType("Svg", str)
"""A piece of markup, as these functions make it."""

SPACE: Final = "#0a0f1c"
PANEL: Final = "#151d30"
"""A fill that is a little lighter than the background."""
LINE: Final = "#33405f"
"""For outlines and grids."""
DIM: Final = "#97a3bd"
"""For lesser text."""
INK: Final = "#ece6d6"
"""For text."""
GOLD: Final = "#f0c05a"
"""For what is prized."""
ALARM: Final = "#ff8069"
"""For danger."""
ICE: Final = "#8fd6f5"

_SEAT_STYLES: Final = (
    ("#62b6ff", "●"), ("#ff9552", "▲"), ("#6fdc9b", "■"), ("#e59bf2", "◆"),
    ("#f2e266", "★"), ("#5fe0dc", "✚"), ("#ff8fa8", "▼"), ("#b3a6ff", "◐"),
    ("#bfdc6b", "✦"), ("#d9b38c", "❖"), ("#dfe6f2", "◈"), ("#f26d6d", "✱"),
)  # fmt: skip
_STYLED_AS: Final[ContextVar[Mapping[Seat, Seat | None]]] = ContextVar("styled_as")
_NAMES: Final[ContextVar[Mapping[Seat, str]]] = ContextVar("names")
_NAME_LENGTH: Final = 12
_NOT_IN_XML: Final = re.compile("[\x00-\x1f\ufffe\uffff]")
_LEGEND_ENTRY: Final = 200
LEAST_LEGEND: Final = 2 * _LEGEND_ENTRY
_MARGIN: Final = 24
OVERHANG: Final = 16
"""How far a piece at the edge may stick out, and still be whole in a crop."""


class Box(NamedTuple):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[tuple[float, float]], across: float, down: float) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs) - across, min(ys) - down
        return cls(left, top, max(xs) + across - left, max(ys) + down - top)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def overlap(self, other: "Box") -> "Box":
        left, top = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Box(left, top, right - left, bottom - top)

    def inside(self, outer: "Box") -> "Box":
        """Internal: moved to lie within `outer`, and shrunk only if it cannot fit."""
        width, height = min(self.width, outer.width), min(self.height, outer.height)
        x = min(max(self.x, outer.x), outer.x + outer.width - width)
        y = min(max(self.y, outer.y), outer.y + outer.height - height)
        return Box(x, y, width, height)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height

    def __str__(self) -> str:
        return " ".join(map(_number, self))


Label: TypeAlias = tuple[float, float, str]


class Coordinates(NamedTuple):
    """Drawn only on request. `labels(n)` centres one at every nth place of every nth row.

    `pitch` is the distance between places, and `size` suits a label at each of them.
    """

    labels: Callable[[int], Iterable[Label]]
    pitch: float
    size: float


class Window(NamedTuple):
    """Parts that are cut off at the edge of `box`. Draw what lies outside it afterwards."""

    id: str
    box: Box
    parts: Iterable["Part"]


Part: TypeAlias = Svg | Coordinates | Window


class Picture(NamedTuple):
    """What is drawn. The engine adds the background, and the players' names below."""

    box: Box
    """The area that the parts fill."""
    parts: Iterable[Part]
    """Each `Svg` is drawn over those before it."""
    focus: Box | None = None
    """Where the action is. A crop keeps it, and the page shows it first."""
    symbols: Mapping[Seat, str] = {}
    """Internal: they replace the seats' usual ones."""
    opens_whole: bool = False
    """The page shows all of it first, as players need the rest too."""


@contextmanager
def styled_as(seats: Mapping[Seat, Seat | None], names: Mapping[Seat, str] = {}) -> Iterator[None]:
    """Gives seats their names, and the colours and symbols of others. None is the neutrals'.

    Do not yield within.
    """
    styles_before, names_before = _STYLED_AS.set(seats), _NAMES.set(names)
    try:
        yield
    finally:
        _STYLED_AS.reset(styles_before)
        _NAMES.reset(names_before)


def _name(seat: Seat) -> str:
    return clipped(_NAMES.get({}).get(seat, f"Seat {seat}"), _NAME_LENGTH)


def _style(seat: Seat | None) -> tuple[str, str]:
    seat = seat and _STYLED_AS.get({}).get(seat, seat)
    return _SEAT_STYLES[(seat - 1) % len(_SEAT_STYLES)] if seat else (DIM, "☠")


def colour(seat: Seat | None) -> str:
    """A seat's colour, or for None the neutrals'."""
    return _style(seat)[0]


def symbol(seat: Seat | None) -> str:
    """A seat's sign, for those who cannot tell the colours apart."""
    return _style(seat)[1]


def _number(value: object) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _escaped(value: object) -> str:
    return escape(_NOT_IN_XML.sub(" ", _number(value)))


def _words(words: object) -> Svg:
    return Svg(_escaped(with_names(_number(words), _name)))


def tag(name: str, *children: Svg, **attributes: object) -> Svg:
    """Any SVG element. An attribute that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Svg(
        f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"
    )


def thing(key: str, *children: Svg, title: str = "", **attributes: object) -> Svg:
    """A group that offers and sentences can point to by its key. `title` is its caption."""
    named = [tag("title", _words(title))] if title else []
    return tag("g", *named, *children, data_key=key, **attributes)


def text(x: float, y: float, words: object, size: float, fill: str = INK, **more: object) -> Svg:
    """Text whose baseline begins at a point. `sdk.player` gives a name, cut to 12 characters."""
    return tag("text", _words(words), x=x, y=y, font_size=size, fill=fill, **more)


def centred(x: float, y: float, words: object, size: float, fill: str = INK, **more: object) -> Svg:
    """Text whose middle is at a point."""
    return text(x, y + size * 0.35, words, size, fill, text_anchor="middle", **more)


def rect(x: float, y: float, width: float, height: float, fill: str, **more: object) -> Svg:
    """A rectangle, from its top left corner."""
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def circle(x: float, y: float, radius: float, fill: str, **more: object) -> Svg:
    """A circle round a point."""
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def path(*steps: object, fill: str = "none", **more: object) -> Svg:
    """An outline, such as `path("M", 0, 0, "L", 9, 9, stroke=INK)`."""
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
    """One sign of a picture, alone, for a `LegendEntry`."""
    return tag(
        "svg",
        rect(*box, SPACE),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=box,
        font_family="system-ui, sans-serif",
    )


def _written(parts: Iterable[Part]) -> Iterator[Svg]:
    for part in parts:
        if isinstance(part, Window):
            yield tag("clipPath", rect(*part.box, "none"), id=part.id)
            yield tag("g", *_written(part.parts), clip_path=f"url(#{part.id})")
        elif not isinstance(part, Coordinates):
            yield part


def _legend_columns(box: Box, zoom: float) -> int:
    return max(2, int(box.width // (_LEGEND_ENTRY * zoom)))


def sheet(box: Box, players: int, legend_zoom: float = 1) -> Box:
    """The box with its margin, and the players' legend below."""
    rows = -(-players // _legend_columns(box, legend_zoom))
    width = max(box.width, LEAST_LEGEND * legend_zoom)
    return Box(box.x, box.y, width, box.height + (12 + 24 * rows) * legend_zoom).grown(_MARGIN)


def document(
    picture: Picture,
    title: str,
    names: Mapping[Seat, str],
    legend_zoom: float = 1,
    pixels: tuple[int, int] | None = None,
) -> bytes:
    box, legend = picture.box, []
    across, whole = _legend_columns(box, legend_zoom), sheet(box, len(names), legend_zoom)
    for n, (seat, name) in enumerate(names.items()):
        x = box.x + n % across * _LEGEND_ENTRY * legend_zoom
        y = box.y + box.height + (30 + n // across * 24) * legend_zoom
        entry = f"{picture.symbols.get(seat, symbol(seat))} {clipped(name, 18)}"
        legend.append(text(x, y, entry, 15 * legend_zoom, colour(seat)))
    width, height = pixels or (round(whole.width), round(whole.height))
    return tag(
        "svg",
        tag("title", Svg(_escaped(title))),
        rect(*whole, SPACE),
        *_written(picture.parts),
        *legend,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=whole,
        width=width,
        height=height,
        font_family="system-ui, sans-serif",
        data_focus=whole if picture.opens_whole else picture.focus or whole,
    ).encode()
