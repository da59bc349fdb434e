"""Every game's picture agrees with its view, and can be cropped and drawn with our font."""

from collections.abc import Iterator
from functools import cache
from xml.etree import ElementTree

from fontTools.ttLib import TTFont

from domain.campaign.types import REFEREE, SPECTATOR, Viewer
from infra.png.program import FONTS
from projections import views
from projections.simulation.sandbox import Sandbox
from projections.svg import drawing, framing
from projections.svg.framing import Framing
from starledger.testing.checks.base import Checks
from starledger.testing.corpus import positions


@cache
def drawable() -> set[str]:
    """The characters that both the plain font and the bold one have."""
    plain, bold = (set(map(chr, TTFont(each).getBestCmap())) for each in FONTS)
    return plain & bold


def _pictures(sandboxes: list[Sandbox]) -> Iterator[tuple[views.View, drawing.Picture]]:
    viewers: list[Viewer] = [1, SPECTATOR, REFEREE]
    for sandbox in sandboxes:
        for campaign in (*positions(sandbox, 10), sandbox.campaign):
            for viewer in viewers:
                view = views.view(sandbox.game, campaign, viewer)
                yield view, sandbox.game.picture(view.game)


class PictureChecks(Checks):
    def test_every_position_has_a_picture_with_the_views_colours(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for view, picture in _pictures(sandboxes):
            svg = drawing.document(picture, "", {each.seat: "Name" for each in view.seats})
            root = ElementTree.fromstring(svg)
            legend = root[-len(view.seats) :]
            assert len(root) - len(legend) > 2, "The picture is empty."
            assert [(each.text, each.get("fill")) for each in legend] == [
                (f"{each.symbol} Name", each.colour) for each in view.seats
            ]

    def test_a_crop_is_a_part_of_the_picture_and_keeps_the_legend(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for view, picture in _pictures(sandboxes):
            names = {each.seat: "Name" for each in view.seats}
            root = ElementTree.fromstring(framing.svg(picture, "", names, Framing(crop=True)))
            shown = drawing.Box(*map(float, root.attrib["viewBox"].split()))
            for entry in root[-len(names) :]:
                assert (entry.text or "").endswith(" Name")
                assert shown.holds(float(entry.attrib["x"]), float(entry.attrib["y"]))
            action = (picture.focus or picture.box).overlap(picture.box)
            assert not picture.focus or min(action.width, action.height) > 0
            assert shown.holds(action.x, action.y)
            assert shown.holds(action.x + action.width, action.y + action.height)

    def test_the_font_has_every_character_that_a_picture_uses(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for _, picture in _pictures(sandboxes):
            root = ElementTree.fromstring(framing.svg(picture, "", {}, Framing(coordinates=True)))
            missing = (
                set("".join(each.text or "" for each in root.iterfind(".//{*}text"))) - drawable()
            )
            assert not missing, "map.png is drawn in DejaVu Sans Condensed, which lacks these."
