"""The one write path, which the server and a sandbox share."""

import json
from datetime import timedelta

import msgspec
import pytest

from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.dice.source import seeded_chain
from domain.campaign.events import DiceOpened
from domain.campaign.ruleset.play import Pass
from projections.bots.choosing import hint
from projections.log.append import Head
from projections.registry import GAMES
from projections.simulation.sandbox import Sandbox
from tests.support.audit import uphold
from tests.support.party import Party, ok
from tests.support.scene import of_type


@pytest.fixture
def sandbox():
    return Sandbox(GAMES["lightyear"], seats=2, seed=1, settings={})


def test_each_opening_of_the_dice_gives_the_next_secret(sandbox):
    opened = []
    for _ in range(2):
        proposal = sandbox.act(1, cmd.Propose(cmd.OpenDiceMotion())).seq
        opened += of_type(sandbox.act(2, cmd.Vote(proposal, True)).record.events, DiceOpened)
    assert [each.secret for each in opened] == [seeded_chain(1).back_to(n) for n in (0, 1)]


def test_a_clock_that_goes_back_does_not_take_the_log_with_it(sandbox):
    latest = sandbox.campaign.at
    sandbox.now -= timedelta(days=1)
    assert sandbox.act(1, Pass()).record.at == latest


def test_the_same_inputs_give_the_same_bytes_and_change_nothing(sandbox):
    head = Head.after(sandbox.records[-1])
    before = msgspec.msgpack.encode(head)
    first, second = (sandbox.following(head, Request(1, Pass())) for _ in range(2))
    assert first.stored == second.stored
    assert msgspec.msgpack.encode(head) == before


def test_a_sandbox_and_a_server_make_the_same_game(sandbox, server):
    party = Party(server)
    for _ in range(30):
        seat = sandbox.awaiting[0]
        applied = sandbox.act(seat, hint(sandbox.game, sandbox.campaign, seat))
        served = ok(party.act(seat, msgspec.to_builtins(applied.record.action)))
        assert served["events"] == json.loads(applied.json_for(seat))["events"]
    proposal = sandbox.act(1, cmd.Propose(cmd.OpenDiceMotion())).seq
    uphold(party, {"type": "open_dice"})
    opened = json.loads(sandbox.act(2, cmd.Vote(proposal, True)).json_for(1))
    assert party.log(1)[-1]["events"] == opened["events"]
