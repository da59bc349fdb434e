"""Reads an SVG and writes its PNG. It imports nothing of Starledger's, so that it starts fast."""

import os
import sys
from pathlib import Path
from typing import Final
from xml.etree import ElementTree

import resvg_py

FONTS: Final = sorted(Path(__file__).with_name("dejavu-2.37").glob("*.ttf"))
_SVG: Final = "http://www.w3.org/2000/svg"
_NICENESS: Final = 5


def _prepared(svg: bytes) -> str:
    root = ElementTree.fromstring(svg)
    # Or rounding the size to whole pixels would leave a clear line along two edges.
    root.set("preserveAspectRatio", "none")
    for element in root.iter():
        name = element.tag.rpartition("}")[2]
        # Only these make resvg open a file. It never uses the network.
        if name in ("image", "feImage"):
            raise ValueError(f"A picture may not have an `{name}`.")
        # For `opacity`, resvg makes a layer as large as the shape, even beyond the PNG's edges.
        if name in ("path", "rect", "circle") and (opacity := element.attrib.pop("opacity", None)):
            for paint in ("fill-opacity", "stroke-opacity"):
                element.set(paint, str(float(opacity) * float(element.get(paint, 1))))
    ElementTree.register_namespace("", _SVG)
    return ElementTree.tostring(root, encoding="unicode")


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    png = resvg_py.svg_to_bytes(
        svg_string=_prepared(sys.stdin.buffer.read()),
        skip_system_fonts=True,
        font_files=[str(font) for font in FONTS],
        sans_serif_family="DejaVu Sans",
    )
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main()
