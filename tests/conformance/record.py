"""Record each ending that has no recorded game yet: `python -m tests.conformance.record`."""

import gzip

from projections.registry import GAMES
from tests.conformance.corpus import kit, recordings_folder

for ruleset in GAMES:
    recordings_folder(ruleset).mkdir(exist_ok=True)
    for ending, play in kit(ruleset).RECORDINGS.items():
        path = recordings_folder(ruleset) / f"{ending}.jsonl.gz"
        if not path.exists():
            lines = b"".join(applied.stored.body + b"\n" for applied in play().records)
            path.write_bytes(gzip.compress(lines, mtime=0))
            print(f"Recorded {ruleset}/{path.name}")
