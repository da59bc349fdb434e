"""Jumps, and what exploring finds."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.campaign.text import counted, listed
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.state import Card, Page, points
from projections.games.jump import words
from projections.games.jump.notices import NotebookUpdated
from projections.games.jump.story.chronicle import Chronicle
from projections.narrative.quoting import named
from projections.narrative.scene import Line


def tell(event: Struct, now: Chronicle) -> Iterator[str | Line]:
    match event:
        case ev.Unlinked():
            ends = f"from {now.system(event.system)} to {now.system(event.to)}"
            yield f"The link {ends} is gone, and its jump points are unexplored again."
        case ev.Linked() if now.is_correction:
            point = f"{now.jump_point(event.system, event.exit)} of {now.system(event.system)}"
            way = "both ways" if event.back else "one way"
            yield Line(
                f"The referee links {point} to {now.system(event.to)}, {way}.", "the-referee"
            )
        case ev.Linked():
            yield from now.stage("Jumps", "jumping")
            yield from _link(event, now)
        case ev.Jumped(retreating=False):
            yield from now.stage("Jumps", "jumping")
            yield _jump(event, now)
            if now.scene.rolls("economic value", f"system:{event.to}"):
                yield from (Line(each, "exploring") for each in _discovery(event.to, now))
        case ev.OrderFailed(order="jump"):
            yield from now.stage("Jumps", "jumping")
            yield Line(_stopped(event, now), "jumping")


def percentile(faces: Sequence[int]) -> str:
    """Such as `a d100 roll of 41`, with those that had to be made again."""
    barred = listed([str(face) for face in faces[:-1]])
    again = f", after {barred} had to be rolled again" if barred else ""
    return f"a d{tables.SYSTEMS} roll of {faces[-1]}{again}"


def _link(event: ev.Linked, now: Chronicle) -> Iterator[str]:
    scene, subject = now.scene, f"system:{event.system}/exit:{event.exit}"
    roll = percentile(scene.use(*scene.rolls("destination", subject)))
    point = f"{now.jump_point(event.system, event.exit)} of {now.system(event.system)}"
    said = f"On {roll}, {point} leads to {now.system(event.to)}."
    if event.back is None:
        yield f"{said} No jump point is free there, so the link is one-way."
        return
    back = now.jump_point(event.to, event.back)
    if chosen := scene.rolls("far end", subject):
        (face,) = scene.use(*chosen)
        free = f"Of the {chosen[0].die} free ones there"
        yield f"{said} {free}, a roll of {face} makes {back} lead back."
    else:
        yield f"{said} Its {back} leads back."


def _jump(event: ev.Jumped, now: Chronicle) -> str:
    ships, start = words.ships(now.hulls(event.seat, event.ships)), now.system(event.system)
    said = f"{now.scene(event.seat)} sends {ships}"
    one_way = "" if event.back else " The link is one-way."
    if (event.system, event.exit) in now.galaxy.empires[event.seat].routes:
        return f"{said} from {start} to {now.system(event.to)}.{one_way}"
    point = now.jump_point(event.system, event.exit)
    return f"{said} through {point} of {start}, which leads to {now.system(event.to)}.{one_way}"


def _stopped(event: ev.OrderFailed, now: Chronicle) -> str:
    whose = now.scene.of(event.seat)
    if event.system is None:
        return f"One of {whose} fleets cannot jump, as its ships are gone."
    why = "hostile ships are there" if event.cause == "hostiles" else "it has no such jump point"
    return f"{whose} fleet stops in {now.system(event.system)} and jumps no further: {why}."


def _as_found(system: int, now: Chronicle) -> Card | Page:
    """A battle later in the record may change it."""
    for event in now.scene.events:
        if isinstance(event, ev.CardWritten) and event.card.system == system:
            return event.card
        if isinstance(event, NotebookUpdated):
            for page in event.pages:
                if page.system == system:
                    return page
    return now.cards[system]


def _sum(faces: Sequence[int]) -> str:
    return f"{' + '.join(map(str, faces))} = {sum(faces)}"


def _discovery(system: int, now: Chronicle) -> Iterator[str]:
    scene, subject, card = now.scene, f"system:{system}", _as_found(system, now)
    if (naming := scene.rolls("naming", subject)) and card.discoverer:
        yield (
            f"{naming[0].die} empires reach {now.system(system)} together. A roll of "
            f"{scene.use(*naming)[0]} makes {scene(card.discoverer)} its discoverer."
        )
    value, (face,) = (scene.use_last(each, subject) for each in ("economic value", "jump points"))
    yield (
        f"{now.system(system)} is a new discovery. A roll of {_sum(value)} makes it worth "
        f"{sum(value)} EU, and a roll of {face} gives it "
        f"{counted(tables.AVERAGE_DIE[face - 1], 'jump point')}."
    )
    presence = scene.use_last("alien presence", subject)
    said = f"It has neutrals on {tables.HOSTILE_FROM} or more, and the roll is {_sum(presence)}"
    if sum(presence) < tables.HOSTILE_FROM:
        yield f"{said}, so there are none."
        return
    yield f"{said}, so they are there."
    yield _neutrals(card, sum(value), subject, now)


def _neutrals(card: Card | Page, value: int, subject: str, now: Chronicle) -> str:
    (size,), faces = (
        now.scene.use_last(each, subject) for each in ("alien strength", "alien race")
    )
    each = now.settings.neutral_points
    said = (
        f"A roll of {size} gives them ({size} + {value}) \N{MULTIPLICATION SIGN} {each} = "
        f"{(size + value) * each} points to spend, which buys"
    )
    if now.settings.neutral_chart:
        said = (
            f"A roll of {size} makes {size} + {value} = {size + value}, for which the chart gives"
        )
    if card.neutrals is None:
        unused = "".join(f", so the roll of {face} for their race is not needed" for face in faces)
        return f"{said} no ship{unused}."
    ships, race = card.neutrals.ships, card.neutrals.race
    said = f"{said} {words.kinds(ships)}, of {points(ships)} points."
    for face in faces:
        rolled = now.settings.races[face - 1]
        swap = f", since {named(rolled)} is the race of a player who is exploring here"
        said += f" A roll of {face} makes their race {named(race)}{swap * (rolled != race)}."
    return said
