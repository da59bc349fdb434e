"""A plug-in that is at fault is named in one line, and the other games go on."""

import json
import os
import shutil
from dataclasses import replace
from enum import Enum
from importlib.metadata import EntryPoint
from typing import NamedTuple

import pytest
from msgspec import defstruct
from openapi_spec_validator import validate

from api.contract.documents import Contract
from api.plugins.loading import GROUP, load
from contraband import model
from contraband.game import GAME
from projections.registry import GAMES
from starledger import sdk
from starledger.testing import Playtest
from tests.sdk import tutorial
from tests.support.party import Party
from tests.support.servers import ProcessServer, run


def with_rules(**changes):
    return replace(GAME, rules=replace(GAME.rules, **changes))


def with_event(tag, *fields, name="Extra"):
    kind = defstruct(name, fields, tag=tag, frozen=True, module=__name__)
    return with_rules(events=(*GAME.rules.events, kind))


def loaded(game, monkeypatch):
    monkeypatch.setitem(globals(), "UNDER_TEST", game)
    return load([EntryPoint("mine", f"{__name__}:UNDER_TEST", GROUP)], GAMES)


class Clashing(sdk.ErrorCode):
    BAD_TOKEN = "A counter is of the wrong colour."


class Unbounded(sdk.Input, frozen=True, tag_field="ruleset", tag="contraband"):
    rounds: int


FAULTS = {
    "names a Rules, and not a `Game`": GAME.rules,
    "written for SDK 2, and this release has SDK 1": replace(GAME, sdk=2),
    "its id 'jump' is taken by Starledger": with_rules(id="jump"),
    "its id 'campaign' is taken": with_rules(id="campaign"),
    "its id 'My Game' must be": with_rules(id="My Game"),
    'Settings needs tag_field="ruleset" and tag="copy"': with_rules(id="copy"),
    "from 1 to 60": with_rules(max_seats=61),
    "the tag 'jump.orders' of Extra belongs to Starledger": with_event("jump.orders"),
    'Extra needs a tag such as "contraband.extra"': with_event("rewound"),
    "Extra and Claim both have the tag": with_event("contraband.claim"),
    "Two published types are called ContrabandClaim": with_event(
        "contraband.extra", ("inner", defstruct("Claim", [], module=__name__))
    ),
    "must include `Pass` and `Resign`": with_rules(actions=(model.Claim, sdk.Pass)),
    "must be an `Input`": with_rules(actions=(*GAME.rules.actions, model.Docked)),
    "the setting `rounds` needs a default": with_rules(settings=Unbounded),
    "BAD_TOKEN is one of the engine's own": with_rules(errors=Clashing),
    "`chapters` must give one": replace(GAME, chapters={}),
    "ZeroDivisionError": replace(GAME, view=lambda state, viewer: 1 / 0),
    "FileNotFoundError": replace(GAME, rulebook=sdk.RulebookSource("tests")),
}


@pytest.mark.parametrize("saying", FAULTS)
def test_an_unfit_game_is_left_out_with_the_cause(saying, monkeypatch):
    found = loaded(FAULTS[saying], monkeypatch)
    (line,) = found.left_out
    assert not found.games
    assert line.startswith(f"The game 'mine' of {__name__} is left out: ")
    assert saying in line


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"settings_field": "house"}, "'house', which is no field of Port"),
        ({"round_limit_setting": "round_limit"}, "no field of Settings"),
        ({"settings_field": None}, "`amendable` needs `settings_field`"),
    ],
)
def test_a_wrong_declaration_is_refused_at_once(changes, saying):
    with pytest.raises(ValueError, match=saying):
        with_rules(**changes)


class Suit(Enum):
    ORE = "ore"
    ICE = "ice"


class Place(NamedTuple):
    x: int
    y: int


def test_an_enum_and_a_named_tuple_are_published(monkeypatch):
    game = with_event("contraband.extra", ("suits", tuple[Suit, ...]), ("at", Place | None))
    found = loaded(game, monkeypatch)
    assert not found.left_out
    document = json.loads(Contract(GAMES | found.games).document("openapi"))
    validate(document)
    fields = document["components"]["schemas"]["ContrabandExtra"]["properties"]
    assert fields["suits"]["items"] == {"enum": ["ice", "ore"], "type": "string"}


def install(site, package, entry, **files):
    """As pip would leave it."""
    info = site / f"{package}-1.2.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text(f"[{GROUP}]\n{entry}\n")
    for name, text in files.items():
        (site / f"{name}.py").write_text(text)


@pytest.fixture
def crowded(tmp_path):
    """An environment with the example, and four packages that are at fault."""
    shutil.copytree(tutorial.EXAMPLE / "contraband", tmp_path / "contraband")
    install(tmp_path, "good", "contraband = contraband.game:GAME")
    install(tmp_path, "twin", "again = contraband.game:GAME")
    install(tmp_path, "broken", "a = a:GAME", a="print('Hello')\nimport no_such_library\n")
    install(tmp_path, "quitter", "b = b:GAME", b="raise SystemExit('Two\\nlines')\n")
    install(tmp_path, "unwritten", "c = c:GAME")
    return {"PYTHONPATH": str(tmp_path)}


def test_a_command_names_each_on_one_line_and_keeps_its_output_clean(crowded, tmp_path):
    done = run("openapi", env=os.environ | crowded)
    assert "ContrabandClaim" in json.loads(done.stdout)["components"]["schemas"]
    assert done.stderr.splitlines() == [
        "Hello",
        "The game 'a' of broken 1.2 is left out: ModuleNotFoundError: No module named "
        f"'no_such_library', at line 2 of {tmp_path}/a.py.",
        f"The game 'b' of quitter 1.2 is left out: SystemExit: Two lines, "
        f"at line 1 of {tmp_path}/b.py.",
        "The game 'again' of twin 1.2 is left out: its id 'contraband' is taken by good 1.2.",
        "The game 'c' of unwritten 1.2 is left out: ModuleNotFoundError: No module named 'c'.",
    ]


def test_a_server_plays_the_rest(crowded, tmp_path):
    with ProcessServer(tmp_path / "games.db", "--rate-limit", "0", env=crowded) as server:
        offered = server.http.get("/v1/rulesets").json()["rulesets"]
        assert [each["id"] for each in offered] == [*GAMES, "contraband"]
        assert Party(server, "contraband").play(200).view()["status"] == "finished"


def test_the_tutorial_shows_the_whole_example():
    """If this fails, run `make docs`."""
    assert tutorial.PAGE.read_text("utf-8") == tutorial.rewritten()
    files = (
        each
        for pattern in ("*.toml", "*/*.py", "*/*.md")
        for each in tutorial.EXAMPLE.glob(pattern)
    )
    shown = {tutorial.EXAMPLE / path for path, _, _ in tutorial.blocks() if path}
    assert shown == set(files)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("{{ crews }}", "'crews' is undefined"),
        ('{{ table("prices") }}', "there is no table 'prices', only ['house-rules']"),
        ("{% if %}", "TemplateSyntaxError"),
    ],
)
def test_a_fault_in_the_rules_text_is_given_its_line(line, saying, tmp_path, monkeypatch):
    package = tmp_path / tmp_path.name
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "rules.md").write_text(f"Win.\n\n{line}\n")
    monkeypatch.syspath_prepend(tmp_path)
    (said,) = loaded(replace(GAME, rulebook=sdk.RulebookSource(package.name)), monkeypatch).left_out
    assert saying in said
    assert said.endswith(", at line 3 of rules.md.")


def test_a_table_shows_an_enum_by_its_value():
    assert sdk.Table.of("Suits", ["Suit"], [[Suit.ORE]]).rows == [["ore"]]


def test_an_event_that_is_not_listed_is_explained():
    game = with_rules(events=tuple(each for each in GAME.rules.events if each is not model.Docked))
    with pytest.raises(TypeError, match=r"'contraband.docked'.*List every type of event"):
        Playtest(game)
