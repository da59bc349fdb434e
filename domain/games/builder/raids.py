"""The house's limits on raiding another nation."""

from collections.abc import Iterable

from domain.campaign.errors import require
from domain.campaign.text import counted
from domain.games.builder.errors import RuleError
from domain.games.builder.settings import Settings
from domain.games.builder.state import Exodus, Nation, Ship


def first_turn(settings: Settings, nation: Nation) -> int:
    """The first in which it can raid a nation."""
    rested = nation.raided_in and settings.raid_rest and nation.raided_in + settings.raid_rest
    return max(settings.truce_turns, rested) + 1


def require_ready(state: Exodus, nation: Nation) -> None:
    settings, ready = state.settings, first_turn(state.settings, nation)
    cause = f"After raiding a nation you wait {counted(settings.raid_rest, 'turn')}"
    if state.turn <= settings.truce_turns:
        cause = f"There is a truce between nations to the end of turn {settings.truce_turns}"
    require(
        max(1, state.turn) >= ready,
        RuleError.RAID_TOO_SOON,
        f"{cause}. Wait for turn {ready}, or raid an NPC fleet.",
    )


def is_guarded(settings: Settings, fleet: Iterable[Ship]) -> bool:
    """Whether a nation with this fleet sees every other nation's raid coming."""
    armed = sum(ship.hull.bp for ship in fleet if not ship.hull.civilian)
    return settings.guard_bp is not None and armed >= settings.guard_bp
