"""What a verification did and did not establish, in words."""

from collections import Counter
from collections.abc import Iterator

from domain.campaign.text import counted, listed
from infra.archive.fog_comparison import FogComparison
from infra.archive.verify import Verified, printable
from projections.audit.format import Counted


def subject(verified: Verified) -> str:
    header = verified.header
    viewer = f"seat {header.viewer}" if isinstance(header.viewer, int) else f"the {header.viewer}"
    whose = {"viewer": f"{viewer}'s", "closed": "the closed", "operator": "the operator's"}
    return (
        f"{whose[header.scope]} export of {verified.checker.terms.name!r} "
        f"({header.ruleset}, campaign {header.campaign})"
    )


def _counts(verified: Verified) -> Counter[Counted]:
    return sum((each.checker.counts for each in verified.sections), Counter())


def checked(verified: Verified, comparison: FogComparison | None) -> Iterator[str]:
    checker, counts = verified.checker, _counts(verified)
    yield f"the hash chain of {counted(checker.seq, 'record')}, to {checker.hash.hex()}"
    if verified.battles:
        records = counted(sum(each.header.head for each in verified.battles), "record")
        yield f"{counted(len(verified.battles), 'linked battle')} of {records}, against this log"
    since, key = checker.signing_keys[-1]
    moved = f" (the campaign moved to this key at record {since})" if since > 1 else ""
    yield f"the signature, by key {key}{moved}"
    yield f"the contents of {counted(counts['whole'], 'record')}, against their digests"
    if counts["proved"]:
        basis = f"key {checker.terms.dice_key}" if checker.terms.dice_key else "commitment"
        yield f"{counted(counts['proved'], 'roll')}, against the dice {basis}"
    if counts["declared"]:
        yield f"{counted(counts['declared'], 'declared roll')}, for possible faces only"
    books = "every stock" if verified.replay else "the balances in this viewer's ledger"
    yield f"{counted(counts['postings'], 'posting')}, against {books}"
    if judged := sum(each.replay.judged for each in verified.sections if each.replay):
        yield f"{counted(judged, 'action')}, judged again by the rules"
    for receipt in verified.receipts:
        yield f"that it extends the receipt for record {receipt.seq}"
    if comparison:
        compared = counted(comparison.compared, "record")
        yield f"that {compared} of the earlier export showed the truth"


def unchecked(verified: Verified, comparison: FogComparison | None) -> Iterator[str]:
    checker, counts = verified.checker, _counts(verified)
    if fogged := sum(each.header.head for each in verified.sections) - counts["whole"]:
        yield f"the contents of {counted(fogged, 'record')}, sealed until the campaign closes"
    moved_at = checker.signing_keys[-1][0]
    own = (each.seq for each in verified.receipts if each.campaign == verified.header.campaign)
    vouched_to = max([0, *own, comparison.head if comparison else 0])
    if moved_at > max(1, vouched_to):
        yield (
            f"who holds the key that record {moved_at} names. Anyone could have added that record, "
            "and written whatever follows it. Get a receipt from the new host"
        )
    if counts["sealed"]:
        yield f"{counted(counts['sealed'], 'roll')}, sealed until the dice are opened"
    if counts["after_unseen"]:
        yield f"the counts of {counted(counts['after_unseen'], 'roll')} that follow unseen ones"
    if verified.replay is None:
        yield "whether the actions kept the rules, which needs a complete export"
    for replay in (each.replay for each in verified.sections if each.replay and each.replay.older):
        versions = listed(list(replay.older))
        yield (
            f"{counted(replay.older.total(), 'action')} made under rules version {versions}, "
            f"since this release judges by version {replay.history.game.rules.version}"
        )
    if comparison and comparison.unsure:
        yield f"{counted(comparison.unsure, 'record')} that older rules showed differently"


def cautions(verified: Verified, tied: bool) -> Iterator[str]:
    """What no check of this file could settle."""
    if verified.checker.terms.dice != "seeded" and not any(verified.checker.dice.entropies):
        yield "No seat gave entropy, so the host could have picked its dice before committing."
    if verified.evidence and verified.evidence.finding:
        finding = printable(verified.evidence.finding[:500])
        yield f"The file reports a fault that its export and receipts do not bear out: {finding}"
    if not tied:
        yield "To prove that this is the history you were shown, add --receipt."
