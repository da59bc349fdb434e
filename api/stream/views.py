"""A socket's view and screen, and the frames that bring them up to date."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import accumulate, pairwise
from struct import Struct
from typing import Final, NamedTuple

from msgspec.json import encode

from api.stream.patches import patch
from api.stream.screens import Screens
from domain.campaign.state import AnyCampaign
from infra.history.log_view import LogView
from projections.views import View

_HEAD: Final = Struct("!I32s4I")


class SentView(NamedTuple):
    """Spectators share one answer, so the parts are only windows on it."""

    seq: int
    digest: bytes
    view: memoryview
    ops: memoryview
    """The patch that leads here from the view before, if one was asked for."""
    screen: memoryview
    screen_frame: memoryview

    @staticmethod
    def packed(
        log: LogView,
        campaign: AnyCampaign,
        view: View,
        before: "SentView | None",
        *,
        patches: bool,
        screens: Screens | None,
    ) -> Iterator[bytes]:
        """It blocks."""
        whole, ops, screen, frame = encode(view), b"", b"", b""
        if before and patches:
            ops = yield from patch(before.view, whole)
        if screens:
            screen = yield from screens.whole(log, campaign)
            if before:
                frame = yield from screens.next_frame(
                    log, before.seq, view.seq, before.screen, screen
                )
            else:
                frame = screens.first_frame(view.seq, screen)
        parts = whole, ops, screen, frame
        yield _HEAD.pack(view.seq, sha256(whole).digest(), *map(len, parts))
        yield from parts

    @classmethod
    def unpacked(cls, answer: bytes) -> "SentView":
        seq, digest, *sizes = _HEAD.unpack_from(answer)
        bounds, whole = pairwise(accumulate(sizes, initial=_HEAD.size)), memoryview(answer)
        return cls(seq, digest, *(whole[start:end] for start, end in bounds))

    def frame(self, kind: bytes) -> bytes:
        return b'{"type":"%s","view":%s}' % (kind, self.view)

    @property
    def patch_frame(self) -> bytes:
        return b'{"type":"patch","seq":%d,"ops":%s}' % (self.seq, self.ops)
