"""The checks that need no game's rules: the chain, the branches and the postings."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from operator import attrgetter
from typing import Final, TypeAlias, get_args

import msgspec
from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.battles.types import BattleOpened, BattleReturned, Link, battle_id
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import Vrf
from domain.campaign.log.chain import GENESIS, link
from domain.campaign.log.timeline import Line, Spans, without
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import MAX_NUMBER
from projections.audit.dice_checker import DiceChecker
from projections.audit.format import (
    BattleHeader,
    Counted,
    ExportedRecord,
    Header,
    ShownRecord,
    UnsoundExport,
    require_sound,
    version_for,
)
from projections.audit.running_totals import RunningTotals

_Followed: TypeAlias = (
    DiceRolled
    | Posted
    | ev.CampaignCreated
    | ev.SeatJoined
    | ev.CampaignStarted
    | TurnStarted
    | ev.KeyChanged
    | ev.Rewound
    | ev.DiceOpened
    | ev.CampaignClosed
    | BattleOpened
    | BattleReturned
)
_BY_TAG: Final = {kind.__struct_config__.tag: kind for kind in get_args(_Followed)}


class LogChecker:
    """Follows an export record by record."""

    def __init__(self, header: Header, vrf: Vrf, link: Link | None = None) -> None:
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
        self._vrf = vrf
        self._lines = [Line()]
        self._balances = RunningTotals()

    def follow(self, line: ExportedRecord) -> None:
        if line.seq != self.seq + 1:
            raise UnsoundExport(f"record {line.seq} stands where record {self.seq + 1} should")
        require_sound(not self.closed, "it follows the record that closed the campaign")
        if line.seq > self.header.head:
            raise UnsoundExport(f"the header ends the log at {self.header.head}")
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
        require_sound(
            len(line.proofs or ()) <= tags.count("dice_rolled"), "it has more proofs than rolls"
        )
        proofs = iter(line.proofs or ())
        for tag, event in zip(tags, line.events, strict=True):
            if isinstance(tag, str) and tag in _BY_TAG:
                try:
                    self._event(msgspec.convert(event, _BY_TAG[tag]), proofs)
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
        for name in () if shown == stored else ShownRecord.__struct_fields__:
            require_sound(
                getattr(shown, name) == getattr(stored, name),
                f"its `{name}` is not what its stored text says",
            )
        self.counts["whole"] += 1

    def _event(self, event: _Followed, proofs: Iterator[object]) -> None:
        match event:
            case DiceRolled():
                self.dice.check(event, next(proofs, None), self.seq, self._spans(self.seq))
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
                self.dice.entropies.append(event.entropy)
            case ev.CampaignStarted():
                self.dice.start(event.entropy)
            case TurnStarted():
                self.dice.begin_turn(event.turn, self.seq)
            case ev.KeyChanged():
                self.signing_keys.append((self.seq, event.signing_key))
            case ev.Rewound():
                self._rewind(event)
            case ev.DiceOpened():
                self.dice.open(event.secret)
            case ev.CampaignClosed():
                self.closed = True
            case BattleOpened():
                require_sound(
                    event.number == self.seq and not self.link, "it misnumbers a linked battle"
                )
                self.dice.check_battle(event, self._spans(self.seq))
                self.opened[self.seq] = event, self.dice.secret_index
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
        require_sound(
            header.version == version_for(terms.dice),
            f"format version {header.version} is not for {terms.dice} dice",
        )
        self.dice = DiceChecker(header, terms, self._vrf, self.counts)

    def _spans(self, seq: int) -> Spans:
        return self._lines[bisect_right(self._lines, seq, key=attrgetter("since")) - 1].up_to(seq)

    def _rewind(self, event: ev.Rewound) -> None:
        require_sound(1 <= event.to < self.seq, f"it rewinds to record {event.to}")
        old, new = self._spans(self.seq - 1), self._spans(event.to)
        require_sound(
            (event.undone, event.restored) == (without(old, new), without(new, old)),
            "it misstates what the rewind undoes and restores",
        )
        self._lines.append(Line(new, self.seq))
        self.dice.rewind(self.seq)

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
        return LogChecker(header, self._vrf, link)

    def finish_battle(self, battle: "LogChecker") -> None:
        assert battle.link
        battle.finish()
        require_sound(battle.dice.follows(self.dice), "the battle's dice are not its parent's")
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
