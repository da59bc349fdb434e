"""Battles fought on a real table, whose sides agree on what happened."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import UNSET

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Faults, Refusal, about, player, require
from domain.campaign.text import listed
from domain.campaign.types import REFEREE, REFEREES_SEAT, Mover, Seat
from domain.games.jump import events as ev
from domain.games.jump.actions import ConfirmBattle, LeaveToDice, ReportBattle, SideResult
from domain.games.jump.battles import Field, Side, can_leave, conclude, enemies, field_of, fight
from domain.games.jump.errors import RuleError
from domain.games.jump.evolve import then
from domain.games.jump.linked import can_be_linked
from domain.games.jump.names import ship_name
from domain.games.jump.state import Appeal, Battle, Galaxy, Hull, Report

_WAIT: Final = "The report has been contested, and others are to settle it. Wait for their verdict."


def _battle(state: Galaxy, mover: Mover, name: str) -> Battle:
    for battle in state.battles:
        if battle.id == name and mover in (REFEREE, *battle.audience):
            return battle
    raise Refusal(
        RuleError.NO_BATTLE,
        f"You are in no battle {name!r} that awaits its result. Choose one that your view lists.",
        at="battle",
    )


def _side(side: Side) -> str:
    return player(side) if side else "the neutrals"


def report(state: Galaxy, mover: Mover, action: ReportBattle) -> Iterator[ev.Event]:
    battle = _battle(state, mover, action.battle)
    require(
        mover == REFEREE or state.settings.battles == "reported",
        RuleError.BAD_REPORT,
        "This battle is fought as a linked campaign, and only the referee can overrule that. "
        "Fight it there.",
        at="battle",
    )
    require(
        mover == REFEREE or not battle.appeal,
        RuleError.APPEALED,
        "The report has been contested, so it is too late for another. Wait for the verdict.",
        at="battle",
    )
    _outcome(state, battle, action.results)
    seat = None if mover == REFEREE else mover
    yield ev.BattleReported(battle.id, seat, battle.reports_made + 1, action.results)
    if mover == REFEREE:
        yield from _enact(state, battle, action.results)


def _outcome(
    state: Galaxy, battle: Battle, results: Sequence[SideResult]
) -> tuple[Field, dict[Seat, list[Hull]]]:
    """Check that the results end the battle, and return who stays and who retreats."""
    field, fled = field_of(state, battle), {}
    with Faults() as faults:
        for n, result in enumerate(results):
            with faults.about("results", n):
                side = result.seat
                _check_result(state, field, result, results[:n])
                field[side] = [hull for hull in field[side] if hull.id not in result.lost]
                if side and result.retreated and field[side]:
                    fled[side], field[side] = field[side], []
    for side, ships in field.items():
        if ships and (facing := enemies(state, side, field)):
            raise Refusal(
                RuleError.BAD_REPORT,
                f"That leaves {_side(side)} facing {_side(facing[0])}. "
                "One of them must be destroyed or retreat.",
                at="results",
            )
    return field, fled


def _check_result(
    state: Galaxy, field: Field, result: SideResult, earlier: Sequence[SideResult]
) -> None:
    side, bad = result.seat, RuleError.BAD_REPORT
    with about("seat"):
        require(side in field, bad, f"The battle does not involve {_side(side)}. Leave them out.")
        require(
            all(each.seat != side for each in earlier),
            bad,
            f"The report has two results for {_side(side)}. Give one for each side.",
        )
    fought = {hull.id for hull in field[side]}
    left = [hull for hull in field[side] if hull.id not in result.lost]
    with Faults() as faults:
        for n, number in enumerate(result.lost):
            with faults.about("lost", n):
                require(
                    number in fought,
                    bad,
                    f"No ship numbered {number} fought for {_side(side)}. List those that did.",
                )
        if result.retreated and left:
            with faults.about("retreated"):
                _check_retreat(state, side, left)


def _check_retreat(state: Galaxy, side: Side, ships: list[Hull]) -> None:
    if side is None:
        raise Refusal(
            RuleError.BAD_REPORT, "Neutrals never leave their system. They must win or be lost."
        )
    cornered = [ship_name(hull) for hull in ships if not can_leave(state, side, hull)]
    require(
        not cornered,
        RuleError.BAD_REPORT,
        f"{listed(cornered)} {'have' if cornered[1:] else 'has'} no way out. For {player(side)} to "
        f"retreat, list {'them' if cornered[1:] else 'it'} as lost.",
    )


def open_to(battle: Battle, mover: Mover) -> list[Report]:
    """The reports that it could confirm. Those who judge an appeal choose between the sides'."""
    return battle.reports if battle.appeal and mover not in battle.parties else battle.reports[:1]


def confirm(state: Galaxy, mover: Mover, action: ConfirmBattle) -> Iterator[ev.Event]:
    battle = _battle(state, mover, action.battle)
    chosen = next((each for each in open_to(battle, mover) if each.number == action.report), None)
    if chosen is None:
        remedy = (
            f"Read report {battle.report.number}" if battle.report else "Make or await a report"
        )
        raise Refusal(
            RuleError.NO_REPORT,
            f"Report {action.report} is not this battle's current one. {remedy} instead.",
            at="report",
        )
    require(
        mover not in chosen.agreed,
        RuleError.NO_REPORT,
        "You have agreed to this report already. Wait for its answer, or make another.",
        at="report",
    )
    number = chosen.number if battle.appeal else UNSET
    yield ev.ReportConfirmed(battle.id, None if mover == REFEREE else mover, number)
    if mover == REFEREE:
        yield from _enact(state, battle, chosen.results)


def withdraw(state: Galaxy, seat: Seat) -> Iterator[ev.Event]:
    """For a seat that resigns. No report of its ships can stand."""
    for battle in state.battles:
        if battle.linked != "begun" and seat in battle.parties:
            yield ev.LeftToDice(battle.id, seat)


def passing(state: Galaxy, seat: Seat, *, is_awaited: bool) -> Iterator[ev.Event]:
    """A pass never agrees to a report, or an absent player could be told that all was lost.

    A seat that is not awaited can still take back a report that nobody answers.
    """
    battles = [each for each in state.battles if seat in each.audience]
    require_not_begun(battles)
    battles = [b for b in battles if b.linked != "begun" and (seat in b.awaiting or not is_awaited)]
    battles = [each for each in battles if not each.appeal or seat in each.awaiting]
    require(battles, RuleError.APPEALED, _WAIT)
    for battle in battles:
        if seat in battle.jury:
            yield ev.LeftToDice(battle.id, seat, abstains=True)
        else:
            yield _to_the_dice(state, battle, seat)


def leave_one_to_dice(state: Galaxy, seat: Seat, action: LeaveToDice) -> Iterator[ev.Event]:
    battle = _battle(state, seat, action.battle)
    with about("battle"):
        require_not_begun([battle])
        require(not battle.appeal or seat in battle.jury, RuleError.APPEALED, _WAIT)
    yield (
        ev.LeftToDice(battle.id, seat) if seat in battle.jury else _to_the_dice(state, battle, seat)
    )


def _to_the_dice(state: Galaxy, battle: Battle, seat: Seat) -> ev.LeftToDice:
    """A side can take back its own report, but not another's along with it."""
    if all(seat == each.agreed[0] for each in battle.reports):
        return ev.LeftToDice(battle.id, seat)
    return ev.LeftToDice(
        battle.id, seat, Appeal("referee") if state.refereed else _jury(state, battle)
    )


def _jury(state: Galaxy, battle: Battle) -> Appeal:
    jury = tuple(
        each.seat for each in state.survivors if each.race and each.seat not in battle.parties
    )
    if not jury:
        return Appeal("dice")
    side = battle.forces[-1]
    return Appeal("jury", jury, f"appeal-{side.seat}-{side.ships[0].id}")


def referee_passes(state: Galaxy) -> Iterator[ev.Event]:
    waiting = [battle for battle in state.battles if awaits_referee(state, battle)]
    require(waiting, RuleError.NO_BATTLE, "No battle is waiting for your ruling.")
    for battle in waiting:
        yield ev.LeftToDice(battle.id, REFEREES_SEAT, _jury(state, battle))


def require_not_begun(battles: Sequence[Battle]) -> None:
    require(
        any(battle.linked != "begun" for battle in battles),
        RuleError.BATTLE_BEGUN,
        "Your battle has begun, so fight it out in its own campaign, or resign there.",
    )


def awaited(state: Galaxy, battle: Battle) -> tuple[Seat, ...]:
    """A linked battle awaits its sides in its own campaign."""
    return () if battle.linked else _undecided(state, battle)


def _undecided(state: Galaxy, battle: Battle) -> tuple[Seat, ...]:
    field = field_of(state, battle)
    deserted = battle.linked and battle.stand_in and state.empires[battle.stand_in].out
    if deserted or not any(enemies(state, side, field) for side in field):
        return ()
    return tuple(seat for seat in battle.awaiting if not state.empires[seat].out)


def awaits_referee(state: Galaxy, battle: Battle) -> bool:
    if battle.appeal:
        return battle.appeal.to == "referee"
    runs_neutrals = state.settings.neutrals_run_by == "referee" and battle.forces[0].seat is None
    return runs_neutrals and battle.report is not None


def _upheld(battle: Battle) -> Report | None:
    """The report with more votes than any other, and than the dice."""
    votes = Counter(vote for vote in battle.votes.values() if vote is not None)
    leaders = [vote for vote, count in votes.items() if count == max(votes.values())]
    return next((each for each in battle.reports if [each.number] == leaders), None)


def settle_battles(state: Galaxy, dice: Dice) -> Iterator[ev.Event]:
    """End every battle that waits for nobody."""
    for battle in state.battles:
        elsewhere = state.settings.battles == "reported" or can_be_linked(state, battle)
        report = battle.report
        # A side that contested a report can still come round to it.
        is_agreed = battle.appeal and report and {*battle.parties} <= {*report.agreed}
        if not (is_agreed and battle.forces[0].seat):
            if (elsewhere and _undecided(state, battle)) or awaits_referee(state, battle):
                continue
            report = _upheld(battle) if battle.appeal else report
        settling = _enact(state, battle, report.results) if report else fight(state, battle, dice)
        state = yield from then(state, settling)


def _enact(state: Galaxy, battle: Battle, results: Sequence[SideResult]) -> Iterator[ev.Event]:
    for result in results:
        if lost := tuple(sorted(set(result.lost))):
            yield ev.ShipsDestroyed(battle.id, battle.system, result.seat, lost)
    yield from conclude(state, battle, *_outcome(state, battle, results))
