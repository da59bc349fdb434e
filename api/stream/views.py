"""A socket's view, and the frames that bring it up to date."""

from collections.abc import Iterator
from hashlib import sha256
from struct import Struct
from typing import Any, Final, NamedTuple

import jsonpatch
import jsonpointer
from msgspec.json import decode, encode

from projections.views import View

_HEAD: Final = Struct("!I32sI")


class SentView(NamedTuple):
    """Spectators share one answer, so the parts are only windows on it."""

    seq: int
    digest: bytes
    view: memoryview
    ops: memoryview
    """The patch that leads here from the view before, if one was asked for."""

    @staticmethod
    def packed(view: View, patch_from: "SentView | None") -> Iterator[bytes]:
        """It blocks."""
        whole = encode(view)
        yield _HEAD.pack(view.seq, sha256(whole).digest(), len(whole))
        yield whole
        if patch_from:
            found = []
            for some in _changes(decode(patch_from.view), decode(whole), ""):
                found += some
                yield b""
            ops = encode(found)
            is_shorter = len(ops) < len(whole)
            yield ops if is_shorter else b'[{"op":"replace","path":"","value":%s}]' % whole

    @classmethod
    def unpacked(cls, answer: bytes) -> "SentView":
        seq, digest, size = _HEAD.unpack_from(answer)
        rest = memoryview(answer)[_HEAD.size :]
        return cls(seq, digest, rest[:size], rest[size:])

    def frame(self, kind: bytes) -> bytes:
        return b'{"type":"%s","view":%s}' % (kind, self.view)

    @property
    def patch_frame(self) -> bytes:
        return b'{"type":"patch","seq":%d,"ops":%s}' % (self.seq, self.ops)


def _changes(old: Any, new: Any, path: str) -> Iterator[list[Any]]:
    """The library takes 200 ms a megabyte, so it is given only the parts that differ."""
    # Python holds that 1 equals True, and JSON does not.
    if old == new and encode(old) == encode(new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _changes(old[key], new[key], f"{path}/{jsonpointer.escape(key)}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes(pair[0], pair[1], f"{path}/{index}")
    else:
        # Without moves, which take longer to find.
        patch = jsonpatch.JsonPatch.from_diff(old, new, optimization=False)
        yield [{**op, "path": path + op["path"]} for op in patch]
