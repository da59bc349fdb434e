"""Gifts between empires, and the referee's correction of a link."""

from domain.campaign.ruleset.play import Resign
from domain.campaign.types import REFEREE
from domain.games.jump import events as ev
from domain.games.jump.actions import AnswerGift, Correct, OfferGift, SetLink
from tests.games.jump.galaxies import Space, fleet, orders
from tests.support.scene import of_type

ACCEPT = AnswerGift(1, 2, 1, accept=True)


def test_a_gift_changes_hands_only_when_it_is_accepted():
    space = Space(seats=3).system(5).put(1, 5, "escort", "cruiser").put(2, 2, "frigate")
    space.do(1, orders(fleet(1, 2, via=[1])))
    space.do(1, OfferGift(2, 75, (2,)))
    assert (space.empire().treasury, space.told(3), space.view(3).gifts) == (600, [], ())
    space.refuses(1, ACCEPT, "no_gift", "Only the other player")
    space.refuses(3, ACCEPT, "no_gift")
    space.do(2, ACCEPT)
    assert [space.empire(seat).treasury for seat in (1, 2)] == [525, 675]
    assert (space.places(1), space.places(2)) == ({1: 5}, {1: 2, 2: 5})
    assert (space.empire(2).ships[2].hull.kind, space.page(5, seat=2).eu) == ("cruiser", 7)
    assert space.empire().orders.fleets[0].ships == (1,)
    assert space.told(3) == []
    space.refuses(2, ACCEPT, "no_gift")


def test_an_offer_can_be_replaced_declined_or_lapse():
    space = Space(seats=3)
    space.refuses(1, OfferGift(2, 601), "overspend")
    space.refuses(1, OfferGift(2), "bad_gift")
    space.refuses(1, OfferGift(1, 5), "unknown_seat")
    space.refuses(1, OfferGift(2, ships=(1,)), "unknown_ship")
    space.do(1, OfferGift(2, 5))
    space.do(1, OfferGift(2, 600))
    space.refuses(2, ACCEPT, "no_gift")
    (closed,) = of_type(space.set(1, treasury=1).do(2, AnswerGift(1, 2, 2, True)), ev.GiftClosed)
    assert (closed.outcome, space.empire(2).treasury) == ("lapsed", 600)
    space.do(1, OfferGift(2, 1))
    assert of_type(space.do(2, AnswerGift(1, 2, 3, False)), ev.GiftClosed)[0].outcome == "declined"
    space.do(1, OfferGift(2, 1))
    space.do(1, Resign())
    assert space.view(2).gifts == ()


def relink(*link, **more):
    return Correct(SetLink(*link, **more), "Misread.")


def test_the_referee_moves_a_link_and_those_who_knew_it_explore_afresh():
    space = Space().system(5).system(6).link(1, 5).put(1, 1, "escort", "escort")
    space.turn(orders(fleet(1, via=[1])))
    space.do(REFEREE, relink(1, 1, 6))
    assert [space.card(n).exits[0] for n in (1, 5, 6)] == [6, None, 1]
    assert (space.empire().routes, of_type(space.told(2), ev.Unlinked)) == ({}, [])
    assert of_type(space.told(1), ev.Unlinked | ev.Linked) == [ev.Unlinked(1, 1, 5, 1)]
    space.turn(orders(fleet(2, via=[1])))
    assert space.places() == {1: 5, 2: 6}
    space.do(REFEREE, relink(1, 1, 6, two_way=False))
    assert (space.card(6).exits[0], space.card(6).one_way_from) == (None, (1,))
    space.do(REFEREE, relink(1, 1, None))
    assert (space.card(1).exits[0], space.card(6).one_way_from) == (None, ())


def test_a_link_that_the_map_cannot_hold_is_refused():
    space = Space().system(5, exits=1).system(6).link(1, 5)
    for link, saying in (
        ((1, 4, 6), "1 to 3"),
        ((1, 2, 5), "linked to it already"),
        ((1, 2, 1), "linked to it already"),
        ((6, 1, 5), "one-way"),
        ((6, 1, None), "unexplored already"),
    ):
        space.refuses(REFEREE, relink(*link), "bad_correction", saying)
    space.refuses(REFEREE, relink(6, 1, 77), "unknown_system")
