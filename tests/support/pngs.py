import struct
from functools import cache

from fontTools.ttLib import TTFont

from infra.png.program import FONTS


def size_of(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n"), png[:300]
    return struct.unpack(">II", png[16:24])


@cache
def drawable():
    """The characters that both the plain font and the bold one have."""
    plain, bold = (set(map(chr, TTFont(each).getBestCmap())) for each in FONTS)
    return plain & bold
