"""Simple ways to play the jump-point campaign.

Each sends every ship to the nearest prize, and orders a colony wherever it might get one.
"""

from domain.campaign.ruleset.play import Pass
from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.orders import least_colony_cost
from domain.games.jump.state import points
from projections.games.jump.legal import is_unfounded

GUESSED_POINTS = {"capital": 300, "cruiser": 150, "destroyer": 30}


class _LandGrab:
    def __init__(self, seen, rng):
        self.seen, self.books, self.rng = seen, seen.books[0], rng
        self.pages = {page.system: page for page in self.books.notebook}
        self.routes = {system: {} for system in self.pages}
        for route in self.books.routes:
            self.routes[route.system][route.exit] = route.to
        self.money, self.claimed = self.books.treasury, set()

    def fleets(self):
        """Escorts sail alone, and so do warships until there are enough for pairs."""
        size, warships = 2 if len(self.books.ships) > 10 else 1, {}
        for ship in self.books.ships:
            if ship.hull.category != "destroyer":
                warships.setdefault(ship.system, []).append(ship)
        for ships in warships.values():
            yield from (ships[n : n + size] for n in range(0, len(ships), size))
        yield from ([ship] for ship in self.books.ships if ship.hull.category == "destroyer")

    def danger(self, page):
        is_recent = page.seen_turn is None or self.seen.turn - page.seen_turn < 4
        guess = sum(getattr(r, kind) * n for r in page.rivals for kind, n in GUESSED_POINTS.items())
        return guess * is_recent + points(page.neutrals.ships if page.neutrals else ())

    def is_prize(self, page):
        if page.owner == self.books.seat:
            return page.occupied and page.system not in self.claimed
        return page.system not in self.claimed and self.money >= least_colony_cost(page)

    def order(self, fleet):
        ships, strength = tuple(s.hull.id for s in fleet), points(s.hull for s in fleet)
        paths, queue, unknown = {fleet[0].system: ()}, [fleet[0].system], None
        for system in queue:
            page, path = self.pages[system], paths[system]
            if unknown and len(path) > len(unknown[1]) + 1:
                break
            if self.is_prize(page):
                self.claimed.add(system)
                settles = len(path) <= 2 and page.owner != self.books.seat
                self.money -= least_colony_cost(page) * settles
                return act.FleetOrder(ships, tuple(map(act.ByExit, path[:2])), settles)
            for number in self.rng.sample(range(1, page.jump_points + 1), page.jump_points):
                to = self.routes[system].get(number)
                if to is None and not unknown and (system, number) not in self.claimed:
                    unknown = (system, number), (*path, number)
                elif to and to not in paths and self.danger(self.pages[to]) * 1.25 <= strength:
                    paths[to] = (*path, number)
                    queue.append(to)
        if unknown:
            self.claimed.add(unknown[0])
            return act.FleetOrder(ships, tuple(map(act.ByExit, unknown[1][:2])), colonize=True)
        return None

    def starports(self):
        safe = [p for p in self.pages.values() if p.owner == self.books.seat and not p.occupied]
        sites = [page for page in safe if not page.yard]
        if not sites or 5 * (len(safe) - len(sites)) > len(safe) or self.money < 2 * tables.EU:
            return ()
        self.money -= tables.STARPORT_COST
        return (max(sites, key=lambda p: p.jump_points - len(self.routes[p.system])).system,)

    def builds(self, escorts, dreadnoughts):
        books, yards = self.books, [p for p in self.pages.values() if p.yard and not p.occupied]
        hulls = [each.hull for each in (*books.ships, *books.keels)]
        escorts -= sum(hull.category == "destroyer" for hull in hulls)
        reserve = min(4 * tables.EU * max(1, len(hulls) // 3), books.income // 3)
        money = self.money + books.income - books.upkeep - reserve
        upkeep = sum(hull.upkeep_points for hull in hulls)
        kinds = ["dreadnought"] * dreadnoughts
        for design in map(self.seen.settings.design, [*kinds[:1], *["escort"] * escorts, *kinds]):
            if (
                yards
                and design.points <= money
                and upkeep + design.upkeep_points <= books.income * 0.6
            ):
                money, upkeep = money - design.points, upkeep + design.upkeep_points
                yield act.Build(design.kind, self.rng.choice(yards).system)


def _turn(seen, rng, opening, escorts, dreadnoughts):
    if is_unfounded(seen):
        return act.Found(seen.settings.races[0], tuple(act.Purchase(*e) for e in opening.items()))
    if seen.stage != "orders":
        return Pass()
    plan = _LandGrab(seen, rng)
    fleets, starports = tuple(filter(None, map(plan.order, plan.fleets()))), plan.starports()
    builds = tuple(plan.builds(escorts, dreadnoughts)) if seen.economic_turn else ()
    return act.Orders(fleets, starports, builds, retreat="outgunned")


def six_escorts(seen, rng):
    """Open with six Escorts, and keep twelve."""
    return _turn(seen, rng, {"escort": 6}, escorts=12, dreadnoughts=12)


def escorts_only(seen, rng):
    """Open with ten Escorts, and build nothing else."""
    return _turn(seen, rng, {"escort": 10}, escorts=80, dreadnoughts=0)


def dreadnoughts_only(seen, rng):
    """Open with a Dreadnought, and build nothing else."""
    return _turn(seen, rng, {"dreadnought": 1}, escorts=0, dreadnoughts=60)


STRATEGIES = six_escorts, escorts_only, dreadnoughts_only
