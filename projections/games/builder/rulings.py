"""The referee's forms: what each power can name."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign.types import Seat
from domain.games.builder import tables
from domain.games.builder.parts import Goods, Party
from projections.games.builder.view import View


class BonusForm(Struct, frozen=True, tag="builder.grant_bonus"):
    """Who can be granted a bonus, of any kind."""

    seats: list[Seat]
    """The nations that are founded and still in the game. The action's `seat` is one of them."""


class ProjectForm(Struct, frozen=True, tag="builder.set_project"):
    """Who can be set a project, with any reward."""

    seats: list[Seat]
    """The nations that are founded and still in the game. The action's `seat` is one of them."""


class StockForm(Struct, frozen=True, tag="builder.adjust_stock"):
    """The bounds for changing one nation's stock."""

    seat: Seat
    """There is a form for each nation that is founded and still in the game."""
    hold: Goods
    """What it has now, which is the most that can be taken."""


class HazardForm(Struct, frozen=True, tag="builder.hazard"):
    """The ships of one nation that a hazard can damage."""

    seat: Seat
    """There is a form for each nation that has ships and is not in a battle."""
    ships: list[int]
    """The ids of its whole fleet. The action's `ship` is one of them."""


class NpcForm(Struct, frozen=True, tag="builder.create_npc"):
    """The bounds for a new NPC fleet."""

    hulls: list[tables.Hull]
    """Every one that there is, with the Titan once it is defined."""
    taken: list[str]
    """The names of the NPC fleets in play, which a new one cannot have."""
    seats: list[Seat]
    """The nations that `met_by` can list."""


class BattleForm(Struct, frozen=True, tag="builder.declare_battle"):
    """The battles that one nation can be put in, as attacker or as defender."""

    seat: Seat
    """An active nation. There is a form for each that has a possible rival."""
    rivals: list[Party]
    """The active nations' seats and NPC fleets' names with which it has no battle yet."""


class PiratesForm(Struct, frozen=True, tag="builder.send_pirates"):
    """Who pirates can be sent against, once set-up is over."""

    seats: list[Seat]
    """The nations that are founded, active and still in the game, with an escort or without."""


class TitanForm(Struct, frozen=True, tag="builder.define_titan"):
    """The bounds for the Titan's stats, until it has been given some."""

    least_bp: int
    """The lowest price that the action's `bp` can set."""


class BlockForm(Struct, frozen=True, tag="builder.block_trade"):
    """An open or agreed trade that can be stopped, with a reason."""

    offered_by: Seat
    """The seat that made the offer."""
    to: Seat
    """The seat that the offer was made to."""


class BanForm(Struct, frozen=True, tag="builder.ban_concept"):
    """Any word or phrase can be banned."""

    banned: tuple[str, ...]
    """The words and phrases that are forbidden already, oldest first."""


class SiteForm(Struct, frozen=True, tag="builder.add_site"):
    """Who can be given a colony site."""

    seats: list[Seat]
    """The nations that the action's `seat` can name. It can also be null, for a common site."""


class ActiveForm(Struct, frozen=True, tag="builder.set_active"):
    """Who can be frozen or brought back."""

    seats: list[Seat]
    """Every nation that is still in the game, whether it is now frozen or not."""


FORMS: tuple[type[Struct], ...] = (
    BonusForm,
    ProjectForm,
    StockForm,
    HazardForm,
    NpcForm,
    BattleForm,
    PiratesForm,
    TitanForm,
    BlockForm,
    BanForm,
    SiteForm,
    ActiveForm,
)


def forms(view: View) -> Iterator[Struct]:
    nations = [each for each in view.nations if each.sheet and not each.out]
    seats = [each.seat for each in nations]
    pairs = [{side.party for side in battle.sides} for battle in view.battles]
    fighting = {s.party for b in view.battles if b.stage != "queued" for s in b.sides}
    active = [each.seat for each in nations if each.active and view.turn]
    if seats:
        yield from (BonusForm(seats), ProjectForm(seats))
    yield from (StockForm(each.seat, each.hold) for each in view.books if each.seat in seats)
    for nation in (each for each in nations if each.seat not in fighting):
        yield HazardForm(nation.seat, [ship.id for ship in nation.ships])
    yield NpcForm(view.catalogue.hulls, [npc.name for npc in view.npcs], seats)
    everyone: list[Party] = [*active, *(npc.name for npc in view.npcs)]
    for seat in active:
        if rivals := [each for each in everyone if each != seat and {seat, each} not in pairs]:
            yield BattleForm(seat, rivals)
    if active:
        yield PiratesForm(active)
    if view.titan is None:
        yield TitanForm(least_bp=20)
    for trade in (each.trade for each in view.trades if each.trade.status != "closed"):
        yield BlockForm(trade.offered_by, trade.to)
    yield from (BanForm(view.banned), SiteForm(seats))
    yield ActiveForm([each.seat for each in view.nations if not each.out])
