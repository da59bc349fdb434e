"""The end of a turn: colonies, starports and the economy."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Final

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.tables import in_eu
from projections.games.jump import entries, words
from projections.games.jump.notices import ColonyLost
from projections.games.jump.story.chronicle import Chronicle
from projections.narrative.scene import Line

_COLONIES: Final = "Colonies and starports", "colonies"
_ECONOMY: Final = "Income, upkeep and building", "the-economy"
_ATTEMPTS: Final = {
    "colonize": "cannot colonize",
    "starport": "cannot build a starport in",
    "build": "cannot lay down ships in",
}
_SETBACKS: Final[dict[ev.Setback, str]] = {
    "hostiles": "hostile ships are there",
    "cannot_pay": "the treasury cannot pay for it",
    "already_settled": "it is settled already",
    "under_truce": "it is a homeworld under truce",
    "colony_lost": "the colony has been lost",
    "occupied": "enemy ships occupy the colony",
    "no_yard": "it has no starport",
    "class_decommissioned": "a ship of that class has just been given up",
}


def tell(event: Struct, now: Chronicle) -> Iterator[str | Line]:
    who = now.scene
    if now.is_gift and isinstance(event, Posted | ev.Commissioned | ev.Decommissioned):
        if isinstance(event, ev.Commissioned):
            for ship in event.ships:
                name, place = words.ships([ship.hull]), now.system(ship.system)
                yield Line(f"{who(event.seat)} now has {name}, in {place}.", "gifts")
        return
    match event:
        case ev.BuildsHeld():
            yield from now.stage(*_ECONOMY)
            yield f"The turn waits for {who.of(event.seat)} builds."
        case Posted():
            yield from _posting(event, now)
        case DiceRolled(purpose="first claim"):
            yield from now.stage(*_COLONIES)
            yield Line(_first_claim(event, now), "colonies")
        case ev.ColonyPriced():
            yield from now.stage(*_COLONIES)
            (face,) = who.use_last("colony cost", f"system:{event.system}")
            yield (
                f"A hidden d{tables.COLONY_DIE} roll of {face} sets the price of a colony in "
                f"{now.system(event.system)} at {in_eu(event.cost)}."
            )
        case ev.OrderFailed(order="colonize" | "starport" | "build"):
            title, chapter = _ECONOMY if event.order == "build" else _COLONIES
            yield from now.stage(title, chapter)
            yield Line(_failure(event, now), chapter, minor=event.cause == "already_settled")
        case ev.ColonyChanged():
            yield _change(event, now)
        case ColonyLost():
            if event.owner and not now.is_correction:
                yield from now.stage(*_COLONIES)
            yield _loss(event, now)
        case ev.LaidDown():
            first, ships = event.keels[0], words.ships([keel.hull for keel in event.keels])
            yield (
                f"{who(event.seat)} lays down {ships} in {now.system(first.system)}"
                f"{_price(now)}, to arrive at the end of turn {first.due_turn}."
            )
        case ev.Commissioned():
            yield from _arrivals(event, now)
        case ev.Decommissioned():
            yield from _given_up(event, now)


def _price(now: Chronicle) -> str:
    """A purchase follows its posting, which a catch-up leaves out."""
    paid = now.scene.earlier[-1]
    return f" for {in_eu(paid.amount)}" if isinstance(paid, Posted) else ""


def _is_founding(now: Chronicle) -> bool:
    return any(isinstance(event, ev.RaceDeclared) for event in now.scene.earlier)


def _posting(event: Posted, now: Chronicle) -> Iterator[str | Line]:
    chapter = "the-referee" if now.is_correction and event.reason == "correction" else None
    if event.reason == "setup" or _is_founding(now):
        chapter = "founding-an-empire"
    if chapter is None:
        is_early = event.reason in ("colony", "conquest", "starport")
        title, chapter = _COLONIES if is_early else _ECONOMY
        yield from now.stage(title, chapter)
    system = now.system(entries.number_in(event.source)) if event.reason == "income" else ""
    said = entries.in_words(event, in_eu(event.amount), system, now.scene)
    if event.reason != "income":
        yield Line(f"{said}.", chapter, minor=event.reason not in ("upkeep", "correction"))
        return

    def is_income(other: Struct) -> bool:
        return isinstance(other, Posted) and (other.reason, other.target) == (
            "income",
            event.target,
        )

    earlier = [e for e in takewhile(is_income, now.scene.earlier[::-1]) if isinstance(e, Posted)]
    is_last = not any(map(is_income, now.scene.later[:1]))
    yield Line(f"{said}.", minor=bool(earlier) or not is_last)
    if is_last and earlier:
        total = in_eu(event.amount + sum(each.amount for each in earlier))
        whose = now.scene.of(entries.holder(event))
        yield Line(f"{whose} {len(earlier) + 1} colonies earn {total} in all.")


def _first_claim(roll: DiceRolled, now: Chronicle) -> str:
    system = entries.number_in(roll.subject)
    claims = (
        event.seat if isinstance(event, ev.OrderFailed) else event.owner
        for event in now.scene.later
        if isinstance(event, ev.OrderFailed | ev.ColonyChanged) and event.system == system
    )
    return (
        f"{roll.die} empires claim {now.system(system)}. A hidden roll of {now.scene.use(roll)[0]} "
        f"lets {words.side(next(claims), now.scene)} try first."
    )


def _failure(event: ev.OrderFailed, now: Chronicle) -> str:
    if event.system is None:
        fate = "did not end where they were sent" if event.diverted else "are gone"
        return f"One of {now.scene.of(event.seat)} orders to colonize lapses: its ships {fate}."
    why = _SETBACKS[event.cause]
    if event.cost:
        why = f"it costs {in_eu(event.cost)}, which is more than the treasury holds"
    attempt, page = _ATTEMPTS[event.order], now.galaxy.empires[event.seat].notebook[event.system]
    if event.cause == "already_settled" and page.owner:
        why = f"it is {now.scene.of(page.owner)} colony already"
    elif event.order == "colonize" and page.owner not in (None, event.seat):
        attempt = "cannot conquer"
    return f"{now.scene(event.seat)} {attempt} {now.system(event.system)}: {why}."


def _change(event: ev.ColonyChanged, now: Chronicle) -> str | Line:
    place, who = now.system(event.system), now.scene
    if event.owner is None:
        return f"{place} is now free, with no colony."
    if event.how == "starport_built":
        return f"{who(event.owner)} builds a starport in {place}, which can now build ships."
    port = " and a starport" if event.starport else ""
    value = now.cards[event.system].eu if event.system in now.cards else None
    worth = f", with an income of {value} EU{port}" if value is not None else ""
    if event.how == "corrected":
        return Line(f"{place} is now {who.of(event.owner)} colony{worth}.", "the-referee")
    verb = "conquers the" if event.how == "conquered" else "founds a"
    return f"{who(event.owner)} {verb} colony in {place}{_price(now)}{worth}."


def _loss(event: ColonyLost, now: Chronicle) -> str:
    (empire,) = now.galaxy.empires.values()
    keels = [keel for keel in empire.keels if keel.system == event.system]
    taker = f" to {now.scene(event.owner)}" if event.owner else ""
    building = f", with {counted(len(keels), 'ship')} being built there" if keels else ""
    return (
        f"{now.scene(empire.seat)} loses the colony in {now.system(event.system)}{taker}{building}."
    )


def _arrivals(event: ev.Commissioned, now: Chronicle) -> Iterator[str | Line]:
    name, before = now.scene(event.seat), now.galaxy.empires[event.seat].ships
    is_delivery = not now.is_correction and not _is_founding(now)
    if is_delivery:
        yield from now.stage(*_ECONOMY)
    for system in dict.fromkeys(ship.system for ship in event.ships):
        hulls = [ship.hull for ship in event.ships if ship.system == system]
        ships, place = words.ships(hulls), now.system(system)
        if is_delivery:
            yield f"{name} takes delivery of {ships} in {place}."
        elif not now.is_correction:
            yield Line(f"{name} starts with {ships} in {place}.", "founding-an-empire")
        elif hulls[0].id in before:
            whose = now.scene.of(event.seat)
            yield Line(f"The referee moves {whose} {ships} to {place}.", "the-referee")
        else:
            yield Line(f"The referee gives {name} {ships}, in {place}.", "the-referee")


def _given_up(event: ev.Decommissioned, now: Chronicle) -> Iterator[str | Line]:
    name, ships = now.scene(event.seat), words.ships(now.hulls(event.seat, event.ships))
    if now.is_correction:
        yield Line(f"The referee removes {now.scene.of(event.seat)} {ships}.", "the-referee")
    elif ev.Eliminated(event.seat, resigned=True) in now.scene.later:
        yield Line(f"{name} gives up {ships}.", "the-end")
    else:
        yield from now.stage(*_ECONOMY)
        yield f"{name} cannot pay the whole fleet's upkeep, and gives up {ships}."
