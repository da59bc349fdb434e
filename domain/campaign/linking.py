"""Opening a linked battle, keeping it in step with its parent, and bringing its losses home."""

import hmac
from collections.abc import Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.battles import (
    BattleBegun,
    BattleOpened,
    BattleReturned,
    Link,
    Summons,
    battle_id,
)
from domain.campaign.hearing import Hearing, Request, with_rolls
from domain.campaign.refusal import Refusal, Why, require
from domain.campaign.rules import AnyRules
from domain.campaign.seats import require_play
from domain.campaign.state import AnyCampaign
from domain.campaign.words import MAX_NAME, REFEREE, SPECTATOR, Seat, Viewer

NEUTRALS: Final = "Neutrals"


def unopened(rules: AnyRules, campaign: AnyCampaign) -> list[Summons]:
    """One whose result a rewind has undone is among these, and so is fought again."""
    if rules.theatre is None:
        return []
    opened = {each.opened.battle for each in campaign.battles}
    summoned = rules.theatre.summons(campaign.position.game)
    return [each for each in summoned if each.battle not in opened]


def decide(hearing: Hearing, command: cmd.BattleCommand) -> Iterator[Struct]:
    campaign, theatre = hearing.campaign, hearing.rules.theatre
    require_play(campaign)
    if theatre is None:
        raise Refusal(Why.NO_LINKED_BATTLE, f"{hearing.rules.name} has no linked battles.")
    if isinstance(command, cmd.Summon):
        yield _open(hearing, command.battle)
        return
    found = [each for each in campaign.battles if each.opened.number == command.number]
    require(found, Why.NO_LINKED_BATTLE, f"The game is not waiting for battle {command.number}.")
    name = found[0].opened.battle
    if isinstance(command, cmd.Begin):
        require(not found[0].begun, Why.NO_LINKED_BATTLE, "That battle has begun already.")
        yield BattleBegun(name, command.number)
        return
    returned = BattleReturned(name, command.number, command.head, command.hash, command.fates)
    dice = hearing.dice()
    yield returned
    yield from with_rolls(dice, theatre.aftermath(campaign.position.game, returned, dice))


def _open(hearing: Hearing, name: str) -> BattleOpened:
    campaign = hearing.campaign
    found = [each for each in unopened(hearing.rules, campaign) if each.battle == name]
    require(found, Why.NO_LINKED_BATTLE, f"The game is not waiting to open battle {name!r}.")
    (summons,) = found
    # Keyed by the secret, or a side could try each place until it found its own.
    text = f"battle\n{campaign.entropy}\n{campaign.stir}\n{summons.place}"
    entropy = hmac.digest(bytes.fromhex(hearing.secret.value), text.encode(), "sha256").hex()
    return BattleOpened(name, campaign.seq + 1, summons.ruleset, summons.sides, entropy)


def charter_of(parent: AnyCampaign, opened: BattleOpened, rules: AnyRules) -> ev.CampaignCreated:
    assert rules.arena, f"{rules.name} is summoned, so it must take linked battles"
    terms = parent.charter
    return replace(
        terms,
        id=battle_id(terms.id, opened.number),
        name=f"Battle {opened.number} of {terms.name}"[:MAX_NAME],
        ruleset=rules.id,
        settings=rules.arena.settings([side.ships for side in opened.sides]),
        vote_policy="unanimous",
        turn_seconds=parent.position.turn_seconds,
        signing_key=parent.signing_key,
        link=Link(terms.id, opened.number, opened.commanders, opened.entropy, parent.secret_index),
    )


def muster(parent: AnyCampaign, opened: BattleOpened) -> Iterator[Request]:
    """The requests that seat a battle's sides and start it."""
    for side in opened.sides:
        player = parent.player(side.commander) if isinstance(side.commander, int) else None
        name = player.name if player and not side.neutral else NEUTRALS
        yield Request(
            "guest", cmd.Join(name, "", player.bot if player else side.commander == "bot")
        )
    yield Request("organiser", cmd.Start())


def viewer_in(link: Link, viewer: Viewer, *, closed: bool) -> Viewer | None:
    """Who a viewer of the parent is in the battle, or None if it may not know of it."""
    if viewer in link.commanders:
        seat: Seat = link.commanders.index(viewer) + 1
        return seat
    return REFEREE if viewer == REFEREE else SPECTATOR if closed else None


def next_step(parent: AnyCampaign, battle: AnyCampaign) -> Request | None:
    """What the host must do in a battle for it to follow its parent."""
    link = battle.charter.link
    if link is None or parent.closed or battle.position.outcome:
        return None
    if battle.secret_index < parent.secret_index:
        return Request("host", cmd.FollowDice())
    for player, commander in zip(battle.players, link.commanders, strict=True):
        if isinstance(commander, int):
            now = parent.player(commander)
            name = player.name if player.name == NEUTRALS else now.name
            if (name, now.bot) != (player.name, player.bot):
                return Request("host", cmd.Replace(player.seat, name, now.bot))
    awaited = any(each.opened.number == link.number for each in parent.battles)
    held = not awaited or parent.phase != "playing"
    if held != battle.paused:
        return Request("host", cmd.Pause() if held else cmd.Resume())
    return None


def has_begun(battle: AnyCampaign) -> bool:
    return battle.position.turn is not None and battle.position.turn.round > 0


def dispatch(
    parent: AnyCampaign, rules: AnyRules, battle: AnyCampaign, head_hash: bytes
) -> Request | None:
    """The news from a battle that its parent has yet to hear."""
    link = battle.charter.link
    found = [each for each in parent.battles if link and each.opened.number == link.number]
    if not found or parent.phase != "playing" or rules.arena is None:
        return None
    number = found[0].opened.number
    if battle.position.outcome:
        fates = rules.arena.fates(battle.position.game)
        return Request("host", cmd.Return(number, battle.seq, head_hash.hex(), fates))
    if has_begun(battle) and not found[0].begun:
        return Request("host", cmd.Begin(number))
    return None
