"""Preparing the map, and each faction's home."""

from collections.abc import Collection, Iterator
from string import ascii_uppercase

from domain.campaign.characters import folded, is_visible
from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, player, require
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.lightyear import board, tables
from domain.games.lightyear import events as ev
from domain.games.lightyear.actions import ChooseHome
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import postings
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import Galaxy, Goods
from domain.geometry.hexes import Hex


def start(state: Galaxy, seats: tuple[Seat, ...], dice: Dice) -> Iterator[ev.Event]:
    (first,) = dice.roll(len(seats), "first player", subject="table", seen_by=EVERYONE)
    stars = board.home_stars(state.settings, len(seats))
    places = tuple(ev.Place(seat, choices) for seat, choices in zip(seats, stars, strict=True))
    yield ev.TableSet(places, order=seats[first - 1 :] + seats[: first - 1])
    yield TurnStarted(turn=0, round=0)


def free_symbol(seat: Seat, taken: Collection[str | None]) -> str:
    """The seat's own letter if it can be had, so that seats choosing at once do not collide."""
    used = {_as_drawn(symbol) for symbol in taken}
    letters = ascii_uppercase[seat - 1 :: board.MAX_SEATS] + ascii_uppercase
    return next(letter for letter in letters if folded(letter) not in used)


def default_home(state: Galaxy, seat: Seat) -> ChooseHome:
    symbol = free_symbol(seat, [faction.symbol for faction in state.factions.values()])
    return usual_home(state.settings, symbol, state.factions[seat].star_choices[0])


def usual_home(settings: Settings, symbol: str, star: Hex) -> ChooseHome:
    """The cell nearest the middle, and an even split."""
    ore = settings.starting_goods // 2
    cell = board.home_cells(settings, star)[0]
    return ChooseHome(symbol, star, cell, ore, settings.starting_goods - ore)


def choose_home(state: Galaxy, seat: Seat, choice: ChooseHome) -> Iterator[ev.Event]:
    goods = Goods(choice.ore, choice.crystal)
    with Faults() as faults:
        with faults.about():
            _require_site(state, seat, choice)
        with faults.about("symbol"):
            _require_symbol(state, choice.symbol)
        require(
            goods.total == state.settings.starting_goods,
            RuleError.BAD_SPLIT,
            f"{choice.ore} Ore and {choice.crystal} Crystal make {goods.total}. "
            f"Split exactly {state.settings.starting_goods} between them.",
            at="crystal",
        )

    planet = len(state.planets) + 1
    yield ev.HomeChosen(
        seat,
        choice.symbol,
        choice.star,
        planet,
        choice.planet,
        tuple(tables.FACILITY_NAMES),
        tables.STARTING_TECHNOLOGIES,
    )
    yield from postings("source:setup", f"planet:{planet}", goods, "setup")
    scout = f"{tables.DESIGNS['scout'].token}1"
    yield ev.ShipBuilt(seat, scout, "scout", choice.planet, tables.NEW_HULL, tables.STARTING_SCOUT)


def _require_site(state: Galaxy, seat: Seat, choice: ChooseHome) -> None:
    stars = state.factions[seat].star_choices
    require(
        choice.star in stars,
        RuleError.BAD_HOME,
        f"Your home star goes at {' or '.join(map(str, stars))}, not at {choice.star}.",
        at="star",
    )
    cells = board.home_cells(state.settings, choice.star)
    require(
        choice.planet in cells,
        RuleError.BAD_HOME,
        f"Your home planet goes beside your star, at {listed(list(map(str, cells)), 'or')}.",
        at="planet",
    )


# Joiners and variation selectors, which emoji need, and letters that are drawn as blanks.
_UNSEEN = dict.fromkeys(map(ord, "\u200d\ufe0e\ufe0f\u115f\u1160\u2800\u3164\uffa0"))


def _as_drawn(symbol: str | None) -> str:
    return folded((symbol or "").translate(_UNSEEN))


def _require_symbol(state: Galaxy, symbol: str) -> None:
    drawn = _as_drawn(symbol)
    require(
        drawn and all(map(is_visible, drawn)),
        RuleError.BAD_SYMBOL,
        "A faction's symbol must be visible, with no spaces. Pick a letter or a sign.",
    )
    for faction in state.factions.values():
        require(
            _as_drawn(faction.symbol) != drawn,
            RuleError.BAD_SYMBOL,
            f"{player(faction.seat)} has taken {faction.symbol}. Pick another symbol.",
        )
