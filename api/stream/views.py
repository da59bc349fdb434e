"""A socket's view, and the frames that bring it up to date."""

from collections.abc import Iterator
from hashlib import sha256
from struct import Struct
from typing import Any, Final, NamedTuple

import jsonpatch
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
            ops = encode(_patch(decode(patch_from.view), decode(whole)))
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


def _patch(old: Any, new: Any) -> Any:
    # Without moves, which take longer to find and which not every client's library gets right.
    return jsonpatch.JsonPatch.from_diff(old, new, optimization=False).patch
