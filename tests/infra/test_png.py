"""The renderer, and its font."""

import ast
from pathlib import Path

import pytest

from infra.png.renderer import render
from projections.svg import drawing
from projections.svg.drawing import Box, Picture, Window
from projections.svg.framing import Framing, svg_for_png
from starledger.testing.checks.pictures import drawable

PROJECTIONS = Path(__file__).parents[2] / "projections"


def drawn(*parts):
    return render(svg_for_png(Picture(Box(0, 0, 400, 100), parts), "", {}, Framing(), 448))


def written(words, **more):
    return drawn(drawing.text(10, 50, words, 30, **more))


def test_the_font_has_every_sign_in_the_pictures_source():
    files = [*PROJECTIONS.glob("games/*/picture.py"), *PROJECTIONS.glob("svg/*.py")]
    nodes = (node for each in files for node in ast.walk(ast.parse(each.read_text("utf-8"))))
    strings = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    signs = {each for string in strings for each in string if each.isprintable()}
    assert {"☠", "✱", "″"} <= signs <= drawable()


def test_the_font_has_latin_greek_and_cyrillic():
    letters = "".join(map(chr, (*range(0xC0, 0x180), *range(0x3A3, 0x3CF), *range(0x400, 0x460))))
    assert set(letters + "Nguyễn Ștefan ΆΈΑΡ Ґґ Әғқң") <= drawable()


def test_text_is_drawn_in_the_shipped_font_and_no_other():
    assert len({written(each) for each in ("", "Z", "Ω", "Ж", "明")}) == 5
    assert written("Z", font_weight="bold") != written("Z")
    assert written("明") == written("美") == written("ก") == written("🚀")
    # Most hosts that have any font have this one.
    assert written("Z", font_family="DejaVu Sans Mono, sans-serif") == written("Z")


def test_a_window_hides_what_is_outside_it_and_nothing_within():
    def through_a_window(x):
        return drawn(Window("w", Box(0, 0, 100, 100), [drawing.circle(x, 50, 10, "red")]))

    assert through_a_window(200) == through_a_window(300) != through_a_window(50)


def test_a_shape_keeps_its_opacity():
    def shape(**more):
        return drawn(drawing.rect(0, 0, 50, 50, "red", **more))

    assert shape(opacity=0.5, fill_opacity=0.5) == shape(fill_opacity=0.25) != shape()


@pytest.mark.parametrize("element", ["image", "feImage"])
def test_a_picture_cannot_load_a_file(tmp_path, element):
    (file := tmp_path / "private.png").write_bytes(written("Private"))
    with pytest.raises(RuntimeError, match=f"may not have an `{element}`"):
        drawn(drawing.tag(element, href=file, width=100, height=100))
