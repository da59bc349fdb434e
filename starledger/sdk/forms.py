"""The fields of an `Offer` that a player fills in. Each has a `title`, and `about` says more."""

from projections.explanations.forms import (
    Choice,
    Schema,
    choice,
    either,
    fixed,
    flag,
    group,
    many,
    whole_number,
    words,
)

__all__ = [
    "Choice",
    "Schema",
    "choice",
    "either",
    "fixed",
    "flag",
    "group",
    "many",
    "whole_number",
    "words",
]
