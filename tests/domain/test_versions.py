from dataclasses import replace

import pytest

from domain.campaign.play import Pass
from domain.campaign.records import Codec, TooNew
from projections.registry import GAMES
from projections.sandbox import Sandbox

GAME = GAMES["lightyear"]


@pytest.fixture
def moment():
    return Sandbox(GAME, seats=2, seed=1, settings={}).act(1, Pass())


def test_an_old_event_is_upcast_as_it_is_read(moment):
    def rename(record):
        for event in record["events"]:
            if "emblem" in event:
                event["symbol"] = event.pop("emblem")
        return record

    old_body = moment.sealed.body.replace(b'"symbol"', b'"emblem"')
    later = Codec(replace(GAME.rules, version=3, upcasts={2: rename}))
    assert later.decode(old_body) == moment.record


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [(b'"format":1', b'"format":2', "record format 2"), (b'"rules":1', b'"rules":7', "rules 7")],
)
def test_a_record_from_a_later_release_is_refused_by_name(moment, old, new, saying):
    with pytest.raises(TooNew, match=saying):
        GAME.codec.decode(moment.sealed.body.replace(old, new))
