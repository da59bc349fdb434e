"""Checking an export's linked battles against what their parent's records say of them."""

from msgspec.structs import replace

from domain.campaign import linking
from domain.campaign.battles import BattleOpened, BattleReturned
from infra.archive.scratch import Replay
from projections.audit.lines import demand
from projections.audit.rejudge import can_rejudge


def check_terms(
    parent: Replay, battle: Replay, opened: BattleOpened, returned: BattleReturned | None
) -> None:
    """The checks that need both games' rules, and so a complete export."""
    assert battle.last
    rules, final = battle.history.game.rules, battle.last.after
    if can_rejudge(rules, battle.last.record):
        demand(rules.arena, f"{rules.name} takes no linked battles")
        fates = (
            rules.arena.fates(final.position.game)
            if rules.arena and final.position.outcome
            else None
        )
        demand(not returned or returned.fates == fates, "its losses are not those that came back")
    battle.flush()
    first, *mustered = battle.history.moments(0, min(final.seq, len(opened.sides) + 2))
    if not can_rejudge(rules, first.record):
        return
    at_opening = parent.recall(opened.number)
    charter = linking.charter_of(at_opening, opened, rules)
    stored = first.after.charter
    demand(
        first.after.position.game == rules.lobby(charter.settings, charter.refereed)
        and replace(stored, settings=None) == replace(charter, settings=None),
        "its terms are not those of the battle that the parent opened",
    )
    demand(
        [each.record.action for each in mustered]
        == [each.action for each in linking.muster(at_opening, opened)],
        "its seats are not the sides of the battle that the parent opened",
    )
