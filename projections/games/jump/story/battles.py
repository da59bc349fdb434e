"""Battles: who fought, each volley, and how it ended."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.text import listed
from domain.campaign.types import REFEREE, Seat
from domain.games.jump import events as ev
from domain.games.jump.names import ship_name
from domain.games.jump.state import Appeal
from domain.games.jump.tables import DAMAGE_DIVISOR
from projections.games.jump import known, words
from projections.games.jump.descriptions.battles import results, strength
from projections.games.jump.notices import BattleSeen, LossesSeen
from projections.games.jump.story.chronicle import Chronicle
from projections.games.jump.story.fights import Fight, Side, in_view
from projections.games.jump.story.volleys import shot
from projections.games.jump.view import BattleView
from projections.narrative.phrases import capital, possessive
from projections.narrative.scene import Line

_ELSEWHERE: Final = "battles-fought-elsewhere"
_STANDINGS: Final = {
    "held": "holds its ground",
    "beaten": "is beaten when time runs out",
    "conceded": "is defeated",
}
_News = ev.BattleReported | ev.ReportConfirmed | ev.LeftToDice | BattleOpened | BattleBegun


def tell(event: Struct, now: Chronicle) -> Iterator[str | Line]:
    match event:
        case ev.BattleJoined() | BattleSeen():
            # One that this record settles is told when its turn comes.
            if waiting := known.battle_named(now.scene.after, event.battle):
                yield from _awaited(waiting, now)
        case DiceRolled(purpose="battle"):
            fight = now.fights.of_roll(event)
            yield from _opening(fight, now)
            yield _volley(fight, event, now)
        case ev.ShipsDestroyed():
            yield from _opening(fight := now.fights[event.battle], now)
            side = fight.sides[event.seat]
            lost = [hull for hull in side.ships if hull.id in event.ships]
            yield f"{_name(side, now)} loses {words.ships(lost)}."
        case LossesSeen():
            yield from _opening(fight := now.fights[event.battle], now)
            side = fight.sides[event.lost.seat]
            ships = words.ships(side.which(event.lost)) or words.presence(event.lost)
            yield f"{_name(side, now)} loses {ships}."
        case ev.Jumped(retreating=True):
            yield from _retreat(event, now)
        case BattleReturned():
            yield from _opening(fight := now.fights[event.battle], now)
            yield from _returned(fight, event, now)
        case ev.BattleEnded():
            yield from _opening(fight := now.fights[event.battle], now)
            yield _ending(fight, event.retreated, now)
        case _ if isinstance(event, _News):
            yield from _opening(fight := now.fights[event.battle], now)
            yield from _news(fight, event, now)


def _name(side: Side, now: Chronicle) -> str:
    return capital(words.side(side.seat, now.scene))


def _opening(fight: Fight, now: Chronicle) -> Iterator[Line]:
    if now.enter(fight.id):
        where = f"in {now.system(fight.system)}" if fight.system else "in an unknown system"
        sides = " against ".join(words.side(seat, now.scene) for seat in fight.sides)
        yield Line(f"Battle {where}: {sides}", "battles", heading=True)
    if fight.is_new:
        fight.is_new = False
        for side in fight.sides.values():
            counts = f"{_name(side, now)} has {words.presence(side.presence)}."
            yield Line(strength(side.as_seen, now.scene) if side.began else counts, "battles")


def _awaited(battle: BattleView, now: Chronicle) -> Iterator[Line]:
    fight, stand_in = in_view(battle), battle.stand_in
    fight.is_new = True
    yield from _opening(fight, now)
    if stand_in:
        yield Line(f"{now.scene(stand_in)} stands in for the neutrals.", _ELSEWHERE)
    if battle.jury:
        voters = now.scene.all(battle.jury)
        yield Line(f"Its report is not agreed, and goes to a vote of {voters}.", _ELSEWHERE)
    elif now.settings.battles == "reported":
        yield Line("The turn waits for a report of the battle.", _ELSEWHERE)


def _retreat(event: ev.Jumped, now: Chronicle) -> Iterator[Line]:
    why = ""
    if fight := now.fights.at(event.system):
        yield from _opening(fight, now)
        if fight.rolls:
            why = f", under orders to {words.RETREATS[now.galaxy.empires[event.seat].retreat]}"
    ships, place = words.ships(now.hulls(event.seat, event.ships)), now.system(event.to)
    yield Line(f"{now.scene(event.seat)} retreats to {place} with {ships}{why}.", "battles")


def _points(tenths: int) -> str:
    return f"{tenths / DAMAGE_DIVISOR:.1f}".removesuffix(".0")


def _volley(fight: Fight, roll: DiceRolled, now: Chronicle) -> str:
    ends = (e for e in now.scene.later if isinstance(e, ev.BattleEnded) and e.battle == fight.id)
    fired, (face,) = shot(fight, roll, next(ends).retreated, now.galaxy), now.scene.use(roll)
    share = f"{100 * face // DAMAGE_DIVISOR}%"
    said = f"Volley {fired.volley}: {words.side(roll.seat, now.scene)} rolls {face}, and deals "
    if fired.strength is None:
        said += f"{share} of its points in damage"
    else:
        said += f"{_points(fired.strength * face)} damage ({share} of {fired.strength} points)"
    if fired.target is None:
        return f"{said} to its strongest enemy."
    target = words.side(fired.target.seat, now.scene)
    if fired.next_to_go is None:
        return f"{said} to {target}."
    ship, needed = f"{possessive(target)} {ship_name(fired.next_to_go)}", fired.next_to_go.points
    if fired.built_up is None:
        return f"{said}. It takes {needed} in all to destroy {ship}."
    if fired.built_up != (fired.strength or 0) * face:
        said += f", making {_points(fired.built_up)} with what was left over"
    verdict = "enough" if fired.built_up >= needed * DAMAGE_DIVISOR else "too little"
    return f"{said}. It needs {needed} to destroy {ship}: {verdict}."


def _news(fight: Fight, event: _News, now: Chronicle) -> Iterator[str]:
    who = now.scene
    match event:
        case ev.BattleReported():
            sides = [side.as_seen for side in fight.sides.values()]
            author = who(event.seat) if event.seat else "The referee"
            yield f"{author} makes report {event.number}. {results(sides, event.results, who)}"
        case ev.ReportConfirmed(seat=int(seat), report=int(number)):
            yield f"{who(seat)} is for report {number}."
        case ev.LeftToDice(appeal=Appeal() as appeal):
            judge = {"referee": "the referee", "dice": "the dice"}.get(appeal.to)
            said = (
                f"{who(event.seat)} does not confirm"
                if event.seat
                else "The referee does not rule on"
            )
            judge = judge or f"a vote of {who.all(appeal.jury)}"
            yield f"{said} the report, so it goes to {judge}."
        case ev.LeftToDice(abstains=True):
            yield f"{who(event.seat)} casts no vote."
        case ev.ReportConfirmed():
            yield f"{who(event.seat) if event.seat else 'The referee'} confirms the report."
        case ev.LeftToDice():
            yield f"{who(event.seat)} would leave the battle to the dice."
        case BattleOpened():
            yield (
                f"It is to be fought as {words.LINKED_GAMES[event.ruleset]}, in a campaign of its "
                "own, and the turn waits for the result."
            )
            yield from _renumbered(fight, event, now)
        case BattleBegun():
            yield "Both fleets are deployed, so the battle can no longer be left to the dice."


def _renumbered(fight: Fight, event: BattleOpened, now: Chronicle) -> Iterator[str]:
    for side, squadron in zip(fight.sides.values(), event.sides, strict=True):
        numbers = listed([f"{ship_name(h)} is number {n}" for n, h in enumerate(side.began, 1)])
        if all(hull.id == n for n, hull in enumerate(side.began, 1)):
            numbers = "ships keep their numbers"
        if side.seat:
            yield f"There, {now.scene.of(side.seat)} {numbers}."
        else:
            commander = squadron.commander
            name = "the referee" if commander == REFEREE else "a bot"
            name = now.scene(commander) if isinstance(commander, int) else name
            yield f"There, {name} commands the neutrals, whose {numbers}."


def _returned(fight: Fight, event: BattleReturned, now: Chronicle) -> Iterator[str]:
    fates = list(zip(fight.sides.values(), event.fates, strict=True))
    said = (f"{words.side(s.seat, now.scene)} {_STANDINGS[fate.standing]}" for s, fate in fates)
    yield f"The linked battle has been fought: {', and '.join(said)}."
    for side, fate in fates:
        left = [hull for n, hull in enumerate(side.began, 1) if n not in fate.lost]
        if fate.standing != "held" and (trapped := [h for h in left if h.id in side.cornered]):
            end = "will be lost" if fate.standing == "conceded" else "will stay"
            yield (
                f"{possessive(_name(side, now))} {words.ships(trapped)} survived, but cannot "
                f"retreat and {end}."
            )


def _ending(fight: Fight, retreated: tuple[Seat, ...], now: Chronicle) -> str:
    said = [f"The battle{f' in {now.system(fight.system)}' if fight.system else ''} is over."]
    for side in fight.sides.values():
        hulls = [hull for hull in side.began if hull in side.lost]
        lost = words.ships(hulls) or words.presence(side.losses) or "nothing"
        if side.is_destroyed:
            said.append(f"{_name(side, now)} has lost every ship there: {lost}.")
        else:
            fate = "has retreated" if side.seat in retreated else "stays"
            if side.seat in retreated and (
                left := [h for h in side.ships if h.id in side.cornered]
            ):
                fate += f", leaving {words.ships(left)} behind"
            said.append(f"{_name(side, now)} has lost {lost}, and {fate}.")
    return " ".join(said)
