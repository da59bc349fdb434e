"""Checking that each roll of a log is the one that the host was bound to."""

import re
from array import array
from collections import Counter
from typing import Final

from domain.campaign.battles.types import BattleOpened
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import (
    LAST_SECRET,
    BadProof,
    DiceSource,
    Secret,
    Vrf,
    faces_from,
    pooled,
    private_dice_key,
    proved_battle_entropy,
    roll_input,
    seeded_chain,
)
from domain.campaign.events import CampaignCreated
from domain.campaign.log.timeline import Spans, covers
from domain.campaign.types import MAX_NUMBER, REFEREE
from projections.audit.format import Counted, Header, UnsoundExport, require_sound
from projections.audit.running_totals import RunningTotals

_LARGEST_DIE: Final = 1000


def _from_hex(text: object, size: int, cause: str) -> bytes:
    if not (isinstance(text, str) and re.fullmatch(f"[0-9a-f]{{{2 * size}}}", text)):
        raise UnsoundExport(cause)
    return bytes.fromhex(text)


class DiceChecker:
    """It is made at record 1. The `spans` that it is given are the current record's branch."""

    def __init__(
        self, header: Header, terms: CampaignCreated, vrf: Vrf, counts: Counter[Counted]
    ) -> None:
        self._header, self._terms, self._counts = header, terms, counts
        self.entropies: list[str] = []
        self.secret_index = terms.link.secret_index if terms.link else 0
        self._entropy: str | None = None
        self._secret: Secret | None = None
        self._stir = 0
        self._rolls = RunningTotals()
        self._turns = array("q")
        self._turns_began = array("q")
        self._vrf = vrf if terms.dice == "proved" else None
        known = header.dice_secret
        if known:
            self._require_committed(known)
        if terms.seed is not None:
            require_sound(known == seeded_chain(terms.seed), "its dice are not its seed's")
        if self._vrf:
            self._key = _from_hex(terms.dice_key, 32, "its dice key is missing or malformed")
            require_sound(vrf.is_valid_key(self._key), "its dice key is not a valid key")
            require_sound(
                not known or vrf.public_key(private_dice_key(known)) == self._key,
                "its dice key is not that of the header's dice secret",
            )

    def _require_committed(self, secret: Secret) -> None:
        _from_hex(secret.value, 32, "a dice secret is malformed")
        require_sound(0 <= secret.index <= LAST_SECRET, "a dice secret is malformed")
        require_sound(
            secret.commitment == self._terms.dice_commitment,
            f"dice secret {secret.index} is not the one that record 1 commits the host to",
        )

    @property
    def secret(self) -> Secret | None:
        """The dice secret in force, if the export holds it."""
        known = self._header.dice_secret
        if known is None or known.index < self.secret_index:
            return None
        if self._secret is None or self._secret.index != self.secret_index:
            self._secret = known.back_to(self.secret_index)
        return self._secret

    def start(self, entropy: str) -> None:
        link, given = self._terms.link, () if self._terms.dice == "seeded" else self.entropies
        fair = self._entropy is None and entropy == (link.entropy if link else pooled(given))
        require_sound(fair, "its entropy is not what the seats gave")
        self._entropy = entropy

    def open(self, secret: Secret) -> None:
        self._require_committed(secret)
        require_sound(secret.index == self.secret_index, "it opens the wrong dice secret")
        require_sound(self.secret, "it opens a dice secret that the header leaves out")
        self.secret_index += 1

    def rewind(self, seq: int) -> None:
        self._stir = seq if self._terms.rewind_dice == "fresh" else 0

    def begin_turn(self, turn: int, seq: int) -> None:
        if not 0 <= turn <= MAX_NUMBER:
            raise UnsoundExport(f"it begins turn {turn}")
        self._turns.append(turn)
        self._turns_began.append(seq)

    def check_battle(self, opened: BattleOpened, spans: Spans) -> None:
        if self._vrf:
            latest = zip(reversed(self._turns), reversed(self._turns_began), strict=True)
            turn = next((turn for turn, seq in latest if covers(spans, seq)), 0)
            due = proved_battle_entropy(self._entropy or "", self._stir, turn, opened.battle)
            require_sound(opened.entropy == due, "the battle's entropy is not the one that is due")

    def follows(self, parent: "DiceChecker") -> bool:
        """Whether these are the dice that a linked battle of that campaign must have."""
        shared = ("dice", "dice_commitment", "dice_key", "rewind_dice")
        return self.secret_index <= parent.secret_index and all(
            getattr(self._terms, name) == getattr(parent._terms, name) for name in shared
        )

    def check(self, roll: DiceRolled, proof: object, seq: int, spans: Spans) -> None:
        name = f"the d{roll.die} for {roll.purpose}"
        on_the_die = roll.faces and all(1 <= face <= roll.die for face in roll.faces)
        require_sound(
            on_the_die and roll.die <= _LARGEST_DIE, f"{name} cannot show {list(roll.faces)}"
        )
        if self._entropy is None:
            raise UnsoundExport(f"{name} is rolled before play has started")
        self._count(roll, name, seq, spans)

        which = (roll.subject, roll.purpose, roll.turn, roll.count)
        if roll.declared:
            require_sound(
                self._terms.dice == "declared", f"{name} is declared, and these dice are not"
            )
            self._counts["declared"] += 1
            return
        if self._vrf and (proof is not None or not self.secret):
            require_sound(proof is not None, f"{name} has no proof")
            text = roll_input(self._entropy, self._stir, *which)
            given = _from_hex(proof, 80, f"the proof of {name} is malformed")
            try:
                output = self._vrf.verify(self._key, text, given)
            except BadProof as cause:
                raise UnsoundExport(f"the proof of {name} is false: {cause}") from None
            basis, faces = "its proof", faces_from(output, text, roll.die, len(roll.faces))
        elif secret := self.secret:
            source = DiceSource(secret.value, self._entropy, self._stir, self._vrf)
            basis, faces = "the dice secret", source.draw(roll.die, len(roll.faces), *which)
        else:
            self._counts["sealed"] += 1
            return
        require_sound(
            faces == roll.faces, f"{name} shows {list(roll.faces)}, and {basis} gives {list(faces)}"
        )
        self._counts["proved"] += 1

    def _count(self, roll: DiceRolled, name: str, seq: int, spans: Spans) -> None:
        """Skipping a count would let a host pass over a roll that it did not like."""
        key = (roll.subject, roll.purpose, roll.turn)
        earlier = self._rolls.total(key, spans)
        sees_all = self._header.complete or self._header.viewer == REFEREE
        require_sound(
            roll.count == earlier if sees_all else earlier <= roll.count <= MAX_NUMBER,
            f"{name} has the count {roll.count}, after {earlier} such rolls",
        )
        self._counts["after_unseen"] += roll.count > earlier
        self._rolls.add(key, seq, roll.count + 1 - earlier)
