"""The checks that need no game's rules: the chain, the dice and the postings."""

from collections import Counter
from hashlib import sha256
from typing import Final, Literal, TypeAlias, get_args

import msgspec
from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.battles.types import BattleOpened, BattleReturned, Link, battle_id
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import LAST_SECRET, DiceSource, Secret, pooled, seeded_chain
from domain.campaign.log.chain import GENESIS, link
from domain.campaign.log.timeline import Line, Spans, without
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import MAX_NUMBER
from projections.audit.format import (
    BattleHeader,
    ExportedRecord,
    Header,
    ShownRecord,
    UnsoundExport,
    require_sound,
)
from projections.audit.running_totals import RunningTotals

_Followed: TypeAlias = (
    DiceRolled
    | Posted
    | ev.CampaignCreated
    | ev.SeatJoined
    | ev.CampaignStarted
    | ev.KeyChanged
    | ev.Rewound
    | ev.DiceOpened
    | ev.CampaignClosed
    | BattleOpened
    | BattleReturned
)
_BY_TAG: Final = {kind.__struct_config__.tag: kind for kind in get_args(_Followed)}
_LARGEST_DIE: Final = 1000

Counted: TypeAlias = Literal["whole", "proved", "sealed", "declared", "after_unseen", "postings"]


def _require_secret(secret: Secret, commitment: str) -> None:
    well_formed = 0 <= secret.index <= LAST_SECRET and len(secret.value) == 64
    require_sound(
        well_formed and set(secret.value) <= set("0123456789abcdef"), "a dice secret is malformed"
    )
    require_sound(
        secret.commitment == commitment,
        f"dice secret {secret.index} is not the one that record 1 commits the host to",
    )


class LogChecker:
    """Follows an export record by record."""

    def __init__(self, header: Header, link: Link | None = None) -> None:
        self.header = header
        self.link = link
        self.opened: dict[int, tuple[BattleOpened, int]] = {}
        """Each linked battle, and the dice secret in force when it was opened."""
        self.returned: dict[int, BattleReturned] = {}
        self._unseen: list[int] = []
        self.seq = 0
        self.hash = GENESIS
        self.signing_keys: list[tuple[int, str]] = []
        """Each key, and the record that names it."""
        self.closed = False
        self.counts: Counter[Counted] = Counter()
        self.entropies: list[str] = []
        self._entropy: str | None = None
        self.secret_index = link.secret_index if link else 0
        self._secret: Secret | None = None
        self._stir = 0
        self._lines = [Line()]
        self._rolls = RunningTotals()
        self._balances = RunningTotals()

    def follow(self, line: ExportedRecord) -> None:
        expected = self.seq + 1
        require_sound(
            line.seq == expected, f"record {line.seq} stands where record {expected} should"
        )
        require_sound(not self.closed, "it follows the record that closed the campaign")
        require_sound(
            line.seq <= self.header.head, f"the header ends the log at {self.header.head}"
        )
        self.seq, self.hash = line.seq, link(self.hash, bytes.fromhex(line.digest))
        require_sound(
            self.hash.hex() == line.hash, "its hash does not follow from the record before it"
        )
        self._check_contents(line)
        tags = [event.get("type") for event in line.events]
        require_sound(
            (tags == ["campaign_created"]) if line.seq == 1 else "campaign_created" not in tags,
            "a campaign is created by its first record, and by no other",
        )
        for tag, event in zip(tags, line.events, strict=True):
            if isinstance(tag, str) and tag in _BY_TAG:
                try:
                    self._event(msgspec.convert(event, _BY_TAG[tag]))
                except msgspec.ValidationError as error:
                    raise UnsoundExport(f"its {tag} event is malformed: {error}") from None

    def _check_contents(self, line: ExportedRecord) -> None:
        if line.salt is None or line.stored is None:
            names_a_key = line.seq == 1 or any(e.get("type") == "key_changed" for e in line.events)
            require_sound(
                not (self.header.complete or names_a_key), "its salt or stored text is missing"
            )
            return
        digest = sha256(bytes.fromhex(line.salt) + line.stored.encode()).hexdigest()
        require_sound(digest == line.digest, "its stored text does not match its digest")
        try:
            stored = msgspec.json.decode(line.stored, type=ShownRecord)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise UnsoundExport(f"its stored text is not a record: {error}") from None
        shown = ShownRecord.on(line)
        for name in ShownRecord.__struct_fields__:
            require_sound(
                getattr(shown, name) == getattr(stored, name),
                f"its `{name}` is not what its stored text says",
            )
        self.counts["whole"] += 1

    def _event(self, event: _Followed) -> None:
        match event:
            case DiceRolled():
                self._roll(event)
            case Posted():
                require_sound(
                    0 < event.amount <= MAX_NUMBER, f"it posts an amount of {event.amount}"
                )
                self._balances.add((event.source, event.resource), self.seq, -event.amount)
                self._balances.add((event.target, event.resource), self.seq, event.amount)
                self.counts["postings"] += 1
            case ev.CampaignCreated():
                self._found(event)
            case ev.SeatJoined():
                self.entropies.append(event.entropy)
            case ev.CampaignStarted():
                given = () if self.terms.dice == "seeded" else self.entropies
                due = self.link.entropy if self.link else pooled(given)
                fair = self._entropy is None and event.entropy == due
                require_sound(fair, "its entropy is not what the seats gave")
                self._entropy = event.entropy
            case ev.KeyChanged():
                self.signing_keys.append((self.seq, event.signing_key))
            case ev.Rewound():
                self._rewind(event)
            case ev.DiceOpened():
                _require_secret(event.secret, self.terms.dice_commitment)
                require_sound(
                    event.secret.index == self.secret_index, "it opens the wrong dice secret"
                )
                require_sound(self.secret, "it opens a dice secret that the header leaves out")
                self.secret_index += 1
            case ev.CampaignClosed():
                self.closed = True
            case BattleOpened():
                require_sound(
                    event.number == self.seq and not self.link, "it misnumbers a linked battle"
                )
                self.opened[self.seq] = event, self.secret_index
                self._unseen.append(self.seq)
            case BattleReturned():
                once = event.number in self.opened and event.number not in self.returned
                require_sound(once, f"it returns battle {event.number}, which is not open")
                self.returned[event.number] = event

    def _found(self, terms: ev.CampaignCreated) -> None:
        header = self.header
        self.terms = terms
        self.signing_keys.append((1, terms.signing_key))
        require_sound(
            (terms.id, terms.ruleset) == (header.campaign, header.ruleset),
            "it is not the campaign that the header names",
        )
        require_sound(terms.link == self.link, "it is not linked as the parent's record says")
        if header.dice_secret:
            _require_secret(header.dice_secret, terms.dice_commitment)
        if terms.seed is not None:
            require_sound(
                header.dice_secret == seeded_chain(terms.seed), "its dice are not its seed's"
            )

    @property
    def secret(self) -> Secret | None:
        """The dice secret in force, if the export holds it."""
        known = self.header.dice_secret
        if known is None or known.index < self.secret_index:
            return None
        if self._secret is None or self._secret.index != self.secret_index:
            self._secret = known.back_to(self.secret_index)
        return self._secret

    def _spans(self, seq: int) -> Spans:
        return next(line for line in reversed(self._lines) if line.since <= seq).up_to(seq)

    def _rewind(self, event: ev.Rewound) -> None:
        require_sound(1 <= event.to < self.seq, f"it rewinds to record {event.to}")
        old, new = self._spans(self.seq - 1), self._spans(event.to)
        require_sound(
            (event.undone, event.restored) == (without(old, new), without(new, old)),
            "it misstates what the rewind undoes and restores",
        )
        self._lines.append(Line(new, self.seq))
        self._stir = self.seq if self.terms.rewind_dice == "fresh" else 0

    def _roll(self, roll: DiceRolled) -> None:
        name = f"the d{roll.die} for {roll.purpose}"
        on_the_die = roll.faces and all(1 <= face <= roll.die for face in roll.faces)
        require_sound(
            on_the_die and roll.die <= _LARGEST_DIE, f"{name} cannot show {list(roll.faces)}"
        )
        if self._entropy is None:
            raise UnsoundExport(f"{name} is rolled before play has started")

        key = (roll.subject, roll.purpose, roll.turn)
        earlier = self._rolls.total(key, self._spans(self.seq))
        # Skipping a count would let a host pass over a roll that it did not like.
        require_sound(
            roll.count == earlier if self.header.complete else earlier <= roll.count <= MAX_NUMBER,
            f"{name} has the count {roll.count}, after {earlier} such rolls",
        )
        self.counts["after_unseen"] += roll.count > earlier
        self._rolls.add(key, self.seq, roll.count + 1 - earlier)

        if roll.declared:
            require_sound(
                self.terms.dice == "declared", f"{name} is declared, and these dice are not"
            )
            self.counts["declared"] += 1
        elif secret := self.secret:
            dice_source = DiceSource(secret.value, self._entropy, self._stir)
            faces = dice_source.draw(roll.die, len(roll.faces), *key, roll.count)
            require_sound(
                faces == roll.faces,
                f"{name} shows {list(roll.faces)}, and the dice secret gives {list(faces)}",
            )
            self.counts["proved"] += 1
        else:
            self.counts["sealed"] += 1

    def finish(self) -> None:
        header = self.header
        require_sound(
            self.seq == header.head, f"the log stops at record {self.seq} of {header.head}"
        )
        require_sound(
            self.closed == (header.scope == "closed"), "the header misstates if it is closed"
        )
        spans = self._spans(self.seq)
        for account, stocks in header.balances.items():
            for resource, amount in stocks.items():
                posted = self._balances.total((account, resource), spans)
                require_sound(
                    posted == amount,
                    f"{account} holds {amount} {resource}, but its postings come to {posted}",
                )

    def battle(self, line: BattleHeader) -> "LogChecker":
        """A checker for the next linked battle."""
        require_sound(
            self._unseen[:1] == [line.number], f"battle {line.number} does not belong here"
        )
        opened, secret_index = self.opened[self._unseen.pop(0)]
        require_sound(
            (line.viewer is None) == self.header.complete, "its viewer does not fit the scope"
        )
        parent = self.header.campaign
        header = replace(
            self.header,
            campaign=battle_id(parent, line.number),
            ruleset=opened.ruleset,
            head=line.head,
            scope="operator" if self.header.complete else "viewer",
            viewer=line.viewer,
            balances={},
        )
        link = Link(parent, line.number, opened.commanders, opened.entropy, secret_index)
        return LogChecker(header, link)

    def finish_battle(self, battle: "LogChecker") -> None:
        assert battle.link
        battle.finish()
        require_sound(
            battle.terms.dice_commitment == self.terms.dice_commitment
            and battle.secret_index <= self.secret_index,
            "the battle's dice are not its parent's",
        )
        if returned := self.returned.get(battle.link.number):
            require_sound(
                (returned.head, returned.hash) == (battle.seq, battle.hash.hex()),
                "the battle does not end with the hash that its parent cites",
            )

    def require_every_battle(self) -> None:
        for number in self._unseen:
            raise UnsoundExport(f"the battle that record {number} opened is missing")

    def key_at(self, seq: int) -> str:
        return next(key for since, key in reversed(self.signing_keys) if since <= seq)
