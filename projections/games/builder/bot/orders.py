"""A turn's orders: what to build, and what to spend the dice on."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random
from typing import Final

from domain.campaign.errors import player
from domain.campaign.text import counted, listed
from domain.games.builder import actions as act
from domain.games.builder import holds, raids, tables, tasks, yards
from domain.games.builder.parts import MOST_SHIPS, Party
from domain.games.builder.rules import Action
from domain.games.builder.tables import Hull
from projections.bots.advice import Advice
from projections.games.builder import odds as chances
from projections.games.builder.bot.designs import fitted, odds
from projections.games.builder.bot.fighting import fleet_of
from projections.games.builder.bot.styles import Style
from projections.games.builder.catalogue import hulls_for
from projections.games.builder.known import as_nation
from projections.games.builder.legal import possible_tasks
from projections.games.builder.view import View
from projections.games.builder.words import project_name, reward
from projections.narrative.quoting import named

ODDS_TO_RAID: Final = 3
NO_LAST_TURN: Final = 30
"""How many turns it plans for, if the game has no end."""
MINING_PAYS_IN: Final = 13
AVERAGE_PROGRESS: Final = 12

Reasoned = tuple[act.Task, str]


class Council:
    def __init__(self, view: View, style: Style, rng: Random) -> None:
        self.view, self.style, self.rng, self.settings = view, style, rng, view.settings
        self.public, (self.books,) = view.nation(view.you), view.books
        self.nation = as_nation(self.public, self.books)
        limit = self.settings.round_limit
        self.turns_left = max(1, limit - view.turn + 1) if limit else NO_LAST_TURN
        self.favourite = rng.choice(tables.CORE_STATS)
        self.is_curious = rng.random() < style.whim
        self.possible = possible_tasks(view, self.public, self.books)

    @cached_property
    def harvest(self) -> int:
        """The metal that one die brings, on average."""
        bonuses = tasks.modifiers(self.settings, self.nation, "harvest_metal")
        return max(
            1, chances.average(self.settings.chart.at, 1, bonuses) * self.settings.metal_yield
        )

    def dice_for(self, hull: Hull, turns: int) -> float:
        """Exotics come only with a harvest, however much metal the Mining ships make."""
        books, settings = self.books, self.settings
        metal = hull.metal + tables.CRAFT_A_WING * hull.wing_slots * 3 // 2
        metal -= books.hold.metal + books.income.metal * turns
        for_exotics = (hull.exotics - books.hold.exotics) * settings.metal_an_exotic
        return settings.build_takes_a_die + max(0, metal, for_exotics) / self.harvest

    def turns_for(self, hull: Hull) -> int:
        """To build it, and to pay for it."""
        turns = range(max(1, hull.turns), self.turns_left + 1)
        enough = (n for n in turns if self.dice_for(hull, n) <= n * self.books.action_dice)
        return next(enough, self.turns_left + 1)

    def builds(self) -> list[Hull]:
        """What the yard could start on and finish in time, the most wanted first."""
        books, nation = self.books, self.nation
        if len(books.builds) >= books.yards or len(nation.ships) >= MOST_SHIPS:
            return []
        hulls = [
            hull
            for hull in hulls_for(self.view.catalogue, nation.learned)
            if hull.buildable and self.turns_for(hull) <= self.turns_left
        ]
        is_rival_near = len(self.view.nations) > 1 and self.view.turn + 4 > books.raids_from
        needs_guard = not nation.warships or (
            is_rival_near and not raids.is_guarded(self.settings, nation.ships.values())
        )
        needs_metal = (
            nation.count("mining") < self.style.mining_ships and self.turns_left >= MINING_PAYS_IN
        )

        a_die = self.settings.research_points * AVERAGE_PROGRESS / self.settings.research_needed

        def merit(hull: Hull) -> tuple[bool, bool, float]:
            is_needed = not hull.civilian if needs_guard else needs_metal and hull.kind == "mining"
            turns = self.turns_for(hull)
            # The dice that it does not take can go on research.
            rate = (hull.bp - a_die * self.dice_for(hull, turns)) / turns
            liking = 1 + self.rng.uniform(-self.style.whim, self.style.whim)
            liking *= self.style.civilians if hull.civilian else 1
            return is_needed, turns <= max(1, hull.turns) + 1, rate * liking

        return sorted(hulls, key=merit, reverse=True)

    def targets(self) -> list[tuple[float, Party]]:
        """The fleets that it could raid, with the odds, the weakest first."""
        ours = fleet_of(self.view, self.nation.seat)
        parties = [
            task.target
            for task in self.possible
            if isinstance(task, act.Raid) and (self.style.raids or isinstance(task.target, str))
        ]
        weighed = ((odds(ours, fleet_of(self.view, each)), each) for each in parties)
        return sorted(weighed, key=lambda each: -each[0])

    def _wanted_metal(self, hull: Hull | None) -> int:
        """What this turn's builds will take, with what there is room to keep for the next."""
        books, settings = self.books, self.settings
        owed = sum(each.cost.metal - each.paid.metal for each in books.builds[: books.yards])
        room = books.storage - 2 * holds.tank_size(settings, books.storage) - books.hold.exotics
        kept = room // 2 if books.yards and self.turns_left > 1 else 0
        return owed + (hull.metal if hull else 0) + kept - books.hold.metal - books.income.metal

    def _tasks(self, hull: Hull | None, target: Party | None) -> Iterator[Reasoned]:
        books, settings, hold = self.books, self.settings, self.books.hold
        if hold.water <= books.upkeep.water and self.turns_left > 1:
            yield act.Harvest("water"), "refill the water before a die is lost"
        if hold.fuel + books.income.fuel <= books.upkeep.fuel and self.turns_left > 1:
            yield act.Harvest("fuel"), "refill the fuel that a retreat needs"
        if target is not None:
            name = player(target) if isinstance(target, int) else named(target)
            yield act.Raid(target), f"raid {name} while you have the stronger fleet"
        is_hurt = any(2 * ship.hp <= ship.hull.hp for ship in self.nation.ships.values())
        can_pay = hold.metal >= yards.repair_price(settings, in_yard=books.yards > 0)
        for task in self.possible if is_hurt and can_pay and self.turns_left > 1 else ():
            if isinstance(task, act.Repair):
                yield task, "repair a badly damaged fleet"
                break
        # Income alone may pay for a build in the turns that it has still to run.
        waits = [b.turns_needed - b.turns - 1 for b in books.builds] or [
            hull.turns - 1 if hull else 0
        ]
        wanted = self._wanted_metal(hull) - books.income.metal * max(0, min(waits))
        owed = [each.cost.exotics - each.paid.exotics for each in books.builds[: books.yards]]
        exotics = sum(owed) + (hull.exotics if hull else 0) - hold.exotics
        for_exotics = -(-exotics * settings.metal_an_exotic // self.harvest)
        for _ in range(max(for_exotics, round(wanted / self.harvest))):
            yield act.Harvest("metal"), "harvest metal for the yard"
        if not books.sites and settings.site_points and act.Scout() in self.possible:
            yield act.Scout(), "scout for a colony site to add to your score"
        elif self.is_curious and act.Scout() in self.possible and not self.view.npcs:
            yield act.Scout(), "scout for a convoy to raid or a richer harvest"
        for task in self.possible:
            if isinstance(task, act.Train) and self.turns_left > MINING_PAYS_IN:
                yield task, "train a new wing"
        project = max(
            books.projects, key=lambda p: (p.progress - p.needed, p.name == self.favourite)
        )
        gain = f"{counted(settings.research_points, 'point')} and " * bool(settings.research_points)
        why = f"research {project_name(project.name)} for {gain}{reward(project)}"
        for _ in range(books.action_dice):
            yield act.Research(project.name), why

    def with_choices(self, hull: Hull | None, target: Party | None) -> Advice[Action]:
        books, takes_a_die = self.books, self.settings.build_takes_a_die
        if takes_a_die and books.action_dice == 1 and not books.hold.water:
            hull = None
        dice = books.action_dice - bool(hull and takes_a_die)
        chosen = list(islice(self._tasks(hull, target), dice))
        wings = (s.id for s in self.public.ships if any(w.craft < 3 for w in s.wings))
        orders = act.Orders(
            tuple(task for task, _ in chosen),
            (fitted(self.view, self.public, hull),) if hull else (),
            restock=tuple(wings) if books.hold.metal >= self.harvest else (),
        )
        parts = [f"start on a {hull.name} while the yard is free"] if hull else []
        parts += dict.fromkeys(why for _, why in chosen)
        return Advice(orders, f"The best use of this turn is to {listed(parts)}.")

    def orders(self) -> Advice[Action]:
        target = next((each for odds, each in self.targets() if odds >= ODDS_TO_RAID), None)
        return self.with_choices(next(iter(self.builds()), None), target)
