"""Real positions at about ten times the usual size. No cost may grow faster than the position."""

from statistics import mean

import msgspec
from msgspec.structs import replace

from api.http.routes.maps import map_svg
from bench.games import LIGHTYEAR
from bench.measure import say, timed
from domain.campaign.context import Request
from domain.games.builder.actions import Found, Harvest, Orders, Raid
from domain.games.builder.parts import Design
from infra.history.snapshots import PendingEntries
from projections import views
from projections.bots.choosing import hint
from projections.explanations.options import legal_actions, options
from projections.explanations.standings import standings
from projections.log.append import Head
from projections.narrative.story import passage
from projections.registry import GAMES
from projections.simulation.sandbox import Sandbox
from projections.svg.framing import Framing

PEACEFUL = {"industrial_victory": False, "technological_victory": False, "military_victory": False}
LONG = {"round_limit": 300}
TRUCE = LONG | {"truce_turns": 300}
# A game, and then for the usual and the large: seats, settings, and the round that is measured.
CASES = {
    "41 by 41 map": (
        "lightyear",
        (4, PEACEFUL, 40),
        (6, PEACEFUL | {"rows": 41, "columns": 41}, 200),
    ),
    "jump at turn 30": ("jump", (2, TRUCE, 12), (12, TRUCE, 30)),
    "jump at turn 120": ("jump", (2, TRUCE, 12), (12, TRUCE, 120)),
    "builder at turn 60": ("builder", (2, LONG, 10), (12, LONG, 60)),
    "99-ship fleets": (
        "builder",
        *(
            (2, LONG | {"starting_bp": bp, "truce_turns": 0, "guard_bp": None, "raid_rest": 0}, 3)
            for bp in (10, 99)
        ),
    ),
}
ROUNDS = 2
READS = {
    "view": lambda *at: msgspec.json.encode(views.view(*at)),
    "options": lambda *at: list(options(*at)),
    "legal_actions": legal_actions,
    "map": lambda *at: map_svg(*at, Framing()),
    "ledger": views.ledger,
    "standings": standings,
}


def _best_ms(work, *arguments):
    return min(timed(work, *arguments) for _ in range(3))


def _write(sandbox, applied):
    """Deciding, applying and encoding it for every seat, with what is cached beside it."""
    request = Request(applied.record.actor, applied.record.action)
    again = sandbox.following(Head(applied.before, applied.stored.hash), request)
    again.encode_for(again.after.position.entered)
    return PendingEntries(0).with_record(again)[0].usage.total


def _move(sandbox, settings, last_round):
    """The bot's, but that a rich nation founds many small ships, and raids with them at the end."""
    seat, ships = sandbox.awaiting[0], settings.get("starting_bp")
    action = hint(sandbox.game, sandbox.campaign, seat)
    if ships and isinstance(action, Found):
        return replace(action, ships=(Design("corvette", ("laser",)),) * ships)
    if ships and seat == 1 and isinstance(action, Orders):
        is_last = sandbox.campaign.position.turn.round == last_round
        return Orders((Raid(2) if is_last else Harvest("fuel"),))
    return action


def _measure(game, seats, settings, last_round):
    sandbox = Sandbox(game, seats=seats, seed=1, settings=settings)
    while sandbox.campaign.position.turn.round <= last_round:
        assert sandbox.awaiting, f"it ended in round {sandbox.campaign.position.turn.round}"
        sandbox.act(sandbox.awaiting[0], _move(sandbox, settings, last_round))
    records = sandbox.records[sandbox.campaign.started_at :]
    latest = [each for each in records if each.before.position.turn.round > last_round - ROUNDS]
    sampled = latest[:: max(1, len(latest) // 12)]
    moments = [(game, each.before, each.record.actor) for each in sampled]
    stored = [_write(sandbox, each) for each in latest]
    state = mean(len(msgspec.msgpack.encode(r.after.position.game)) for r in sampled)
    board = sandbox.campaign.position.game.settings
    return {
        # An empty cell takes no room in the state, but a map must still draw it.
        "position": board.rows * board.columns if game is LIGHTYEAR else state,
        **{
            f"{name}_ms": mean(_best_ms(read, *at) for at in moments)
            for name, read in READS.items()
        },
        "story_ms": mean(_best_ms(passage, each, each.record.actor) for each in latest),
        "write_ms": mean(_best_ms(_write, sandbox, each) for each in latest),
        "record_bytes": mean(len(each.stored.body) for each in latest),
        "stored_bytes": mean(stored),
        "most_stored_bytes": max(stored),
    }


def sizes():
    found = {}
    for name, (ruleset, *cases) in CASES.items():
        usual, large = (_measure(GAMES[ruleset], *each) for each in cases)
        growth = {what: large[what] / usual[what] for what in usual}
        position = growth.pop("position")
        found[name] = {"usual": usual, "large": large, "worst": max(growth.values()) / position}
        say(
            f"{name}: the position {position:.1f} times; "
            + ", ".join(f"{k} {v:.1f}" for k, v in growth.items())
        )
    return {"sizes": max(each["worst"] for each in found.values()), "by_size": found}
