"""Which records lead to a position, once rewinds have branched the log."""

from typing import TypeAlias

from msgspec import Struct


class Span(Struct, frozen=True):
    """A run of consecutive records."""

    first: int
    """The `seq` at which it starts, included."""
    last: int
    """The `seq` at which it ends, included."""


Spans: TypeAlias = tuple[Span, ...]


class Line(Struct, frozen=True):
    """The spans kept by earlier rewinds, then every record from `since` on."""

    kept: Spans = ()
    since: int = 1

    def up_to(self, seq: int) -> Spans:
        return (*self.kept, Span(self.since, seq))


def covers(spans: Spans, seq: int) -> bool:
    return any(span.first <= seq <= span.last for span in spans)


def without(spans: Spans, others: Spans) -> Spans:
    """The records in `spans` that are not in `others`. Both are in order."""
    left: list[Span] = []
    for span in spans:
        first = span.first
        for other in others:
            if other.last < first or other.first > span.last:
                continue
            if other.first > first:
                left.append(Span(first, other.first - 1))
            first = other.last + 1
        if first <= span.last:
            left.append(Span(first, span.last))
    return tuple(left)


def within(spans: Spans, first: int, last: int) -> Spans:
    clipped = (Span(max(span.first, first), min(span.last, last)) for span in spans)
    return tuple(span for span in clipped if span.first <= span.last)
