"""The power allocation skirmish, as its players see it."""

from domain.games.power.actions import Action
from domain.games.power.events import Deployed, Event
from domain.games.power.rules import RULES
from domain.games.power.state import Skirmish
from projections.game import Game
from projections.games.power.bot import bot
from projections.games.power.legal import FORMS, legal_actions
from projections.games.power.picture import picture
from projections.games.power.schema_names import SCHEMA_NAMES
from projections.games.power.sentences import tell
from projections.games.power.view import View, notice, shows_action, view
from projections.ledger.balances import Ledger

GAME: Game[Skirmish, Action, Event, View] = Game(
    rules=RULES,
    version=1,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    view=view,
    notice=notice,
    shows_action=shows_action,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=lambda seen: Ledger(),
    picture=picture,
    tell=tell,
    strengths=lambda seen: ((ship.seat, "energy", ship.energy.total) for ship in seen.ships),
    bot=bot,
    discoveries=(Deployed,),
)
