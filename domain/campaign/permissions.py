"""Who may give each command."""

from domain.campaign import commands as cmd
from domain.campaign import seats
from domain.campaign.context import DecisionContext


def may(context: DecisionContext, command: cmd.Command) -> bool:
    """The routes check roles too; this is what holds an audited log to them."""
    campaign, actor = context.campaign, context.request.actor
    match command:
        case cmd.Create() | cmd.Invite() | cmd.Start() | cmd.ChangeTerms():
            return actor == "organiser"
        case cmd.Extend() | cmd.SetDeadline():
            return actor == "organiser"
        case cmd.Leave():
            return actor in ("organiser", command.seat)
        case cmd.GoAway() | cmd.ComeBack() if campaign.terms.link:
            return actor == "host" and campaign.is_seat(command.seat)
        case cmd.GoAway():
            return actor == command.seat and campaign.is_seat(actor)
        case cmd.ComeBack():
            return actor in ("clock", command.seat)
        case cmd.Pause() | cmd.Say() | cmd.Rotate() if actor == "host":
            return True
        case cmd.Pause() | cmd.Resume():
            return actor == ("host" if campaign.terms.link else "organiser")
        case cmd.FollowDice():
            return actor == "host" and campaign.terms.link is not None
        case cmd.Rule() | cmd.Decree() | cmd.ResolveTurn() | cmd.PublishStandings():
            return actor == "organiser" and campaign.terms.refereed
        case cmd.Join():
            return actor == "guest"
        case cmd.Lapse() | cmd.Expire():
            return actor == "clock"
        case (
            cmd.ChangeKey()
            | cmd.OpenLinkedBattle()
            | cmd.BeginLinkedBattle()
            | cmd.ReturnLinkedBattle()
            | cmd.GiveBack()
        ):
            return actor == "host"
        case cmd.Readmit():
            return actor == "host" and command.seat == seats.awaiting_entry(context.rules, campaign)
        case cmd.Replace() if campaign.terms.link:
            return actor == "host"
        case cmd.Replace():
            allowed = campaign.terms.refereed or command.seat in campaign.vacated
            return actor == command.seat or (actor == "organiser" and allowed)
        case cmd.Rotate() if command.of is not None:
            return actor == "organiser" and command.of == "spectator"
        case cmd.Close() | cmd.Say() | cmd.WithdrawMessage() | cmd.Rotate():
            return actor == "organiser" or campaign.is_seat(actor)
        case cmd.Propose() | cmd.Vote() | cmd.Withdraw() | cmd.TakeBack():
            return campaign.is_seat(actor)
