"""The checks that need no game's rules: the chain, the dice and the postings."""

from collections import Counter
from hashlib import sha256
from typing import Final, Literal, TypeAlias, get_args

import msgspec
from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.battles import BattleOpened, BattleReturned, Link, battle_id
from domain.campaign.dice import DiceRolled
from domain.campaign.draws import LAST_SECRET, Cup, Secret, pooled, seeded_chain
from domain.campaign.postings import Posted
from domain.campaign.records import GENESIS, link
from domain.campaign.timeline import Line, Spans, without
from domain.campaign.words import MAX_NUMBER
from projections.audit.lines import BattleLine, Header, RecordLine, Shown, Unsound, demand
from projections.audit.tally import Tally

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
    demand(
        well_formed and set(secret.value) <= set("0123456789abcdef"), "a dice secret is malformed"
    )
    demand(
        secret.commitment == commitment,
        f"dice secret {secret.index} is not the one that record 1 commits the host to",
    )


class Witness:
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
        self._rolls = Tally()
        self._balances = Tally()

    def follow(self, line: RecordLine) -> None:
        expected = self.seq + 1
        demand(line.seq == expected, f"record {line.seq} stands where record {expected} should")
        demand(not self.closed, "it follows the record that closed the campaign")
        demand(line.seq <= self.header.head, f"the header ends the log at {self.header.head}")
        self.seq, self.hash = line.seq, link(self.hash, bytes.fromhex(line.digest))
        demand(self.hash.hex() == line.hash, "its hash does not follow from the record before it")
        self._check_contents(line)
        tags = [event.get("type") for event in line.events]
        demand(
            (tags == ["campaign_created"]) if line.seq == 1 else "campaign_created" not in tags,
            "a campaign is created by its first record, and by no other",
        )
        for tag, event in zip(tags, line.events, strict=True):
            if isinstance(tag, str) and tag in _BY_TAG:
                try:
                    self._event(msgspec.convert(event, _BY_TAG[tag]))
                except msgspec.ValidationError as error:
                    raise Unsound(f"its {tag} event is malformed: {error}") from None

    def _check_contents(self, line: RecordLine) -> None:
        if line.salt is None or line.stored is None:
            names_a_key = line.seq == 1 or any(e.get("type") == "key_changed" for e in line.events)
            demand(not (self.header.complete or names_a_key), "its salt or stored text is missing")
            return
        digest = sha256(bytes.fromhex(line.salt) + line.stored.encode()).hexdigest()
        demand(digest == line.digest, "its stored text does not match its digest")
        try:
            stored = msgspec.json.decode(line.stored, type=Shown)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Unsound(f"its stored text is not a record: {error}") from None
        shown = Shown.on(line)
        for name in Shown.__struct_fields__:
            demand(
                getattr(shown, name) == getattr(stored, name),
                f"its `{name}` is not what its stored text says",
            )
        self.counts["whole"] += 1

    def _event(self, event: _Followed) -> None:
        match event:
            case DiceRolled():
                self._roll(event)
            case Posted():
                demand(0 < event.amount <= MAX_NUMBER, f"it posts an amount of {event.amount}")
                self._balances.add((event.source, event.resource), self.seq, -event.amount)
                self._balances.add((event.target, event.resource), self.seq, event.amount)
                self.counts["postings"] += 1
            case ev.CampaignCreated():
                self._found(event)
            case ev.SeatJoined():
                self.entropies.append(event.entropy)
            case ev.CampaignStarted():
                given = () if self.charter.dice == "seeded" else self.entropies
                due = self.link.entropy if self.link else pooled(given)
                fair = self._entropy is None and event.entropy == due
                demand(fair, "its entropy is not what the seats gave")
                self._entropy = event.entropy
            case ev.KeyChanged():
                self.signing_keys.append((self.seq, event.signing_key))
            case ev.Rewound():
                self._rewind(event)
            case ev.DiceOpened():
                _require_secret(event.secret, self.charter.dice_commitment)
                demand(event.secret.index == self.secret_index, "it opens the wrong dice secret")
                demand(self.secret, "it opens a dice secret that the header leaves out")
                self.secret_index += 1
            case ev.CampaignClosed():
                self.closed = True
            case BattleOpened():
                demand(event.number == self.seq and not self.link, "it misnumbers a linked battle")
                self.opened[self.seq] = event, self.secret_index
                self._unseen.append(self.seq)
            case BattleReturned():
                once = event.number in self.opened and event.number not in self.returned
                demand(once, f"it returns battle {event.number}, which is not open")
                self.returned[event.number] = event

    def _found(self, charter: ev.CampaignCreated) -> None:
        header = self.header
        self.charter = charter
        self.signing_keys.append((1, charter.signing_key))
        demand(
            (charter.id, charter.ruleset) == (header.campaign, header.ruleset),
            "it is not the campaign that the header names",
        )
        demand(charter.link == self.link, "it is not linked as the parent's record says")
        if header.dice_secret:
            _require_secret(header.dice_secret, charter.dice_commitment)
        if charter.seed is not None:
            demand(header.dice_secret == seeded_chain(charter.seed), "its dice are not its seed's")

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
        demand(1 <= event.to < self.seq, f"it rewinds to record {event.to}")
        old, new = self._spans(self.seq - 1), self._spans(event.to)
        demand(
            (event.undone, event.restored) == (without(old, new), without(new, old)),
            "it misstates what the rewind undoes and restores",
        )
        self._lines.append(Line(new, self.seq))
        self._stir = self.seq if self.charter.rewind_dice == "fresh" else 0

    def _roll(self, roll: DiceRolled) -> None:
        name = f"the d{roll.die} for {roll.purpose}"
        on_the_die = roll.faces and all(1 <= face <= roll.die for face in roll.faces)
        demand(on_the_die and roll.die <= _LARGEST_DIE, f"{name} cannot show {list(roll.faces)}")
        if self._entropy is None:
            raise Unsound(f"{name} is rolled before play has started")

        key = (roll.subject, roll.purpose, roll.turn)
        earlier = self._rolls.total(key, self._spans(self.seq))
        # Skipping a count would let a host pass over a roll that it did not like.
        demand(
            roll.count == earlier if self.header.complete else earlier <= roll.count <= MAX_NUMBER,
            f"{name} has the count {roll.count}, after {earlier} such rolls",
        )
        self.counts["after_unseen"] += roll.count > earlier
        self._rolls.add(key, self.seq, roll.count + 1 - earlier)

        if roll.declared:
            demand(self.charter.dice == "declared", f"{name} is declared, and these dice are not")
            self.counts["declared"] += 1
        elif secret := self.secret:
            cup = Cup(secret.value, self._entropy, self._stir)
            faces = cup.draw(roll.die, len(roll.faces), *key, roll.count)
            demand(
                faces == roll.faces,
                f"{name} shows {list(roll.faces)}, and the dice secret gives {list(faces)}",
            )
            self.counts["proved"] += 1
        else:
            self.counts["sealed"] += 1

    def finish(self) -> None:
        header = self.header
        demand(self.seq == header.head, f"the log stops at record {self.seq} of {header.head}")
        demand(self.closed == (header.scope == "closed"), "the header misstates if it is closed")
        spans = self._spans(self.seq)
        for account, stocks in header.balances.items():
            for resource, amount in stocks.items():
                posted = self._balances.total((account, resource), spans)
                demand(
                    posted == amount,
                    f"{account} holds {amount} {resource}, but its postings come to {posted}",
                )

    def battle(self, line: BattleLine) -> "Witness":
        """A witness for the next linked battle."""
        demand(self._unseen[:1] == [line.number], f"battle {line.number} does not belong here")
        opened, secret_index = self.opened[self._unseen.pop(0)]
        demand((line.viewer is None) == self.header.complete, "its viewer does not fit the scope")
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
        return Witness(header, link)

    def finish_battle(self, battle: "Witness") -> None:
        assert battle.link
        battle.finish()
        demand(
            battle.charter.dice_commitment == self.charter.dice_commitment
            and battle.secret_index <= self.secret_index,
            "the battle's dice are not its parent's",
        )
        if returned := self.returned.get(battle.link.number):
            demand(
                (returned.head, returned.hash) == (battle.seq, battle.hash.hex()),
                "the battle does not end with the hash that its parent cites",
            )

    def require_every_battle(self) -> None:
        for number in self._unseen:
            raise Unsound(f"the battle that record {number} opened is missing")

    def key_at(self, seq: int) -> str:
        return next(key for since, key in reversed(self.signing_keys) if since <= seq)
