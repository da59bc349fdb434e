"""Bots' levels, hints' reasons, and simulated games on a server."""

import json
from threading import Event

import pytest

from infra.scheduler import bots
from tests.support.audit import cli
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok
from tests.support.servers import eventually


def seat_a_bot(party, name, **more):
    return party.post(None, "seats", {"invite": party.invite, "name": name, "bot": True} | more)


def with_bots(server, ruleset, *levels, seats=0, **terms):
    party = Party(server, ruleset, seats=seats, start=False, **terms)
    for n, level in enumerate(levels):
        ok(seat_a_bot(party, f"Bot {n}", level=level))
    ok(party.post("organiser", "start"))
    return party


def levels(party):
    return [each["level"] for each in party.view()["seats"]]


def test_a_seat_shows_its_bots_level_which_is_normal_unless_another_is_asked_for(server):
    party = Party(server, "power", seats=1, start=False)
    ok(seat_a_bot(party, "Vega"))
    ok(seat_a_bot(party, "Rigel", level="hard"))
    assert levels(party) == [None, "normal", "hard"]
    assert "level" not in events(party.log(1)[-2], "seat_joined")[0]
    assert "Rigel, a hard bot, takes a seat." in json.dumps(party.read(1, "story"))


def test_only_a_bot_has_a_level_and_only_one_of_the_three(server):
    party = Party(server, "power", seats=1, start=False)
    for refused in (
        seat_a_bot(party, "Vega", bot=False, level="hard"),
        party.post(1, "seats/1/replacement", {"level": "hard"}),
    ):
        assert refused.json()["code"] == "not_a_bot"
    assert "Try easy, hard or normal" in seat_a_bot(party, "Vega", level="brutal").json()["detail"]
    assert levels(party) == [None]


def test_a_level_goes_with_a_seat_that_is_handed_on_and_into_its_linked_battles(server):
    party = at_war(server, "power")
    battle = join_battle(party)
    for successor, expected in (({"bot": True, "level": "easy"}, "easy"), ({"name": "Zoë"}, None)):
        ok(party.post("organiser", "seats/2/replacement", successor))
        assert levels(party)[1] == expected
        eventually(lambda wanted=expected: levels(battle)[1] == wanted)


def test_a_hint_says_why_by_the_players_names(server):
    party = Party(server, "power").play(2)
    seat = party.view()["awaiting"][0]
    rival = party.view()["seats"][2 - seat]["name"]
    hint = party.read(seat, "hint")
    assert f"in {rival}'s fleet" in hint["why"]
    assert party.read(seat, "hint") == hint
    assert ok(party.post(seat, "actions/check", hint))["ok"]
    assert hint["why"] not in json.dumps(ok(party.post(seat, "actions", hint)))


@pytest.mark.parametrize("ruleset", ["vector", "builder"])
def test_a_simulated_games_seed_gives_the_same_game_on_a_server(server, ruleset, tmp_path):
    settings = {"round_limit": 7}
    options = "--seed", 11, "--players", "easy,hard", "--settings", json.dumps(settings)
    assert cli("simulate", ruleset, *options, "--export", tmp_path).exit_code == 0
    saved = map(json.loads, (tmp_path / f"{ruleset}-11.jsonl").read_text().splitlines()[5:-2])
    terms = {"seed": 11, "settings": settings, "refereed": True}
    party = with_bots(server, ruleset, "easy", "hard", **terms)
    eventually(lambda: party.view()["outcome"])
    played = [(each["actor"], each["action"]) for each in party.log("organiser")[4:]]
    assert played == [(each["actor"], each["action"]) for each in saved]
    assert len(played) > 15


def test_other_bots_play_on_while_hard_ones_think(own_server, monkeypatch):
    thinking, done, advice = Event(), Event(), bots.advice

    def slowly(game, campaign, seat, level, dice):
        if level == "hard":
            thinking.set()
            done.wait(20)
        return advice(game, campaign, seat, level, dice)

    monkeypatch.setattr(bots, "advice", slowly)
    try:
        stuck = [with_bots(own_server, "power", "hard", seats=1) for _ in range(3)]
        assert thinking.wait(10)
        other = with_bots(own_server, "power", "normal", seats=1)
        eventually(lambda: other.view()["awaiting"] == [1])
        assert [each.view()["awaiting"] for each in stuck] == [[1, 2]] * 3
    finally:
        done.set()
    eventually(lambda: all(each.view()["awaiting"] == [1] for each in stuck))
