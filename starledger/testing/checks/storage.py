"""What every game promises about what is stored: its records, its state and its postings."""

from typing import Any, get_args

import msgspec

from domain.campaign.context import Request
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.events import CampaignEvent
from domain.campaign.log.codec import union
from domain.campaign.ruleset.postings import Posted, Stocks, imbalance, net_change
from infra.history import snapshots
from projections import views
from projections.explanations.options import legal_actions
from projections.log.applied import AppliedRecord
from projections.simulation.sandbox import Sandbox
from starledger.testing.checks.base import Checks
from starledger.testing.corpus import positions, step, viewers


def _assert_survives(value: object, kind: Any) -> None:
    written = msgspec.json.encode(value)
    assert msgspec.json.encode(msgspec.json.decode(written, type=kind)) == written


def _list_of(*kinds: type) -> Any:
    return list[union(kinds)]  # type: ignore[misc]


class StorageChecks(Checks):
    def test_an_action_is_decided_alike_when_an_audit_asks_again(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for sandbox in sandboxes:
            for applied in sandbox.records[1 :: max(1, len(sandbox.records) // 60)]:
                request = Request(applied.record.actor, applied.record.action)
                again = step(sandbox, applied.before, request).record.events
                assert again == applied.record.events, (
                    "The rules use something besides their arguments, or change a state in place."
                )

    def test_a_snapshot_and_its_tail_equal_a_full_replay(self, sandboxes: list[Sandbox]) -> None:
        game, encode = self.kit.game, msgspec.msgpack.encode
        for sandbox in sandboxes:
            log = sandbox.records
            for start in range(0, len(log), max(1, len(log) // 8)):
                state = log[start].after.position.game
                # A snapshot that cannot be read is passed over in silence, and this says why.
                msgspec.msgpack.decode(encode(state), type=game.rules.state)
                restored = snapshots.restore(game, snapshots.take(log[start]))
                assert restored
                campaign, head = restored.head
                assert head == log[start].stored.hash
                for original in log[start + 1 : start + 60]:
                    again = AppliedRecord(game, campaign, original.stored, sandbox.state_at)
                    campaign = again.after
                    is_same = encode(campaign) == encode(original.after)
                    assert is_same, f"`evolve` gave {campaign.position.game}, and at first another."
                    assert again.json_for(1) == original.json_for(1)

    def test_postings_explain_every_stock_and_none_goes_negative(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for sandbox in sandboxes:
            held: Stocks = {}
            for applied in sandbox.records:
                stocks = sandbox.game.rules.stocks(applied.after.position.game)
                assert imbalance(held, applied.record.events, stocks) is None
                held = stocks
                for event in applied.record.events:
                    if isinstance(event, Posted):
                        assert event.amount > 0
                        assert event.source != event.target

    def test_each_balance_in_a_viewers_ledger_is_the_sum_of_the_postings_it_saw(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for sandbox in sandboxes:
            for viewer in viewers(sandbox.campaign):
                seen = net_change(
                    e for each in sandbox.records for e in each.seen_by(viewer).events
                )
                for line in views.ledger(sandbox.game, sandbox.campaign, viewer).rows:
                    for resource, amount in line.stocks.items():
                        assert seen.get((line.account or "", resource), 0) == amount, (
                            f"Viewer {viewer} has {line}, and was not told its postings. If that "
                            "is a secret, `view` leaks it. If not, `notice` withholds them."
                        )

    def test_views_forms_and_notices_survive_encoding(self, sandboxes: list[Sandbox]) -> None:
        game = self.kit.game
        told = _list_of(*get_args(CampaignEvent), DiceRolled, *game.rules.events, *game.notices)
        for sandbox in sandboxes:
            for campaign in positions(sandbox, 15):
                for viewer in viewers(campaign):
                    _assert_survives(views.game_view(game, campaign, viewer), game.view_type)
                    legal = legal_actions(game, campaign, viewer)
                    _assert_survives(legal.actions, _list_of(*game.rules.actions))
                    if legal.forms:
                        _assert_survives(legal.forms, _list_of(*game.forms))
            for applied in sandbox.records[(sandbox.campaign.started_at or 1) - 1 :]:
                _assert_survives(applied.seen_by(1).events, told)
                assert msgspec.json.encode(applied.record) == applied.stored.body

    def test_every_earlier_version_of_the_rules_is_kept(self) -> None:
        kept = sorted(each.version for each in self.kit.game.superseded)
        assert kept == list(range(1, self.kit.game.rules.version)), "List them in `superseded`."
