"""The picture, as an SVG and as a PNG."""

import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from projections.registry import GAMES
from projections.svg.drawing import Box
from projections.svg.framing import LONGEST_SIDE, MOST_PIXELS
from tests.support.audit import uphold
from tests.support.party import Party, ok, problem
from tests.support.pngs import size_of
from tests.support.servers import eventually


@pytest.fixture(autouse=True)
def _time_enough_for_a_busy_machine(monkeypatch):
    monkeypatch.setattr("infra.png.renderer.RENDER_SECONDS", 60)
    monkeypatch.setattr("infra.runtime.readers.WAIT_SECONDS", 60)


def png(party, who=1, **query):
    response = party.get(who, "map.png", **{"width": 300} | query)
    assert response.headers["content-type"] == "image/png", response.text
    return response.content


def svg(party, who=1, **query):
    return ElementTree.fromstring(party.get(who, "map.svg", **query).content)


def labels(root):
    return {each.text: each for each in root.iterfind(".//*[@data-coordinates]/*")}


def middle(root, key):
    shape = next(e for e in root.find(f".//*[@data-key='{key}']") if {"x", "cx"} & set(e.attrib))
    if "cx" in shape.attrib:
        return float(shape.get("cx")), float(shape.get("cy"))
    x, y, width, height = (float(shape.get(each)) for each in Box._fields)
    return x + width / 2, y + height / 2


def cropped_to(root):
    window = root.find(".//*[@id='crop']/*")
    return Box(*(float(window.get(each)) for each in Box._fields))


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_game_has_a_png_whatever_its_players_are_called(server, ruleset):
    party = Party(server, ruleset, seats=1, start=False, name='<image href="a.png"/>')
    party.join("<image/>שרה明🚀e\u0301")
    assert size_of(png(party, width=None))[0] == 1200
    ok(party.post("organiser", "start"))
    assert size_of(png(party.play(8), width=640, coordinates=True, crop=True))[0] == 640


def test_a_png_is_of_one_viewer_at_one_record(server):
    party = Party(server, settings={"fog": "sensors"}).play(4)
    then, before, public = party.head, png(party, crop=True), png(party, "spectator", crop=True)
    assert len({before, public, png(party, 2, crop=True)}) == 3
    assert png(party, crop=True, **{"as": "spectator"}) == public
    assert png(party.play(30), crop=True) != before == png(party, crop=True, at=then)
    problem(party.get(1, "map.png", unsealed=True), 409, "still_sealed")
    uphold(party, {"type": "close"})
    assert png(party, unsealed=True) == png(party, 2, unsealed=True) != png(party)


@pytest.mark.parametrize("width", [199, LONGEST_SIDE + 1, -1])
def test_a_width_out_of_bounds_is_refused(party, width):
    problem(party.get(1, "map.png", width=width), 400, "out_of_bounds", "width")


@pytest.mark.parametrize(
    ("ruleset", "settings"),
    [
        ("lightyear", {"rows": 41, "columns": 41}),
        ("lightyear", {"rows": 41, "columns": 5}),
        ("vector", {"width": 100, "height": 5}),
        ("power", {"table_size": 240}),
    ],
)
def test_the_largest_and_thinnest_maps_just_fit_the_limits(server, ruleset, settings):
    width, height = size_of(png(Party(server, ruleset, settings=settings), width=LONGEST_SIDE))
    assert (
        0.99 < max(width / LONGEST_SIDE, height / LONGEST_SIDE, width * height / MOST_PIXELS) <= 1
    )


def test_each_cell_is_labelled_as_actions_name_it(server):
    party = Party(server)
    assert not labels(svg(party))
    root = svg(party, coordinates=True)
    assert len(labels(root)) == 116
    for name, label in labels(root).items():
        x, y = middle(root, f"cell:{name}")
        assert Box(x, y, 0, 0).grown(32).holds(float(label.get("x")), float(label.get("y")))


def test_a_ship_is_on_the_label_of_its_place(server):
    party = Party(server, "vector").play(2)
    root, ship = svg(party, coordinates=True), party.view(1)["game"]["ships"][0]
    label = labels(root)["{q},{r}".format(**ship["at"])]
    x, y = middle(root, f"ship:{ship['seat']}:{ship['number']}")
    assert Box(x, y, 0, 0).grown(15).holds(float(label.get("x")), float(label.get("y")))
    assert len(labels(root)) == 40 * 30

    label = labels(svg(Party(server, "power"), coordinates=True))["12,30"]
    assert (float(label.get("x")), float(label.get("y"))) == pytest.approx((240, 600), abs=5)


def test_a_shrunken_map_has_fewer_and_larger_labels(server):
    party = Party(server, "vector", settings={"width": 100, "height": 100})
    found = labels(svg(party, coordinates=True))
    assert ("2,2" in found, "1,2" in found) == (True, False)
    scale = size_of(png(party, width=None))[0] / float(svg(party).get("width"))
    assert float(found["2,2"].get("font-size")) * scale == pytest.approx(10, abs=0.1)


@pytest.mark.parametrize(
    ("ruleset", "settings"),
    [("lightyear", {"columns": 31}), ("vector", {}), ("power", {"table_size": 120})],
)
def test_a_crop_has_every_ship_and_leaves_out_empty_space(server, ruleset, settings):
    party = Party(server, ruleset, settings=settings).play(12)
    root, whole = svg(party, crop=True), svg(party)
    ships = [key for each in root.iter() if (key := each.get("data-key", "")).startswith("ship:")]
    assert ships
    assert all(cropped_to(root).holds(*middle(root, each)) for each in ships)
    area, whole_area = (int(e.get("width")) * int(e.get("height")) for e in (root, whole))
    assert area < 0.7 * whole_area


def test_a_crop_of_the_jump_network_follows_the_fleets(server):
    party = Party(server, "jump").play(30)
    root, (books,) = svg(party, crop=True), party.view(1)["game"]["books"]
    known = {page["system"] for page in books["notebook"]}
    shown = {each for each in known if cropped_to(root).holds(*middle(root, f"system:{each}"))}
    assert set() < {ship["system"] for ship in books["ships"]} <= shown < known


def test_a_crop_does_not_point_to_hidden_ships(server):
    party = Party(server, settings={"fog": "sensors", "rows": 21}, refereed=True).play(2)
    rival = middle(svg(party, 2), "ship:2:S1")
    assert cropped_to(svg(party, "organiser", crop=True)).holds(*rival)
    assert not cropped_to(svg(party, crop=True)).holds(*rival)


def test_a_picture_that_takes_too_long_is_given_up(party, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("infra.png.renderer.RENDER_SECONDS", 0)
        problem(party.get(1, "map.png"), 503, "server_busy", "smaller `width`")
    assert png(party)


class Renderer:
    """Holds up each picture until it is let go, and notes its campaign's name."""

    def __init__(self, monkeypatch):
        self.began, self.go = [], threading.Event()
        monkeypatch.setattr("api.http.routes.maps.render", self)

    def __call__(self, svg):
        self.began.append(ElementTree.fromstring(svg)[0].text)
        self.go.wait(60)
        return b"a picture"


def test_pngs_hold_up_nothing_else_and_campaigns_take_turns(own_server, monkeypatch):
    greedy, other = Party(own_server, name="Greedy"), Party(own_server, name="Other")
    renderer, waiting = Renderer(monkeypatch), own_server.runtime.png_readers._waiting
    lane = own_server.runtime.threads.players_pngs
    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(png, greedy, seat) for seat in (1, 1, 2, 2)]
        eventually(lambda: waiting[lane] == 4 and renderer.began)
        asked.append(pool.submit(png, other))
        eventually(lambda: waiting[lane] == 5)
        assert greedy.get(1, "map.svg").is_success
        ok(greedy.act(1, "pass"))
        assert not any(each.done() for each in asked)
        renderer.go.set()
    assert renderer.began == ["Greedy", "Other", "Greedy", "Greedy", "Greedy"]


def test_spectators_share_a_png_and_never_hold_up_a_players(own_server, monkeypatch):
    party, renderer = Party(own_server), Renderer(monkeypatch)
    with ThreadPoolExecutor(8) as pool:
        for _ in range(5):
            pool.submit(png, party, "spectator")
        eventually(lambda: renderer.began)
        pool.submit(png, party, 1)
        eventually(lambda: len(renderer.began) == 2)
        renderer.go.set()
    assert len(renderer.began) == 2


def test_a_png_that_has_waited_too_long_is_refused(own_server, monkeypatch):
    first, second, renderer = Party(own_server), Party(own_server), Renderer(monkeypatch)
    monkeypatch.setattr("infra.runtime.readers.PNG_WAIT_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(png, first)
        eventually(lambda: renderer.began)
        problem(second.get(1, "map.png"), 503, "server_busy")
        renderer.go.set()
