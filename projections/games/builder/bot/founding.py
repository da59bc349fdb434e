"""The bot's sheet and first fleet."""

from random import Random
from typing import Final

from domain.campaign.ruleset.play import Pass
from domain.games.builder import actions as act
from domain.games.builder.joining import mentions
from domain.games.builder.parts import MOST_SHIPS, Design, Sheet
from domain.games.builder.rules import Action
from projections.bots.advice import Advice
from projections.games.builder.bot.designs import fitted
from projections.games.builder.bot.styles import Style
from projections.games.builder.catalogue import hulls_for
from projections.games.builder.view import NationView, View

NAMES: Final = ("Ashfall", "Long Ember", "Quiet Tide", "Ninth Orchard", "Iron Psalm", "Far Lantern")


def found(view: View, nation: NationView, style: Style, rng: Random) -> Advice[Action]:
    name = f"{rng.choice(NAMES)} Fleet {nation.seat}"
    if any(mentions(name, concept) for concept in view.banned):
        return Advice(Pass(), "The standard fleet has a Shipyard, a Mining ship and an escort.")
    hulls = hulls_for(view.catalogue, nation.learned)
    wanted = [
        rng.choice(alike)
        for kind in rng.choice(style.fleets)
        if (alike := [hull for hull in hulls if hull.kind == kind])
    ]
    warships = sorted((hull for hull in hulls if not hull.civilian), key=lambda hull: -hull.bp)
    left, ships = view.settings.starting_bp, list[Design]()
    for hull in (*wanted, *(hull for hull in warships for _ in range(MOST_SHIPS))):
        if hull.bp <= left and len(ships) < MOST_SHIPS - 1:
            left -= hull.bp
            ships.append(fitted(view, nation, hull))
    why = "A Shipyard cannot be built later, and without one your fleet could never grow."
    return Advice(act.Found(Sheet(name), tuple(ships)), why)
