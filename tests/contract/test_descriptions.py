"""Every field of the contract tells a client's author something."""

import re
from typing import get_args

import pytest

from api.contract.types import Types
from domain.campaign.types import Name
from projections.registry import GAMES

OF_ANY_NAME = get_args(Name)[1].description
FILLER = {"a", "an", "the", "of", "its", "s", "this", "that", "is", "it", "for", "list", "value"}


def words(text):
    split = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()
    return {word.removesuffix("s") for word in re.findall("[a-z0-9]+", split) if word not in FILLER}


def says_something(type_name, field, description):
    description = description.removesuffix(OF_ANY_NAME).strip()
    return description.endswith(".") and bool(words(description) - words(f"{type_name} {field}"))


def owner(type_name):
    return next((game for game in GAMES if re.match(f"(New)?{game.title()}", type_name)), "shared")


@pytest.fixture(scope="module")
def schemas():
    return Types(GAMES).schemas


@pytest.mark.parametrize("part", [*GAMES, "shared"])
def test_every_type_and_field_is_described(schemas, part):
    types = {name: schema for name, schema in schemas.items() if owner(name) == part}
    assert types
    lacking = [name for name, schema in types.items() if not schema.get("description")]
    lacking += [
        f"{name}.{field}"
        for name, schema in types.items()
        for field, each in schema.get("properties", {}).items()
        if not says_something(name, field, each.get("description", ""))
    ]
    assert not lacking, " ".join(lacking)


@pytest.mark.parametrize("empty", ["", "The ship's hull points.", "Hull points left", OF_ANY_NAME])
def test_a_description_that_repeats_the_name_is_not_one(empty):
    assert not says_something("VectorShip", "hull_points", empty)
    assert says_something("VectorShip", "hull_points", "What is left. At 0 it is destroyed.")
