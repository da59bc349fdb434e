"""Reading a view in the rules' own terms, so that the rules' functions can be asked about it."""

from collections.abc import Iterator

from domain.games.builder.parts import Party
from domain.games.builder.state import Colony, Nation, Ship, Trade
from projections.games.builder.view import BattleView, Books, NationView, View


def nation_at(seen: View, seat: Party | None) -> NationView | None:
    return next((each for each in seen.nations if each.seat == seat), None)


def books_of(seen: View, seat: Party | None) -> Books | None:
    return next((each for each in seen.books if each.seat == seat), None)


def score(seen: View, nation: NationView) -> int:
    """With the points for a colony site, if the viewer knows that the nation has one."""
    books = books_of(seen, nation.seat)
    return nation.score + seen.settings.site_points * bool(books and books.sites)


def fleet_of(seen: View, party: Party | None) -> list[Ship]:
    if nation := nation_at(seen, party):
        return nation.ships
    return [ship for npc in seen.npcs if npc.name == party for ship in npc.ships]


def as_nation(public: NationView, books: Books) -> Nation:
    return Nation(
        public.seat,
        public.rolled,
        public.sheet,
        ships={ship.id: ship for ship in public.ships},
        technology={each.stat: each.level for each in public.technology},
        bonuses=public.bonuses,
        hold=books.hold,
        projects={project.name: project for project in books.projects},
        builds=books.builds,
        deposits=books.deposits,
        sites=books.sites,
        orders=books.orders,
        active=public.active,
        learned=public.learned,
    )


def battle_of(seen: View, party: Party | None) -> BattleView | None:
    under_way = (each for each in seen.battles if each.stage != "queued")
    return next((b for b in under_way if any(side.party == party for side in b.sides)), None)


def pending_trades(seen: View) -> list[Trade]:
    return [each.trade for each in seen.trades if each.trade.status != "closed"]


def pending_trade(seen: View, offered_by: int | None, to: int | None) -> Trade | None:
    return next((t for t in pending_trades(seen) if (t.offered_by, t.to) == (offered_by, to)), None)


def rank(seen: View, colony: Colony) -> tuple[bool, int]:
    return seen.nation(colony.seat).active, colony.points


def last_round(seen: View) -> int | None:
    """A limit that is amended to a turn already past ends the game with the present one."""
    limit = seen.settings.round_limit
    return max(limit, seen.turn) if limit else None


def fleets_waiting(seen: View) -> Iterator[str]:
    """The NPC fleets that the referee is to command."""
    return (party for each in seen.battles for party in each.awaiting if isinstance(party, str))
