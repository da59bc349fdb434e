"""The whole game, which the entry point names."""

from contraband import model as m
from contraband import picture, view, words
from contraband.bot import bot
from contraband.rules import RULES
from starledger import sdk

GAME: sdk.Game[m.Port, m.Action, m.Event, view.View] = sdk.Game(
    sdk=1,
    rules=RULES,
    emblem="▣",
    blurb="Bluff about what the ships in port are carrying, and pay up when you are caught.",
    view_type=view.View,
    view=view.view,
    notice=view.notice,
    shows_action=lambda state, mover, action, viewer: True,
    awaiting=lambda seen: seen.awaiting,
    ledger=view.ledger,
    picture=picture.picture,
    rulebook=sdk.RulebookSource("contraband", {"wild": m.WILD}, legend=picture.legend),
    offers=words.offers,
    describe=words.describe,
    tell=words.tell,
    chapters=words.CHAPTERS,
    discoveries=(m.Inspected,),
    standings=words.standings,
    last_round=lambda seen: seen.settings.rounds,
    ending=words.ending,
    bot=bot,
)
