"""Money and ships that one empire gives another, with the consent of both."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.ruleset.postings import Posted
from domain.games.jump import events as ev
from domain.games.jump.actions import AnswerGift, OfferGift
from domain.games.jump.errors import RuleError
from domain.games.jump.orders import own_ship, require_rival, stand_down
from domain.games.jump.state import Empire, Galaxy, Gift, Ship
from domain.games.jump.tables import in_eu


def offer(state: Galaxy, empire: Empire, action: OfferGift) -> Iterator[ev.Event]:
    with Faults() as faults:
        with faults.about("to"):
            require_rival(
                action.to, [e.seat for e in state.survivors if e.race and e is not empire]
            )
        with faults.about("points"):
            require(action.points or action.ships, RuleError.BAD_GIFT, "Offer money or a ship.")
            require(
                action.points <= empire.treasury,
                RuleError.OVERSPEND,
                f"You have only {in_eu(empire.treasury)}. Offer less.",
            )
        for n, number in enumerate(action.ships):
            with faults.about("ships", n):
                own_ship(empire, number)
    hulls = tuple(empire.ships[number].hull for number in dict.fromkeys(action.ships))
    number = state.gifts_offered.get((empire.seat, action.to), 0) + 1
    yield ev.GiftOffered(Gift(empire.seat, action.to, number, action.points, hulls))


def answer(state: Galaxy, empire: Empire, action: AnswerGift) -> Iterator[ev.Event]:
    gift = state.gifts.get((action.seat, action.to))
    if not gift or gift.number != action.number or empire.seat not in (gift.seat, gift.to):
        detail = "That gift is not on offer. Choose one that your view lists."
        raise Refusal(RuleError.NO_GIFT, detail, at="number")
    if not action.accept:
        yield ev.GiftClosed(gift, "declined" if empire.seat == gift.to else "withdrawn")
        return
    require(
        empire.seat == gift.to,
        RuleError.NO_GIFT,
        "Only the other player can accept your gift. Wait for them, or withdraw it.",
        at="accept",
    )
    require(
        state.stage != "resolving",
        RuleError.BAD_GIFT,
        "This turn's orders are being carried out. Accept the gift once its battles are over.",
        at="accept",
    )
    giver = state.empires[gift.seat]
    if gift.points > giver.treasury or any(hull.id not in giver.ships for hull in gift.ships):
        yield ev.GiftClosed(gift, "lapsed")
    else:
        yield from _hand_over(gift, giver, empire)


def _hand_over(gift: Gift, giver: Empire, receiver: Empire) -> Iterator[ev.Event]:
    yield ev.GiftClosed(gift, "accepted")
    if gift.points:
        yield Posted(giver.account, receiver.account, "points", gift.points, "gift")
    if numbers := tuple(hull.id for hull in gift.ships):
        yield from stand_down(giver, numbers)
        yield ev.Decommissioned(giver.seat, numbers)
        ships = (
            Ship(replace(hull, id=number), giver.ships[hull.id].system)
            for number, hull in enumerate(gift.ships, start=receiver.hulls_made + 1)
        )
        yield ev.Commissioned(receiver.seat, tuple(ships))
