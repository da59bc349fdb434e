"""The conformance suite fails a game for the mistakes that an author is likely to make."""

import random
from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from contraband import model, rules, view, words
from contraband.game import GAME
from examples.plugin.tests import test_contraband as example
from starledger import sdk
from starledger.testing import Conformance
from starledger.testing.corpus import games_of


def by_its_own_chance(state, mover, action, dice):
    for event in rules.decide(state, mover, action, dice):
        is_cargo = isinstance(event, model.Loaded)
        yield changed(event, crates=tuple(random.choices(range(1, 7), k=4))) if is_cargo else event


def in_place(state, event):
    if isinstance(event, model.Loaded):
        state.holds[event.seat] = event
    return (
        rules.evolve(state, event) if state.holds else changed(rules.evolve(state, event), holds={})
    )


def refusing_by_a_secret(state, mover, action, dice):
    if isinstance(action, model.Claim) and mover != state.turn.seat:
        found = rules.matching(state.holds.values(), action.grade)
        sdk.require(found > 2, rules.RuleError.CLAIM_TOO_HIGH, "That is too bold.")
    return rules.decide(state, mover, action, dice)


def refusing_late(state, mover, action, dice):
    if mover != state.turn.seat and not isinstance(action, sdk.Resign):
        (face,) = dice.roll(6, "luck", seat=mover, seen_by=())
        sdk.require(face > 3, rules.RuleError.NO_CLAIM, "Bad luck.")
    return rules.decide(state, mover, action, dice)


def printing_money(state, event):
    after = rules.evolve(state, event)
    is_claim = isinstance(event, model.Claimed)
    return changed(after, credits=after.credits | {"seat:1": 50}) if is_claim else after


def without_the_claim(state, viewer):
    """As if claims were secret, though `notice` still gives them to all."""
    seen = view.view(state, viewer)
    return changed(seen, claim=None) if viewer == "spectator" else seen


def blind_to_inspections(state, viewer):
    return view.view(model.Port(state.settings) if viewer == "spectator" else state, viewer)


def sealing_and_rolling(state, mover, action, dice):
    yield from sdk.seal(mover, rules.decide(state, mover, action, dice))
    dice.roll(6, "luck", seat=mover, seen_by=sdk.EVERYONE)


SECRECY = "a_secret_changes_nothing_that_an_outsider_gets"
MISTAKES = {
    "a view shows a secret": (
        SECRECY,
        {"view": lambda state, who: changed(view.view(state, "referee"), viewer=who)},
    ),
    "a refusal goes by a secret": (SECRECY, {"decide": refusing_by_a_secret}),
    "a notice shows a secret": (
        "no_notice_gives_away_a_hidden_roll",
        {"notice": lambda state, event, viewer: [event]},
    ),
    "a secret order is shown": (
        "no_notice_gives_away_a_secret_choice",
        {"view": without_the_claim},
    ),
    "a move with no fields shows": (
        "no_notice_gives_away_a_secret_choice",
        {
            "view": blind_to_inspections,
            "notice": lambda state, event, viewer: [event] * isinstance(event, model.Inspected),
            "shows_action": lambda *given: False,
        },
    ),
    "a cost is wrong": (
        "an_option_is_accepted_at_its_cost_or_else_refused_with_its_why_not",
        {"describe": lambda *given: replace(words.describe(*given), cost={"credits": 99})},
    ),
    "a joint roll is asked for": (
        "nobody_is_asked_to_roll_for_what_follows_from_sealed_orders",
        {
            "decide": sealing_and_rolling,
            "events": (*GAME.rules.events, sdk.Committed),
            "evolve": lambda state, event: rules.evolve(state, event) or state,
        },
    ),
    "it uses random": (
        "an_action_is_decided_alike_when_an_audit_asks_again",
        {"decide": by_its_own_chance},
    ),
    "it changes a state in place": (
        "a_snapshot_and_its_tail_equal_a_full_replay",
        {"evolve": in_place},
    ),
    "it refuses after a roll": (
        "a_refusal_changes_nothing_and_comes_before_any_roll",
        {"decide": refusing_late},
    ),
    "a stock has no posting": (
        "postings_explain_every_stock_and_none_goes_negative",
        {"evolve": printing_money},
    ),
    "a roll is not told": (
        "every_record_is_told_with_each_roll_explained_once",
        {"tell": lambda event, scene: None},
    ),
    "a move is not offered": (
        "whatever_is_legal_or_hinted_is_among_the_options",
        {"offers": lambda seen, who: list(words.offers(seen, who))[:1]},
    ),
    "an ending never comes": (
        "the_suite_meets_every_action_event_and_ending",
        {"endings": ("richest", "draw")},
    ),
}


def run(test, changes, **kit):
    of_rules = {name: each for name, each in changes.items() if hasattr(GAME.rules, name)}
    rest = {name: each for name, each in changes.items() if name not in of_rules}
    game = replace(GAME, rules=replace(GAME.rules, **of_rules), **rest)
    suite = Conformance()
    suite.kit = replace(
        example.TestContraband.kit, game=game, games=1, setups=[(3, {"rounds": 3})], **kit
    )
    method = getattr(suite, f"test_{test}")
    method(*[games_of(suite.kit, 0)] * (method.__code__.co_argcount - 1))


@pytest.mark.parametrize("mistake", MISTAKES)
def test_it_is_caught(mistake):
    test, changes = MISTAKES[mistake]
    run(test, {})
    with pytest.raises(AssertionError):
        run(test, changes)


def test_a_game_with_secrets_cannot_say_that_it_has_none():
    with pytest.raises(AssertionError, match="give a `vary_secret`"):
        run(SECRECY, {}, vary_secret=None)
