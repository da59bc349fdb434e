"""The timeline's answers by bisection, against plain sets of records."""

from hypothesis import given
from hypothesis import strategies as st

from domain.campaign.log.timeline import Line, covers, within, without


def records(spans):
    return [seq for span in spans for seq in range(span.first, span.last + 1)]


@given(st.lists(st.none() | st.integers(0, 99), max_size=25), st.data())
def test_any_two_moments_of_a_branching_log(rewinds, data):
    lines = [Line()]
    for seq, back in enumerate(rewinds, start=2):
        to = back is not None and 1 + back % (seq - 1)
        lines.append(Line(lines[to - 1].up_to(to), seq) if to else lines[-1])
    moments = [line.up_to(seq) for seq, line in enumerate(lines, start=1)]
    one, other = (data.draw(st.sampled_from(moments)) for _ in range(2))
    first, last = (data.draw(st.integers(0, 30)) for _ in range(2))
    assert records(without(one, other)) == sorted({*records(one)} - {*records(other)})
    assert all(each.first <= each.last for each in without(one, other))
    assert records(within(one, first, last)) == [n for n in records(one) if first <= n <= last]
    assert covers(one, first) == (first in records(one))
