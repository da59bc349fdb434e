"""examples/options/play.py, which knows no game."""

import re
from pathlib import Path

import pytest

from examples.options import play
from projections.registry import GAMES


@pytest.mark.parametrize("ruleset", GAMES)
def test_it_plays_to_the_end_with_real_orders(server, capsys, monkeypatch, ruleset):
    monkeypatch.setenv("no_proxy", "*")
    play.play(server.url, ruleset)
    *said, last = capsys.readouterr().out.splitlines()
    assert int(re.search(r"It took (\d+) orders", last)[1]) >= 10
    assert len(set(said)) >= 10
    assert ruleset not in Path(play.__file__).read_text()
