from dataclasses import replace

import pytest

from domain.campaign.log.codec import Codec, TooNew
from domain.campaign.ruleset.play import Pass
from projections.registry import GAMES
from projections.simulation.sandbox import Sandbox

GAME = GAMES["lightyear"]
VERSION = GAME.rules.version


@pytest.fixture
def applied():
    return Sandbox(GAME, seats=2, seed=1, settings={}).act(1, Pass())


def test_an_old_event_is_upcast_as_it_is_read(applied):
    def rename(record):
        for event in record["events"]:
            if "emblem" in event:
                event["symbol"] = event.pop("emblem")
        return record

    old_body = applied.stored.body.replace(b'"symbol"', b'"emblem"')
    later = Codec(replace(GAME.rules, version=VERSION + 1, upcasts={VERSION: rename}))
    assert later.decode(old_body) == applied.record


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        (b'"format":1', b'"format":2', "record format 2"),
        (b'"rules":%d' % VERSION, b'"rules":77', "rules 77"),
    ],
)
def test_a_record_from_a_later_release_is_refused_by_name(applied, old, new, saying):
    with pytest.raises(TooNew, match=saying):
        GAME.codec.decode(applied.stored.body.replace(old, new))
