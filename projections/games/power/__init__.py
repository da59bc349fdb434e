"""The power allocation skirmish, as its players see it."""

from domain.games.power.actions import Action
from domain.games.power.events import Deployed, Event
from domain.games.power.rules import RULES
from domain.games.power.state import Skirmish
from domain.games.power.superseded import VERSION_1
from projections.game import Game
from projections.games.power.balance import BALANCE
from projections.games.power.bot import bot
from projections.games.power.descriptions import describe
from projections.games.power.legal import FORMS, legal_actions
from projections.games.power.offers import offers
from projections.games.power.picture import picture
from projections.games.power.rulebook import RULEBOOK
from projections.games.power.schema_names import SCHEMA_NAMES
from projections.games.power.sentences import CHAPTERS, OUTCOMES, tell
from projections.games.power.standings import ending, standings
from projections.games.power.view import View, notice, own_turn, shows_action, view
from projections.plans.types import Watch

GAME: Game[Skirmish, Action, Event, View] = Game(
    sdk=1,
    rules=RULES,
    emblem="◒",
    blurb="A few points of energy to move, shoot and shield with. They are also all you can lose.",
    superseded=(VERSION_1,),
    version=2,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    view=view,
    notice=notice,
    shows_action=shows_action,
    own_turn=own_turn,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    picture=picture,
    strengths=lambda seen: ((ship.seat, "energy", ship.energy.total) for ship in seen.ships),
    bot=bot,
    balance=BALANCE,
    watch=lambda seen, who: Watch(
        {f"Ship {each.number}": each.energy.total for each in seen.fleet(seen.you)}
    ),
    discoveries=(Deployed,),
    rulebook=RULEBOOK,
    offers=offers,
    describe=describe,
    standings=standings,
    last_round=lambda seen: seen.last_round,
    ending=ending,
    tell=tell,
    chapters=CHAPTERS,
    outcomes=OUTCOMES,
)
