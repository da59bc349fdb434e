"""Every game's picture agrees with its view, and can be cropped and drawn with our font."""

from xml.etree import ElementTree

from domain.campaign.types import REFEREE, SPECTATOR
from projections import views
from projections.svg import drawing, framing
from projections.svg.framing import Framing
from tests.conformance.corpus import positions
from tests.support.pngs import drawable


def situations(sandboxes):
    for sandbox in sandboxes:
        for campaign in (*positions(sandbox, 8), sandbox.campaign):
            for viewer in (1, SPECTATOR, REFEREE):
                view = views.view(sandbox.game, campaign, viewer)
                yield view, sandbox.game.picture(view.game)


def texts(svg):
    return [each.text or "" for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_a_seat_has_the_same_symbol_and_colour_in_the_view_and_the_picture(sandboxes):
    for view, picture in situations(sandboxes):
        svg = drawing.document(picture, "", {each.seat: "Name" for each in view.seats})
        legend = ElementTree.fromstring(svg)[-len(view.seats) :]
        assert [(each.text, each.get("fill")) for each in legend] == [
            (f"{each.symbol} Name", each.colour) for each in view.seats
        ]


def test_a_crop_is_a_part_of_the_picture_and_keeps_the_legend(sandboxes):
    for view, picture in situations(sandboxes):
        names = {each.seat: "Name" for each in view.seats}
        root = ElementTree.fromstring(framing.svg(picture, "", names, Framing(crop=True)))
        shown = drawing.Box(*map(float, root.get("viewBox").split()))
        for entry in root[-len(names) :]:
            assert entry.text.endswith(" Name")
            assert shown.holds(float(entry.get("x")), float(entry.get("y")))
        action = (picture.focus or picture.box).overlap(picture.box)
        assert not picture.focus or min(action.width, action.height) > 0
        assert shown.holds(action.x, action.y)
        assert shown.holds(action.x + action.width, action.y + action.height)


def test_the_font_has_every_character_that_a_picture_uses(sandboxes):
    for _, picture in situations(sandboxes):
        svg = framing.svg(picture, "", {}, Framing(coordinates=True))
        assert set("".join(texts(svg))) <= drawable()
