"""The endgame, in which nations claim their colonies."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, player, require
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.builder import events as ev
from domain.games.builder.errors import RuleError
from domain.games.builder.powers import BeginEndgame, RankClaims
from domain.games.builder.settings import Settings
from domain.games.builder.state import Colony, Exodus, Nation, Site


def open_score(settings: Settings, nation: Nation) -> int:
    """The part of its score that everyone knows."""
    levels = sum(nation.technology.values()) + len(nation.learned)
    return nation.fleet_bp + settings.research_points * levels


def score(settings: Settings, nation: Nation) -> int:
    return open_score(settings, nation) + settings.site_points * bool(nation.sites)


def begin(state: Exodus, power: BeginEndgame) -> Iterator[ev.Event]:
    require(
        state.endgame != "awaits_ranking",
        RuleError.BAD_RULING,
        "The last turn is over. Rank the claims, or pass to rank them by score.",
    )
    yield ev.EndgameBegun(max(1, state.turn) + power.turns)


def rank(state: Exodus, power: RankClaims, dice: Dice) -> Iterator[ev.Event]:
    require(
        state.endgame == "awaits_ranking",
        RuleError.BAD_RULING,
        "Claims are ranked after the last turn. Begin the endgame first, and wait for its end.",
    )
    able = [nation.seat for nation in state.survivors if nation.count("colony")]
    with Faults() as faults:
        for n, seat in enumerate(power.order):
            with faults.about("order", n):
                name, bad = player(seat), RuleError.BAD_RULING
                require(seat in able, bad, f"{name} has no Colony ship. Leave that nation out.")
                require(
                    seat not in power.order[:n], bad, f"{name} is listed twice. Keep one place."
                )
    yield ev.ClaimsRanked(power.order, power.reason)
    yield from claim_colonies(state, power.order, dice)


def claim_colonies(state: Exodus, ranked: Sequence[Seat], dice: Dice) -> Iterator[ev.Event]:
    """Each claimant takes the best site that is left, of the common ones and its own finds."""
    rest = [each for each in state.survivors if each.count("colony") and each.seat not in ranked]
    claimants = [*(state.nations[seat] for seat in ranked), *_by_score(state.settings, rest, dice)]
    best, step = state.settings.best_site, state.settings.site_step
    common = [
        *state.sites,
        *(Site(f"Landfall {n + 1}", max(1, best - step * n)) for n in range(len(claimants))),
    ]
    for nation in claimants:
        site = max([*nation.sites, *common], key=lambda each: each.value)
        if site not in nation.sites:
            common.remove(site)
        points, bp = score(state.settings, nation), nation.fleet_bp
        yield ev.ColonyClaimed(Colony(nation.seat, site, bp, UNSET if points == bp else points))
    yield GameEnded("round_limit", tuple(nation.seat for nation in claimants[:1]))


def _by_score(settings: Settings, nations: list[Nation], dice: Dice) -> list[Nation]:
    """The highest first, with the inactive last. Equals draw lots."""
    left, order = list(nations), []
    while left:
        most = max((nation.active, score(settings, nation)) for nation in left)
        tied, lot = [each for each in left if (each.active, score(settings, each)) == most], 1
        if len(tied) > 1:
            (lot,) = dice.roll(len(tied), "claims", subject="table", seen_by=EVERYONE, joint=True)
        order.append(tied[lot - 1])
        left.remove(tied[lot - 1])
    return order
