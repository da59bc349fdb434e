"""Vector combat, as its players see it."""

from domain.games.vector.actions import Action
from domain.games.vector.events import Event, FleetsRevealed
from domain.games.vector.rules import RULES
from domain.games.vector.state import Engagement
from domain.games.vector.superseded import VERSION_1
from projections.game import Game
from projections.games.vector.balance import BALANCE
from projections.games.vector.bot import bot
from projections.games.vector.descriptions import describe
from projections.games.vector.legal import FORMS, legal_actions
from projections.games.vector.offers import offers, own_turn
from projections.games.vector.picture import picture
from projections.games.vector.rulebook import RULEBOOK
from projections.games.vector.schema_names import SCHEMA_NAMES
from projections.games.vector.sentences import CHAPTERS, OUTCOMES, tell
from projections.games.vector.standings import ending, standings
from projections.games.vector.view import View, notice, shows_action, view
from projections.plans.types import Watch

GAME: Game[Engagement, Action, Event, View] = Game(
    sdk=1,
    rules=RULES,
    emblem="➤",
    blurb="A duel of fleets that cannot stop quickly. Mind your drift, your arcs and your Heat.",
    superseded=(VERSION_1,),
    version=3,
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
    strengths=lambda seen: ((ship.seat, "hull", ship.hull) for ship in seen.ships),
    bot=bot,
    balance=BALANCE,
    watch=lambda seen, who: Watch(
        {f"Ship {each.number}": each.hull for each in seen.ships if each.seat == seen.you}
    ),
    discoveries=(FleetsRevealed,),
    rulebook=RULEBOOK,
    offers=offers,
    describe=describe,
    standings=standings,
    last_round=lambda seen: seen.settings.round_limit,
    ending=ending,
    tell=tell,
    chapters=CHAPTERS,
    outcomes=OUTCOMES,
)
