"""What happens at the table, outside the game itself, in words."""

from datetime import datetime
from typing import Final, assert_never

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.state import AnyCampaign
from domain.campaign.text import listed
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.narrative.house_rules import asked_for, changes
from projections.narrative.phrases import Names, duration
from projections.narrative.quoting import named, quoted


def moment(game: AnyGame, campaign: AnyCampaign) -> str:
    turn = campaign.position.turn
    return f"{game.round_name.lower()} {turn.round}" if turn and turn.round else "set-up"


def _date(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M} UTC"


def sender(event: ev.MessageSent, who: Names) -> str:
    to = f" to {who.all(event.to)}" if event.to else ""
    name = who(event.sender) if isinstance(event.sender, int) else f"the {event.sender}"
    return f"Message from {name}{to}"


def _motion(motion: cmd.Motion, who: Names) -> str:
    match motion:
        case cmd.RewindMotion():
            asked = "rewind the game"
        case cmd.OpenDiceMotion():
            asked = "open the dice"
        case cmd.CloseMotion():
            asked = "close the campaign"
        case cmd.AmendMotion():
            asked = f"set {listed(list(asked_for(motion)))}"
        case cmd.ReplaceMotion():
            asked = f"replace {who(motion.seat)}"
    return f"{asked}: {quoted(motion.reason)}" if motion.reason else f"{asked}."


_PURPOSES: Final[dict[type, str]] = {
    cmd.RewindMotion: "rewind",
    cmd.OpenDiceMotion: "open the dice",
    cmd.CloseMotion: "close the campaign",
    cmd.AmendMotion: "amend the house rules",
    cmd.ReplaceMotion: "replace a player",
}


def _proposal(number: int, applied: AppliedRecord) -> str:
    """Only one of each kind is open at a time. One that this record opens has just been told."""
    motions = (p.opened.motion for p in applied.before.proposals if p.opened.proposal == number)
    return "proposal" + "".join(f" to {_PURPOSES[type(each)]}" for each in motions)


def _writer(event: ev.MessageWithdrawn, who: Names) -> str:
    return who.of(event.sender) if isinstance(event.sender, int) else f"the {event.sender}'s"


def _standings(event: ev.StandingsPublished, who: Names) -> str:
    words = f": {quoted(event.text)}" if event.text else "."
    rows = (
        f" {who(each.seat)}: {'; '.join(f'{s.name} {s.value:,}' for s in each.scores)}."
        for each in event.seats
        if each.scores
    )
    return f"The referee publishes the standings{words}{''.join(rows)}"


def _a_bot(event: ev.SeatJoined | ev.SeatReplaced) -> str:
    return {"easy": "an easy bot", "hard": "a hard bot"}.get(event.level or "", "a bot")


def tell(event: ev.CampaignEvent, applied: AppliedRecord, who: Names) -> str:
    match event:
        case ev.CampaignCreated():
            return f"{named(event.name)} is created."
        case ev.SeatJoined():
            return f"{named(event.name)}{f', {_a_bot(event)},' if event.bot else ''} takes a seat."
        case ev.SeatLeft():
            name = Names.at(applied.before)(event.seat)
            return (
                f"The organiser removes {name}." if event.by == "organiser" else f"{name} leaves."
            )
        case ev.TermsChanged():
            made = list(changes(applied.game.rules, applied.before, applied.after)) or [
                "They are as they were."
            ]
            return " ".join(["The organiser sets the terms.", *made])
        case ev.CampaignStarted():
            return "Play begins."
        case ev.Invited():
            return "The organiser invites another player."
        case ev.SeatAdmitted():
            return f"{who(event.seat)} enters the game."
        case ev.Paused():
            return "Play is paused."
        case ev.Resumed():
            return "Play resumes."
        case ev.RulesUpgraded():
            return f"Version {event.version} of the rules applies from here."
        case ev.KeyChanged():
            return "The campaign moves to a new host."
        case ev.TimedOut():
            away = " They keep missing turns, so they count as away until they act." * event.away
            late = who(event.seat) if event.seat else "The referee"
            return f"{late} is out of time, and the clock passes.{away}"
        case ev.DeadlineSet():
            whose = who.of(event.seat) if event.seat else "the"
            return f"The organiser sets {whose} deadline to {_date(event.ends)}."
        case ev.SeatAway():
            meanwhile = "A bot stands in" if event.stand_in == "bot" else "Their turns are passed"
            return f"{who(event.seat)} is away until {_date(event.until)}. {meanwhile}."
        case ev.SeatReturned():
            return f"{who(event.seat)} is back."
        case ev.TakenBack():
            return f"{who(event.seat)} takes their last action back."
        case ev.Decreed():
            return f"The referee decides to {_motion(event.motion, who)}"
        case ev.TurnResolved():
            reason = f": {quoted(event.reason)}" if event.reason else "."
            return f"The referee resolves the turn now, and passes for anyone who is late{reason}"
        case ev.StandingsPublished():
            return _standings(event, who)
        case ev.MessageWithdrawn():
            writer = "a message" if event.by == event.sender else f"{_writer(event, who)} message"
            by = "The referee" if event.by != event.sender else who.actor(event.by)
            return f"{by} withdraws {writer}."
        case ev.Extended():
            return f"The organiser adds {duration(event.seconds)} to the clock."
        case ev.TimeGivenBack():
            return "The time that the server was down is given back."
        case ev.MessageSent():
            return f"{sender(event, who)}: {quoted(event.text)}"
        case ev.SeatVacated():
            return f"The organiser may now hand on {who.of(event.seat)} seat."
        case ev.SeatReplaced():
            return (
                f"{Names.at(applied.before).of(event.seat)} seat passes to "
                f"{_a_bot(event) if event.bot else 'a new player'}, as {named(event.name)}."
            ) + " Its sealed orders wait for their word." * event.reopened
        case ev.TokenChanged():
            shared = {
                "spectator": "The spectators have a new link",
                "invite": "There is a new invite",
            }
            news = shared.get(event.shared or "", f"{who.actor(event.holder)} has a new token")
            return f"{news}{', from the operator' * (event.by == 'host')}."
        case ev.Amended():
            return " ".join(
                [
                    "The house rules are amended.",
                    *changes(applied.game.rules, applied.before, applied.after),
                ]
            )
        case ev.ProposalOpened():
            return f"{who(event.seat)} proposes to {_motion(event.motion, who)}"
        case ev.VoteCast():
            side = "for" if event.agree else "against"
            return f"{who(event.seat)} votes {side} the {_proposal(event.proposal, applied)}."
        case ev.Ruled():
            verdict = "upholds" if event.uphold else "rejects"
            proposal = _proposal(event.proposal, applied)
            return f"The referee {verdict} the {proposal}: {quoted(event.reason)}"
        case ev.ProposalSettled():
            verb = "has" if event.status == "lapsed" else "is"
            return f"The {_proposal(event.proposal, applied)} {verb} {event.status}."
        case ev.Rewound():
            return f"The game goes back to {moment(applied.game, applied.after)}."
        case ev.DiceOpened() if applied.after.terms.dice == "proved":
            return "The key to the dice is published, so the hidden rolls can be checked too."
        case ev.DiceOpened():
            return "The dice are opened, so every roll so far can be checked."
        case ev.CampaignClosed():
            return "The campaign is closed, and its whole log is open."
        case _:
            assert_never(event)
