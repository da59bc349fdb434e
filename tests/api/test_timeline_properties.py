"""Actions, take-backs, plans, absences, rewinds and restarts agree with a naive replay."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from domain.campaign.log.codec import union
from projections import views
from projections.explanations.options import legal_actions
from projections.registry import GAMES
from projections.simulation.sandbox import Sandbox
from tests.support.audit import cli, rewind
from tests.support.party import Party, ok
from tests.support.plans import go_away, home_of, set_plan
from tests.support.servers import LOSE_CACHES, ThreadServer

GAME = GAMES["lightyear"]
SETTINGS = {"fog": "sensors", "rows": 7, "columns": 7}
SEEN = Counter()


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Timeline(RuleBasedStateMachine):
    """The model knows nothing of rewinds or snapshots: it replays a list of actions afresh."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.server = ThreadServer(self.folder / "db")
        self.party = Party(self.server, settings=SETTINGS, take_back=True)
        self.actions, self.queued, self.away = (), {1: [], 2: []}, None
        self.actions_at = {self.party.head: ()}

    def teardown(self):
        exported = cli("export", self.party.id, "--database", self.server.path).stdout_bytes
        (self.folder / "export").write_bytes(exported)
        verified = cli("verify", self.folder / "export", "--strict")
        self.server.stop()
        shutil.rmtree(self.folder)
        assert verified.exit_code == 0, verified.output

    @rule(choices=st.lists(st.integers(0, 200), min_size=3, max_size=12))
    def act(self, choices):
        for choice in choices:
            if awaiting := self.party.view()["awaiting"]:
                seat = awaiting[0]
                legal = self.party.read(seat, "legal-actions")["actions"][:-1]
                action = (
                    legal[choice % len(legal)]
                    if choice % 2
                    else self.party.read(seat, "hint")["action"]
                )
                self.did(seat, action, ok(self.party.act(seat, action))["seq"])
                self.notice_what_the_server_sent()

    @initialize()
    def begin_with_one_of_each(self):
        """The rules that follow are drawn at random, and might leave one out."""
        self.act([0, 0])
        self.plan(self.party.to_move, passes=0)
        for _ in ("go away", "come back"):
            self.go_away_or_come_back(self.party.to_move, "pass")
        seat = self.party.to_move
        research = {"type": "lightyear.research", "technology": "warp"}
        research["planet"] = home_of(self.party, seat)["id"]
        self.did(seat, research, ok(self.party.act(seat, research))["seq"])
        self.take_back([])

    def did(self, seat, action, seq):
        self.actions = self.actions_at[seq] = (*self.actions, (seat, action))

    def notice_what_the_server_sent(self):
        """Each step of a plan goes once and in order, and a stand-in plays only for the absent."""
        self.server.wait_for_jobs()
        after = max(self.actions_at)
        own = (
            record
            for seat in (1, 2)
            for record in self.party.read(seat, "log", after=after)["records"]
            if record.get("via") and record["actor"] == seat
        )
        for record in sorted(own, key=lambda each: each["seq"]):
            seat, action = record["actor"], record["action"]
            if record["via"] == "plan":
                assert action == self.queued[seat].pop(0)
            else:
                assert seat == self.away
            self.did(seat, action, record["seq"])
            SEEN[record["via"]] += 1

    @rule(seat=st.sampled_from([1, 2]), passes=st.integers(0, 2))
    def plan(self, seat, passes):
        view = self.party.view(seat)
        if not view["outcome"]:
            hint = [self.party.read(seat, "hint")["action"]] if seat in view["awaiting"] else []
            self.queued[seat] = [*hint, *[{"type": "pass"}] * passes] or [{"type": "pass"}]
            set_plan(self.party, seat, *self.queued[seat], ends_turns=False)
            self.notice_what_the_server_sent()

    @rule(seat=st.sampled_from([1, 2]), stand_in=st.sampled_from(["bot", "pass"]))
    def go_away_or_come_back(self, seat, stand_in):
        if self.party.view()["outcome"]:
            return
        if self.away:
            ok(self.party.send("DELETE", self.away, "away"))
            self.away = None
        else:
            ok(go_away(self.party, seat, stand_in, days=7))
            self.away = seat
        self.notice_what_the_server_sent()

    @rule(choices=st.lists(st.integers(0, 200), max_size=1))
    def take_back(self, choices):
        self.act(choices)
        for seat in (1, 2):
            is_offered = self.party.view(seat)["can_take_back"]
            answer = self.party.post(seat, "take-back")
            assert answer.is_success == is_offered
            if is_offered:
                assert self.actions[-1][0] == seat
                self.actions = self.actions_at[answer.json()["seq"]] = self.actions[:-1]
                self.notice_what_the_server_sent()
                SEEN["take_back"] += 1

    @rule(data=st.data())
    def rewind_or_restore(self, data):
        if targets := [seq for seq, line in self.actions_at.items() if line != self.actions]:
            to = data.draw(st.sampled_from(targets))
            if self.away:
                self.go_away_or_come_back(self.away, None)
            rewind(self.party, to)
            self.actions = self.actions_at[self.party.head] = self.actions_at[to]
            self.notice_what_the_server_sent()

    @rule(lose_caches=st.booleans())
    def restart(self, lose_caches):
        if lose_caches:
            self.server.run_sql(LOSE_CACHES)
        self.server.restart()

    @rule(data=st.data())
    def look_back(self, data):
        at = data.draw(st.sampled_from(list(self.actions_at)))
        assert self.party.view(2, at=at)["game"] == plain(
            views.game_view(GAME, naive(self.actions_at[at]).campaign, 2)
        )

    @invariant()
    def agrees_with_a_naive_replay(self):
        table = naive(self.actions)
        for who in (1, "spectator"):
            assert self.party.view(who)["game"] == plain(views.game_view(GAME, table.campaign, who))
            assert self.party.read(who, "legal-actions") == plain(
                legal_actions(GAME, table.campaign, who)
            )
            posted = [plain(e) for each in table.records for e in each.seen_by(who).events]
            assert [
                (entry["to"], entry["amount"])
                for entry in self.party.read(who, "ledger/entries")["entries"]
            ] == [(event["to"], event["amount"]) for event in posted if event["type"] == "posted"]


def naive(actions):
    table = Sandbox(GAME, seats=2, seed=1, settings=SETTINGS)
    for seat, action in actions:
        table.act(seat, msgspec.convert(action, union(GAME.rules.actions)))
    return table


@pytest.fixture
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr("infra.history.snapshots.EVERY", 7)


@pytest.mark.slow
@pytest.mark.usefixtures("frequent_snapshots")
def test_any_mix_agrees_with_a_naive_replay():
    run_state_machine_as_test(Timeline, settings=settings(max_examples=6, stateful_step_count=30))
    assert SEEN.keys() == {"plan", "stand_in", "take_back"}
