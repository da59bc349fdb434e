"""Vector combat, as its players see it."""

from domain.games.vector.actions import Action
from domain.games.vector.events import Event, FleetsRevealed
from domain.games.vector.rules import RULES
from domain.games.vector.state import Engagement
from projections.game import Game
from projections.games.vector.bot import bot
from projections.games.vector.legal import FORMS, legal_actions
from projections.games.vector.picture import picture
from projections.games.vector.schema_names import SCHEMA_NAMES
from projections.games.vector.sentences import tell
from projections.games.vector.view import View, notice, shows_action, view
from projections.ledger.balances import Ledger

GAME: Game[Engagement, Action, Event, View] = Game(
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
    strengths=lambda seen: ((ship.seat, "hull", ship.hull) for ship in seen.ships),
    bot=bot,
    discoveries=(FleetsRevealed,),
)
