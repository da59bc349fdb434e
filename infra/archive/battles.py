"""Checking an export's linked battles against what their parent's records say of them."""

from msgspec.structs import replace

from domain.campaign.battles import linking
from domain.campaign.battles.types import BattleOpened, BattleReturned
from infra.archive.replay import Replay
from projections.audit.format import require_sound
from projections.audit.rejudge import rules_that_made


def check_battle(
    parent: Replay, battle: Replay, opened: BattleOpened, returned: BattleReturned | None
) -> None:
    """The checks that need both games' rules, and so a complete export."""
    assert battle.last
    game, final = battle.history.game, battle.last.after
    if made_by := rules_that_made(game, battle.last.record):
        rules = made_by.game
        require_sound(rules.battle_resolver, f"{rules.name} takes no linked battles")
        fates = (
            rules.battle_resolver.fates(final.position.game)
            if rules.battle_resolver and final.position.outcome
            else None
        )
        require_sound(
            not returned or returned.fates == fates, "its losses are not those that came back"
        )
    battle.flush()
    first, *seated = battle.history.records(0, min(final.seq, len(opened.sides) + 2))
    if not (made_by := rules_that_made(game, first.record)):
        return
    rules = made_by.game
    at_opening = parent.state_at(opened.number)
    terms = linking.battle_terms(at_opening, opened, rules)
    stored = first.after.terms
    require_sound(
        first.after.position.game == rules.lobby(terms.settings, terms.refereed)
        and replace(stored, settings=None) == replace(terms, settings=None),
        "its terms are not those of the battle that the parent opened",
    )
    require_sound(
        [each.record.action for each in seated]
        == [each.action for each in linking.seating_requests(at_opening, opened)],
        "its seats are not the sides of the battle that the parent opened",
    )
