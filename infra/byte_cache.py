"""A cache that is bounded by the bytes in it."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Final

_BYTES_A_KEY: Final = 512


class ByteCache:
    """The oldest go first."""

    def __init__(self, most_bytes: int) -> None:
        self._values, self._room = OrderedDict[Hashable, bytes](), most_bytes

    def get(self, key: Hashable) -> bytes | None:
        return self._values.get(key)

    def put(self, key: Hashable, value: bytes) -> None:
        if key not in self._values:
            self._values[key] = value
            self._room -= len(value) + _BYTES_A_KEY
        while self._room < 0:
            self._room += len(self._values.popitem(last=False)[1]) + _BYTES_A_KEY
