"""A game's picture. All text is escaped. Further keywords become attributes, with `-` for `_`.

The background is dark. `x` goes right and `y` down, and a unit is about a pixel.
"""

from projections.svg.drawing import (
    ALARM,
    DIM,
    GOLD,
    INK,
    LINE,
    PANEL,
    Box,
    Picture,
    Svg,
    centred,
    circle,
    colour,
    path,
    rect,
    sample,
    symbol,
    tag,
    text,
    thing,
)

__all__ = [
    "ALARM",
    "DIM",
    "GOLD",
    "INK",
    "LINE",
    "PANEL",
    "Box",
    "Picture",
    "Svg",
    "centred",
    "circle",
    "colour",
    "path",
    "rect",
    "sample",
    "symbol",
    "tag",
    "text",
    "thing",
]
