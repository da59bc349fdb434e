"""`starledger simulate`."""

import json
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.support.audit import cli

SHORT = '{"round_limit": 9}'


def games(*arguments):
    result = cli("simulate", *arguments, "--json", "--jobs", 1)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_prints_a_line_a_game_and_repeats_with_its_seed_in_any_number_of_processes():
    arguments = "lightyear", "--settings", SHORT, "--players", "hard,random", "--rotate"
    command = [Path(sys.executable).with_name("starledger"), "simulate", *arguments]
    lines = subprocess.check_output([*command, "--json", "--games=2", "--seed=4", "--jobs=2"])
    first, second = map(json.loads, lines.splitlines())
    assert [(g["seed"], g["ending"], g["rounds"], g["refusals"]) for g in (first, second)] == [
        (4, "round_limit", 9, 0),
        (5, "round_limit", 9, 0),
    ]
    assert (first["players"], second["players"]) == (["random", "hard"], ["hard", "random"])
    assert games(*arguments, "--seed", 5) == [second]


@pytest.mark.parametrize(
    ("ruleset", "firsts"), [("power", {1, 2}), ("vector", {1, 2}), ("jump", {None})]
)
def test_it_says_who_moved_first_unless_all_move_at_once(ruleset, firsts):
    played = games(ruleset, "--games", 6, "--settings", '{"round_limit": 1}')
    assert {each["first"] for each in played} == firsts


def test_it_sums_up():
    result = cli("simulate", "lightyear", "--seats", 3, "--settings", '{"round_limit": 4}')
    assert result.stdout.splitlines()[:3] == [
        "Ledger and Lightyear: 1 game at 3 seats",
        "  round_limit       1  100%",
        "Rounds: median 4, from 4 to 4",
    ]
    assert "Wins by turn order, with 95% intervals:" in result.stdout
    assert re.search("Never used:.*Ships built: .*Assault Ship", result.stdout, re.S)
    assert result.stderr == ""


def test_it_compares_two_sets_of_house_rules_on_the_same_seeds():
    arguments = "power", "--games", 12, "--against", '{"fleets": [[6, 6, 6, 6, 6], [6]]}'
    assert [(each["seed"], each["rules"]) for each in games(*arguments)[:3]] == [
        (1, "settings"),
        (1, "against"),
        (2, "settings"),
    ]
    said = cli("simulate", *arguments, "--jobs", 1).stdout
    assert re.search(r"Seat 1 +\d+% +100% +\+\d+  \+\d+ to \+\d+ \*", said)


def test_a_saved_game_verifies_and_imports_with_a_link(tmp_path):
    games("power", "--players", "easy,random", "--export", tmp_path / "new" / "games")
    saved = tmp_path / "new" / "games" / "power-1.jsonl"
    assert cli("verify", saved, "--strict").exit_code == 0
    imported = cli(
        "import", saved, "--database", tmp_path / "db", "--public-url", "https://a.example"
    )
    tokens = json.loads(imported.stdout)
    link = f"https://a.example/#/enter/{tokens['id']}/spectator/{tokens['spectator_token']}"
    assert link in imported.stderr


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["chess"], "lightyear"),
        (["lightyear", "--seats", 7], "2 to 6 seats"),
        (["vector", "--players", "easy,easy,easy"], "takes 2 seats"),
        (["power", "--players", "easy,hard", "--seats", 3], "2 players for 3 seats"),
        (["power", "--players", "easy,brutal"], "no player 'brutal'"),
        (["lightyear", "--settings", '{"fog": "thick"}'], "`settings.fog` cannot be 'thick'"),
        (["lightyear", "--against", "{"], "--against"),
        (["lightyear", "--seats", 6, "--settings", '{"rows": 5, "columns": 5}'], "have room for"),
        (["jump", "--settings", '{"battles": "reported"}'], "on a real table"),
        (["jump", "--against", '{"battles": "vector"}'], "simulate `vector` by itself"),
        (["jump", "--settings", '{"neutrals_run_by": "referee"}'], "refereed"),
        (["builder", "--settings", '{"round_limit": 1000000}'], "held in memory"),
    ],
)
def test_it_names_what_is_wrong(arguments, saying):
    result = cli("simulate", *arguments)
    assert result.exit_code == 2
    assert saying in result.stderr


def test_a_report_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    result = cli("simulate", "power", "--json", "--html", tmp_path / "missing" / "report.html")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No such file or directory" in result.stderr


def test_ctrl_c_reports_on_the_games_that_have_finished(tmp_path):
    command = [Path(sys.executable).with_name("starledger"), "simulate", "power", "--json"]
    options = "--games=5000", "--against", SHORT, "--html", tmp_path / "report.html"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run in the background inherits an ignored SIGINT.
    heed_it = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*command, *options], preexec_fn=heed_it, **pipes) as running:
        assert [running.stdout.readline() for _ in range(3)][-1]
        running.send_signal(signal.SIGINT)
        errors = running.communicate(timeout=60)[1]
    done = re.fullmatch(r"Error: Stopped after (\d+) of 5000 games.", errors.strip())[1]
    assert running.returncode == 1
    assert f"The seeds are 1 to {done}." in (tmp_path / "report.html").read_text()


def test_the_same_house_rules_twice_are_refused():
    result = cli("simulate", "vector", "--against", '{"cooling": 3}')
    assert (result.exit_code, "the same as --settings" in result.stderr) == (2, True)
