"""`released` has the contract of each release: `gzip -n < openapi/openapi.json` adds one."""

import gzip
import json
from copy import deepcopy
from functools import reduce
from pathlib import Path

import pytest

from tests.contract.breaking import Comparison
from tests.contract.checking import committed

RELEASED = sorted(Path(__file__).with_name("released").glob("*.json.gz"))
TYPE = "components schemas"
LOG = "paths /v1/campaigns/{id}/log get"


def test_no_released_contract_is_broken():
    assert RELEASED
    for path in RELEASED:
        old = json.loads(gzip.decompress(path.read_bytes()))
        assert Comparison(old, committed("openapi")).breaks == []


def limit(parameters):
    return next(each for each in parameters if each["name"] == "limit")


def breaks_after(place, change):
    document = deepcopy(committed("openapi"))
    change(reduce(lambda node, key: node[key], place.split(), document))
    return Comparison(committed("openapi"), document).breaks


@pytest.mark.parametrize(
    ("place", "change", "found"),
    [
        ("paths", lambda n: n.pop("/v1/rulesets"), "list_rulesets is gone"),
        (
            LOG,
            lambda n: n["parameters"].remove(limit(n["parameters"])),
            "get_log.query.limit is gone",
        ),
        (
            f"{LOG} parameters",
            lambda n: limit(n).update(required=True),
            "get_log.query.limit is now required",
        ),
        (
            f"{LOG} parameters",
            lambda n: limit(n)["schema"].update(maximum=9),
            "get_log.query.limit has a tighter maximum",
        ),
        (
            f"{LOG} responses 401 x-codes",
            lambda n: n.remove("bad_token"),
            "get_log 401 has lost bad_token",
        ),
        (f"{TYPE} View properties", lambda n: n.pop("awaiting"), "View.awaiting is gone"),
        (f"{TYPE} View required", lambda n: n.remove("seq"), "View.seq is now optional"),
        (
            f"{TYPE} View properties",
            lambda n: n.update(seq={"anyOf": [n["seq"], {"type": "null"}]}),
            "View.seq can now be null",
        ),
        (f"{TYPE} Act required", lambda n: n.append("faces"), "Act.faces is now required"),
        (
            f"{TYPE} Action oneOf",
            lambda n: n.remove({"$ref": "#/components/schemas/Pass"}),
            "Action can no longer be Pass",
        ),
        (
            f"{TYPE} DiceRolled properties faces items",
            lambda n: n.update(type="string"),
            "DiceRolled.faces[] can no longer be integer",
        ),
        (
            f"{TYPE} HelloFrame properties views",
            lambda n: n.update(default=True),
            "HelloFrame.views has another default",
        ),
        (
            f"{TYPE} PowerSettings properties round_limit",
            lambda n: n.pop("x-default"),
            "PowerSettings.round_limit has another default",
        ),
        (
            f"{TYPE} CampaignCreated properties seed anyOf",
            lambda n: n[0].update(format="int32"),
            "CampaignCreated.seed has another format",
        ),
        (
            f"{TYPE} AcceptedFrame properties type",
            lambda n: n.update(const="ok"),
            "AcceptedFrame.type has another const",
        ),
        (
            f"{TYPE} WebhookRequest properties format enum",
            lambda n: n.remove("discord"),
            "WebhookRequest.format has lost discord",
        ),
    ],
)
def test_a_break_is_found(place, change, found):
    assert found in breaks_after(place, change)


@pytest.mark.parametrize(
    ("place", "change"),
    [
        (
            f"{TYPE} View",
            lambda n: (
                n["properties"].update(mood={"type": "string"}),
                n["required"].append("mood"),
            ),
        ),
        (f"{TYPE} Act properties", lambda n: n.update(note={"type": "string"})),
        (f"{TYPE} Event oneOf", lambda n: n.append({"$ref": "#/components/schemas/Comet"})),
        (f"{LOG} parameters", lambda n: limit(n)["schema"].update(maximum=9999)),
    ],
)
def test_an_addition_is_no_break(place, change):
    assert breaks_after(place, change) == []
