"""Which records lead to a position, once rewinds have branched the log."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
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


_first, _last = attrgetter("first"), attrgetter("last")


def covers(spans: Spans, seq: int) -> bool:
    """The spans are in order, here and below."""
    place = bisect_left(spans, seq, key=_last)
    return place < len(spans) and spans[place].first <= seq


def within(spans: Spans, first: int, last: int) -> Spans:
    some = list(spans[bisect_left(spans, first, key=_last) : bisect_right(spans, last, key=_first)])
    if not some or first > last:
        return ()
    some[0] = Span(max(some[0].first, first), some[0].last)
    some[-1] = Span(some[-1].first, min(some[-1].last, last))
    return tuple(some)


def without(line: Spans, other: Spans) -> Spans:
    """The records of one line that another lacks. Lines that have parted never meet again."""
    places = range(min(len(line), len(other)))
    parted = bisect_left(places, True, key=lambda place: line[place] != other[place])
    if parted < len(places) and line[parted].first == other[parted].first:
        return within(line[parted:], other[parted].last + 1, line[-1].last)
    return line[parted:]
