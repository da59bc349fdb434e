"""Pages of records, which end at a number of bytes as well as at a number of records."""

from collections.abc import Iterable, Iterator

from api import limits


def up_to_bytes(items: Iterable[bytes], most: int | None = None) -> Iterator[bytes]:
    """The item that reaches the limit is the last, so there is always room for one."""
    left = most or limits.PAGE_BYTES
    for item in items:
        yield item
        left -= len(item)
        if left <= 0:
            return


def json_page(field: str, items: Iterable[bytes], head: int) -> Iterator[bytes]:
    """An object with a list of items that are JSON already, and the log's `head`."""
    yield b'{"%s":[' % field.encode()
    for number, item in enumerate(up_to_bytes(items)):
        yield b"," + item if number else item
    yield b'],"head":%d}' % head
