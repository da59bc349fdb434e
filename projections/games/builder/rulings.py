"""The referee's forms: what each power can name."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign.types import Seat
from domain.games.builder import tables
from domain.games.builder.parts import Goods, Party
from projections.games.builder.view import View


class BonusForm(Struct, frozen=True, tag="builder.grant_bonus"):
    """Any of these, with any bonus."""

    seats: list[Seat]


class ProjectForm(Struct, frozen=True, tag="builder.set_project"):
    """Any of these, with any reward."""

    seats: list[Seat]


class StockForm(Struct, frozen=True, tag="builder.adjust_stock"):
    """No more can be taken than is in the `hold`."""

    seat: Seat
    hold: Goods


class HazardForm(Struct, frozen=True, tag="builder.hazard"):
    """Any of this seat's `ships`."""

    seat: Seat
    ships: list[int]


class NpcForm(Struct, frozen=True, tag="builder.create_npc"):
    """Any `hulls`, under a name that is not `taken`, met by any of the `seats`."""

    hulls: list[tables.Hull]
    taken: list[str]
    seats: list[Seat]


class BattleForm(Struct, frozen=True, tag="builder.declare_battle"):
    """This `seat` and any of the `rivals`, with either as the attacker."""

    seat: Seat
    rivals: list[Party]


class PiratesForm(Struct, frozen=True, tag="builder.send_pirates"):
    """Any of these."""

    seats: list[Seat]


class TitanForm(Struct, frozen=True, tag="builder.define_titan"):
    """Any stats, at this many BP or more."""

    least_bp: int


class BlockForm(Struct, frozen=True, tag="builder.block_trade"):
    """This trade, with a reason."""

    offered_by: Seat
    to: Seat


class BanForm(Struct, frozen=True, tag="builder.ban_concept"):
    """Any word or phrase. These are `banned` so far."""

    banned: tuple[str, ...]


class SiteForm(Struct, frozen=True, tag="builder.add_site"):
    """For any one of these, or for all."""

    seats: list[Seat]


class ActiveForm(Struct, frozen=True, tag="builder.set_active"):
    """Any of these."""

    seats: list[Seat]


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
    hulls = [*tables.HULLS.values(), *([view.titan] if view.titan else ())]
    yield NpcForm(hulls, [npc.name for npc in view.npcs], seats)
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
