"""Checking that what a player was shown is what the complete log says they should have been."""

from collections.abc import Iterator

import msgspec

from infra.archive.verify import Verified
from projections.audit.lines import Header, RecordLine, Shown, Unsound, demand
from projections.moments import Moment


class Hindsight:
    """Given to `verify` for the earlier export, once the complete one has been replayed."""

    def __init__(self, truth: Verified) -> None:
        self._id = truth.header.campaign
        self._logs: dict[str, Iterator[Moment]] = {
            each.header.campaign: each.replay.history.moments(0, each.header.head)
            for each in truth.sections
            if each.replay
        }
        self.head = 0
        self.compared = 0
        self.unsure = 0
        """Records that differ, but were shown under older rules, whose fog may have differed."""

    def __call__(self, header: Header, line: RecordLine) -> None:
        demand(header.campaign in self._logs, "the two exports are of different campaigns")
        moment = next(self._logs[header.campaign], None)
        if moment is None:
            raise Unsound("the complete export stops before this record")
        demand(line.hash == moment.sealed.hash.hex(), "the complete export has another record here")
        if header.campaign == self._id:
            self.head = line.seq
        if line.stored is None and header.viewer:
            truth = msgspec.json.decode(moment.json_for(header.viewer), type=Shown)
            if Shown.on(line) != truth:
                demand(
                    moment.record.rules < moment.game.rules.version,
                    "what was shown is not what the complete record gives this viewer",
                )
                self.unsure += 1
                return
        self.compared += 1
