"""`python -m tests.web.screenshots FILE` takes the README's picture.

Given a folder, it takes every game in mid-play, at desktop and phone width.
"""

import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.support.party import Party, ok
from tests.support.servers import ThreadServer
from tests.web.browsers import DESKTOP, PHONE, Person, chromium

NAMES = ("Ada", "Vega", "Rigel", "Mira")
SCENES = {
    "lightyear": (3, 420, {"rows": 9, "columns": 13}),
    "jump": (3, 26, {}),
    "vector": (2, 22, {}),
    "power": (3, 12, {}),
    "builder": (4, 60, {}),
}


def mid_play(server, ruleset):
    seats, moves, settings = SCENES[ruleset]
    party = Party(server, ruleset, seats=0, start=False, settings=settings, dice="proved")
    for name in NAMES[:seats]:
        party.join(name)
    ok(party.post("organiser", "start"))
    party.play(moves)
    while 1 not in party.view(1)["awaiting"]:
        party.play(1)
    return party


def shoot(browser, party, viewport, path):
    person = Person(browser, party.server, viewport).enter(party, 1)
    person.await_move()
    for name in ("Dismiss the pointers", "Dismiss"):
        if person.button(name).is_visible():
            person.click(name)
    if (moves := person.marks("^Move Scout")).count():
        moves.last.click()
        person.click("Save my link")
        person.submit("I have saved it")
    person.page.locator(".tick-mark").wait_for()
    person.desk.locator(".scroller").evaluate("each => each.scrollTop = 0")
    person.page.wait_for_timeout(500)
    person.page.screenshot(path=path)
    assert not person.errors, person.errors


def main(target):
    with (
        patch("infra.runtime.creation.token_hex", lambda size: "5c" * size),
        tempfile.TemporaryDirectory() as folder,
        ThreadServer(Path(folder) / "db") as server,
        chromium() as browser,
    ):
        if not target.is_dir():
            shoot(browser, mid_play(server, "lightyear"), DESKTOP, target)
            return
        for ruleset in SCENES:
            party = mid_play(server, ruleset)
            shoot(browser, party, DESKTOP, target / f"{ruleset}.png")
            shoot(browser, party, PHONE, target / f"{ruleset}-phone.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
