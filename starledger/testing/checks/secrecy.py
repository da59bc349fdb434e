"""Two positions that differ only in a secret look the same to those who may not know it."""

import dataclasses
from copy import copy
from random import Random
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import faces_from, roll_input, seeded_chain
from domain.campaign.errors import Refusal
from domain.campaign.state import AnyCampaign
from domain.campaign.take_backs import can_take_back
from domain.campaign.types import REFEREE, Actor, Viewer
from infra.dice import vrf
from infra.dice.proofs import proofs_of
from projections import views
from projections.bots.choosing import advice, hint
from projections.explanations.judging import Verdict, judge
from projections.explanations.options import check, faults_of, legal_actions
from projections.explanations.standings import standings
from projections.game import AnyGame
from projections.ledger.entries import entries_of
from projections.log.applied import AppliedRecord
from projections.narrative.phrases import Names
from projections.narrative.story import passage
from projections.simulation.sandbox import Sandbox
from projections.stats import trends
from starledger.testing.checks.base import Checks
from starledger.testing.corpus import all_games, legal, step, viewers
from starledger.testing.kit import Kit, Twin

_STEPS_FOLLOWED: Final = 12
_VIEWS_KEPT: Final = 2000


def _remembering(game: AnyGame) -> AnyGame:
    """Each probe asks again for the same few states' views."""
    known: dict[tuple[int, Viewer], tuple[Struct, Struct]] = {}

    def view(state: Struct, viewer: Viewer) -> Struct:
        if (id(state), viewer) not in known:
            if len(known) > _VIEWS_KEPT:
                known.clear()
            known[id(state), viewer] = state, game.view(state, viewer)
        return known[id(state), viewer][1]

    return dataclasses.replace(game, view=view)


def _attempt(sandbox: Sandbox, campaign: AnyCampaign, actor: Actor, action: Struct) -> Any:
    """The record that follows, or the refusal."""
    try:
        return step(sandbox, campaign, Request(actor, action))
    except Refusal as refusal:
        return refusal.reason, refusal.detail


def _in_view(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> dict[str, object]:
    seat = viewer if isinstance(viewer, int) else 0
    return {
        "view": msgspec.json.encode(views.view(game, campaign, viewer)).decode(),
        "settings": campaign.settings(game.rules),
        "news": (campaign.acted_at.get(seat), campaign.unread.get(seat)),
    }


def _all_known(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> dict[str, object]:
    """A game makes these from the view alone, so one position shows that none looks past it."""
    known, seen = _in_view(game, campaign, viewer), views.game_view(game, campaign, viewer)
    game = dataclasses.replace(game, view=lambda state, viewer: seen)
    is_awaited = viewer in game.awaiting(seen)
    return known | {
        "legal actions": legal_actions(game, campaign, viewer),
        "ledger": views.ledger(game, campaign, viewer),
        "trends": trends.point(game, campaign, viewer),
        "standings": standings(game, campaign, viewer),
        "hint": advice(game, campaign, viewer) if isinstance(viewer, int) and is_awaited else None,
    }


def _told(applied: AppliedRecord, viewer: Viewer) -> dict[str, object]:
    seen = applied.seen_by(viewer)
    return {
        "notices": seen.events,
        "action": (seen.actor, seen.action),
        "sees the whole record": applied.is_whole_to(viewer),
        "story": passage(applied, viewer).sentences,
        "entries": list(entries_of(applied.game, seen)),
        "can take back": can_take_back(applied.after, viewer),
    }


def _try_both(
    sandbox: Sandbox, twin: Twin, worlds: list[AnyCampaign], actor: Actor, action: Struct
) -> list[AnyCampaign]:
    """Both worlds after the action, or none if it is refused or reveals the secret."""
    results = [_attempt(sandbox, world, actor, action) for world in worlds]
    if not all(isinstance(result, AppliedRecord) for result in results):
        if actor in twin.outsiders:
            assert results[0] == results[1], f"Whether {action} is refused gives the secret away."
        return []
    if any(twin.reveals(event) for result in results for event in result.record.events):
        return []
    for viewer in twin.outsiders:
        assert _told(results[0], viewer) == _told(results[1], viewer), (
            f"{action} tells viewer {viewer} the secret. If a rule says so, add it to `reveals`."
        )
    return [result.after for result in results]


def _reasons(verdict: Verdict) -> list[object]:
    return [each and faults_of(each) for each in verdict]


def _probe(
    kit: Kit,
    sandbox: Sandbox,
    twin: Twin,
    worlds: list[AnyCampaign],
    played: list[Struct],
    rng: Random,
) -> None:
    for seat in (viewer for viewer in twin.outsiders if isinstance(viewer, int)):
        offered = legal(kit, worlds[0], seat, rng)
        probes = rng.sample(offered, min(10, len(offered))) + rng.choices(played, k=10)
        for action in {msgspec.json.encode(each): each for each in probes}.values():
            _try_both(sandbox, twin, worlds, seat, action)
            first, second = (check(kit.game, world, seat, action) for world in worlds)
            assert first == second, f"A check of {action} tells seat {seat} the secret."
        # Its view is the same in both, and so are its offers. Only the rules see the state.
        seen, who = views.game_view(kit.game, worlds[0], seat), Names.at(worlds[0])
        for offer in kit.game.offers(seen, who):
            one, other = (_reasons(judge(kit.game, world, seat, offer.action)) for world in worlds)
            assert one == other, f"Whether {offer.id} is offered tells seat {seat} the secret."


def _examine(kit: Kit, sandbox: Sandbox, rng: Random) -> int:
    """Returns how many secrets it has varied."""
    varied, game = 0, _remembering(kit.game)
    kit, sandbox = dataclasses.replace(kit, game=game), copy(sandbox)
    sandbox.game = game
    log = [each for each in sandbox.records if each.after.phase == "playing"]
    played = [each.record.action for each in sandbox.records[log[0].seq :]]
    for applied in log[:: max(1, len(log) // 25)]:
        campaign = applied.after
        twin = kit.vary_secret and kit.vary_secret(campaign.position.game, rng)
        if not twin:
            continue
        varied += 1
        worlds = [campaign, replace(campaign, position=replace(campaign.position, game=twin.state))]
        one, other = (views.game_view(game, world, REFEREE) for world in worlds)
        assert one != other, "The referee's view of the twin is the same, so no secret was varied."
        for viewer in twin.outsiders:
            first, second = (_all_known(game, world, viewer) for world in worlds)
            assert first == second, f"Viewer {viewer} can see the secret."
        _probe(kit, sandbox, twin, worlds, played, rng)
        for later in sandbox.records[applied.seq :][:_STEPS_FOLLOWED]:
            worlds = _try_both(sandbox, twin, worlds, later.record.actor, later.record.action)
            if not worlds:
                break
            for viewer in twin.outsiders:
                first, second = (_in_view(game, world, viewer) for world in worlds)
                assert first == second, f"After {later.record.action}, {viewer} sees the secret."
    return varied


def _assert_nothing_hidden(sandbox: Sandbox) -> None:
    for applied in sandbox.records:
        for viewer in viewers(applied.after):
            assert applied.is_whole_to(viewer), "Something is hidden, so give a `vary_secret`."


class SecrecyChecks(Checks):
    least_secrets = 1

    def test_a_secret_changes_nothing_that_an_outsider_gets(self) -> None:
        rng, sandboxes = Random(3), all_games(self.kit)
        if self.kit.vary_secret:
            varied = sum(_examine(self.kit, sandbox, rng) for sandbox in sandboxes)
            assert varied >= self.least_secrets, "`vary_secret` found too few secrets to vary."
        else:
            for sandbox in sandboxes:
                _assert_nothing_hidden(sandbox)

    def test_a_viewers_proofs_follow_from_the_rolls_it_saw_and_cover_no_other(self) -> None:
        """A proof is fixed by the key and its input, so one that fits a seen roll says no more."""
        (seats, settings), game, proved = self.kit.setups[0], self.kit.game, 0
        sandbox = Sandbox(game, seats=seats, seed=1, settings=settings, vrf=vrf)
        while sandbox.awaiting and len(sandbox.records) < 80:
            sandbox.act(sandbox.awaiting[0], hint(game, sandbox.campaign, sandbox.awaiting[0]))
        key, entropy = (
            bytes.fromhex(sandbox.campaign.terms.dice_key or ""),
            sandbox.campaign.entropy,
        )
        for applied in sandbox.records:
            for viewer in viewers(sandbox.campaign):
                rolls = [
                    each for each in applied.seen_by(viewer).events if type(each) is DiceRolled
                ]
                proofs = proofs_of(applied, viewer, seeded_chain(1))
                for roll, proof in zip(rolls, proofs, strict=True):
                    text = roll_input(entropy, 0, roll.subject, roll.purpose, roll.turn, roll.count)
                    output = vrf.verify(key, text, bytes.fromhex(proof or ""))
                    assert output
                    assert faces_from(output, text, roll.die, len(roll.faces)) == roll.faces
                    proved += 1
        self.require_cases(proved, "roll")
