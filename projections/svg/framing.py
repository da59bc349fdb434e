"""A picture as it was asked for: cropped, with coordinates, or sized to become a PNG."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil, sqrt
from typing import Final, NamedTuple

from domain.campaign.types import Seat
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Coordinates, Part, Picture, Svg, Window

LEAST_WIDTH: Final = 200
USUAL_WIDTH: Final = 1200
LONGEST_SIDE: Final = 4096
MOST_PIXELS: Final = 6_000_000

_LEGIBLE_PIXELS: Final = 10
_LEGEND_SCALE: Final = 0.9
"""The least at which the legend is drawn, however much the map is shrunk."""
_LABEL_EMS: Final = 3.4
"""The room for a label such as `-20,40`."""
_COVER: Final = 20_000


class Framing(NamedTuple):
    crop: bool = False
    coordinates: bool = False


def svg(picture: Picture, title: str, names: Mapping[Seat, str], framing: Framing) -> bytes:
    box = _shown(picture, framing)
    scale = _scale(draw.sheet(box, len(names)), None)
    return draw.document(_framed(picture, box, framing, scale), title, names)


def svg_for_png(
    picture: Picture, title: str, names: Mapping[Seat, str], framing: Framing, width: int | None
) -> bytes:
    """Its `width` and `height` are the PNG's."""
    box = _shown(picture, framing)
    wanted = _LEGEND_SCALE / _scale(draw.sheet(box, len(names)), width)
    zoom = max(1, min(wanted, box.width / draw.LEAST_LEGEND))
    sheet = draw.sheet(box, len(names), zoom)
    scale = _scale(sheet, width)
    framed = _framed(picture, box, framing, scale)
    # Down, to keep within the limits, but not for a float's last digit.
    across, down = (max(1, int(side * scale + 1e-6)) for side in (sheet.width, sheet.height))
    covered = framed._replace(parts=_without_clips(framed.parts))
    return draw.document(covered, title, names, zoom, (across, down))


def _shown(picture: Picture, framing: Framing) -> Box:
    if not (framing.crop and picture.focus):
        return picture.box
    whole = picture.box.grown(draw.OVERHANG)
    box = picture.focus.overlap(whole)
    spare = max(0, draw.LEAST_LEGEND - box.width)
    return Box(box.x - spare / 2, box.y, box.width + spare, box.height).inside(whole)


def _scale(sheet: Box, width: int | None) -> float:
    """Pixels to a unit. Pictures are drawn to be read at one or more."""
    return min(
        (width or max(USUAL_WIDTH, sheet.width)) / sheet.width,
        LONGEST_SIDE / max(sheet.width, sheet.height),
        sqrt(MOST_PIXELS / (sheet.width * sheet.height)),
    )


def _framed(picture: Picture, box: Box, framing: Framing, scale: float) -> Picture:
    parts: list[Part] = [
        _labels(part, box, scale) if framing.coordinates and isinstance(part, Coordinates) else part
        for part in picture.parts
    ]
    if box == picture.box:
        return picture._replace(parts=parts)
    return picture._replace(box=box, parts=[Window("crop", box, parts)], focus=None)


def _labels(coordinates: Coordinates, box: Box, scale: float) -> Svg:
    """On a map that is shrunk they stay legible, so there are fewer."""
    size = max(coordinates.size, _LEGIBLE_PIXELS / scale)
    every = ceil(size * _LABEL_EMS / coordinates.pitch)
    labels = (
        draw.centred(x, y, words, size, draw.DIM)
        for x, y, words in coordinates.labels(every)
        # A label that is cut short would name another place.
        if all(box.holds(x + way * size * len(words) / 4, y + way * size / 2) for way in (-1, 1))
    )
    halo = {"stroke": draw.SPACE, "stroke_width": size / 4, "stroke_linejoin": "round"}
    return draw.tag("g", *labels, data_coordinates="true", paint_order="stroke", **halo)


def _without_clips(parts: Iterable[Part]) -> Iterator[Part]:
    """Paints over what a window hides. To clip, resvg takes up to 25 times the PNG's area."""
    for part in parts:
        if isinstance(part, Window):
            yield from _without_clips(part.parts)
            edges = (
                step
                for box in (part.box.grown(_COVER), part.box)
                for step in ("M", box.x, box.y, "h", box.width, "v", box.height, "H", box.x, "z")
            )
            yield draw.path(*edges, fill=draw.SPACE, fill_rule="evenodd")
        else:
            yield part
