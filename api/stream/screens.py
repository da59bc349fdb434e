"""What a client would otherwise fetch after each record, in order to show the game."""

import re
from typing import Any, Final

from msgspec import Raw
from msgspec.json import encode

from api.http.routes.audit import RollProof
from api.http.routes.maps import map_svg
from api.stream.frames import Screen, ScreenFrame
from api.stream.patches import Steps, patch
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from infra.archive.export import receipt
from infra.auth.signing import Signer
from infra.dice.proofs import proofs_of
from infra.history.log_view import LogView
from infra.store.rows import CampaignSecrets
from projections.explanations.options import legal_actions, options
from projections.explanations.standings import standings
from projections.narrative.story import passage
from projections.svg.framing import Framing

_PIECE: Final = re.compile(r"(?<=>)(?=<[^/])")
_MOST_PROOFS: Final = 20


class Screens:
    """Its methods block."""

    def __init__(self, viewer: Viewer, signer: Signer, secrets: CampaignSecrets) -> None:
        self._viewer, self._signer, self._secrets = viewer, signer, secrets

    def whole(self, log: LogView, campaign: AnyCampaign) -> Steps:
        game, viewer, offered = log.game, self._viewer, []
        for option in options(game, campaign, viewer):
            offered.append(option)
            yield b""
        picture = _PIECE.split(map_svg(game, campaign, viewer, Framing()).decode())
        yield b""
        legal = legal_actions(game, campaign, viewer)
        return encode(Screen(picture, standings(game, campaign, viewer), legal, offered))

    def first_frame(self, seq: int, screen: bytes) -> bytes:
        return b'{"type":"screen","seq":%d,"screen":%s}' % (seq, screen)

    def next_frame(self, log: LogView, since: int, seq: int, old: memoryview, new: bytes) -> Steps:
        """After a long burst of records it leaves their story and proofs to be fetched."""
        records = [each for each in log.recent if since < each.seq <= seq]
        passages, proofs, signed = [], list[RollProof](), None
        for applied in records:
            passages.append(passage(applied, self._viewer, log.campaign.withdrawn))
            rolls = sum(type(each) is DiceRolled for each in applied.seen_by(self._viewer).events)
            if len(proofs) + rolls <= _MOST_PROOFS:
                found = proofs_of(applied, self._viewer, self._secrets.dice)
                proofs += (RollProof(applied.seq, *each) for each in enumerate(found))
            if applied.seq == seq:
                signed = receipt(self._signer, self._secrets, applied.after, applied.stored.hash)
            yield b""
        ops: Any = Raw((yield from patch(old, new)))
        return encode(ScreenFrame(seq, ops=ops, passages=passages, proofs=proofs, receipt=signed))
