"""Ledger and Lightyear, as its players see it."""

from domain.games.lightyear.actions import Action
from domain.games.lightyear.events import Event, Explored
from domain.games.lightyear.rules import RULES
from domain.games.lightyear.state import Galaxy
from projections.game import Game
from projections.games.lightyear.bot import bot
from projections.games.lightyear.legal import FORMS, legal_actions
from projections.games.lightyear.notices import ContactsChanged, notice, shows_action
from projections.games.lightyear.picture import picture
from projections.games.lightyear.schema_names import SCHEMA_NAMES
from projections.games.lightyear.sentences import tell
from projections.games.lightyear.view import View, ledger, view

GAME: Game[Galaxy, Action, Event, View] = Game(
    rules=RULES,
    version=1,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    notices=(ContactsChanged,),
    view=view,
    notice=notice,
    shows_action=shows_action,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=ledger,
    picture=picture,
    tell=tell,
    bot=bot,
    discoveries=(Explored, ContactsChanged),
)
