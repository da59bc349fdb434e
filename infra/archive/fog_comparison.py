"""Checking that what a player was shown is what the complete log says they should have been."""

from collections.abc import Iterator

import msgspec

from infra.archive.verify import Verified
from projections.audit.format import (
    ExportedRecord,
    Header,
    ShownRecord,
    UnsoundExport,
    require_sound,
)
from projections.log.applied import AppliedRecord


class FogComparison:
    """Given to `verify` for the earlier export, once the complete one has been replayed."""

    def __init__(self, truth: Verified) -> None:
        self._id = truth.header.campaign
        self._logs: dict[str, Iterator[AppliedRecord]] = {
            each.header.campaign: each.replay.history.records(0, each.header.head)
            for each in truth.sections
            if each.replay
        }
        self.head = 0
        self.compared = 0
        self.unsure = 0
        """Records that differ, but were shown under older rules, whose fog may have differed."""

    def __call__(self, header: Header, line: ExportedRecord) -> None:
        require_sound(header.campaign in self._logs, "the two exports are of different campaigns")
        applied = next(self._logs[header.campaign], None)
        if applied is None:
            raise UnsoundExport("the complete export stops before this record")
        require_sound(
            line.hash == applied.stored.hash.hex(), "the complete export has another record here"
        )
        if header.campaign == self._id:
            self.head = line.seq
        if line.stored is None and header.viewer:
            truth = msgspec.json.decode(applied.json_for(header.viewer), type=ShownRecord)
            if ShownRecord.on(line) != truth:
                require_sound(
                    applied.record.rules < applied.game.rules.version,
                    "what was shown is not what the complete record gives this viewer",
                )
                self.unsure += 1
                return
        self.compared += 1
