"""Ledger and Lightyear, as its players see it."""

from domain.games.lightyear.actions import Action
from domain.games.lightyear.events import Event, Explored
from domain.games.lightyear.rules import RULES
from domain.games.lightyear.state import Galaxy
from domain.games.lightyear.superseded import VERSION_1, VERSION_2
from projections.game import Game
from projections.games.lightyear.balance import BALANCE
from projections.games.lightyear.bot import bot
from projections.games.lightyear.descriptions import describe
from projections.games.lightyear.entries import account_name, deciding_rolls, tell_entry
from projections.games.lightyear.legal import FORMS, legal_actions
from projections.games.lightyear.notices import ContactsChanged, notice, shows_action
from projections.games.lightyear.offers import offers, own_turn
from projections.games.lightyear.picture import chosen_symbols, picture
from projections.games.lightyear.rulebook import RULEBOOK
from projections.games.lightyear.schema_names import SCHEMA_NAMES
from projections.games.lightyear.sentences import CHAPTERS, OUTCOMES, tell
from projections.games.lightyear.standing_orders import STANDING_ORDERS, watch
from projections.games.lightyear.standings import ending, last_round, standings
from projections.games.lightyear.view import View, ledger, view
from projections.games.lightyear.wording import RESOURCE_NAMES

GAME: Game[Galaxy, Action, Event, View] = Game(
    sdk=1,
    rules=RULES,
    emblem="◉",
    blurb="Scout a blank grid, mine what you find, and outbuild or outgun your neighbours.",
    superseded=(VERSION_1, VERSION_2),
    version=2,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    notices=(ContactsChanged,),
    view=view,
    notice=notice,
    shows_action=shows_action,
    own_turn=own_turn,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=ledger,
    picture=picture,
    symbols=chosen_symbols,
    rulebook=RULEBOOK,
    offers=offers,
    describe=describe,
    standings=standings,
    last_round=last_round,
    ending=ending,
    tell=tell,
    chapters=CHAPTERS,
    outcomes=OUTCOMES,
    resource_names=RESOURCE_NAMES,
    account_name=account_name,
    tell_entry=tell_entry,
    deciding_rolls=deciding_rolls,
    bot=bot,
    balance=BALANCE,
    standing=STANDING_ORDERS,
    watch=watch,
    discoveries=(Explored, ContactsChanged),
)
