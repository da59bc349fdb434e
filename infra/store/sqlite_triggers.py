"""The triggers with which SQLite itself keeps the log append-only."""

from typing import Final

APPEND_ONLY: Final = (
    # REPLACE gets past the update and delete triggers, but not this one.
    """CREATE TRIGGER records_in_order BEFORE INSERT ON records
       WHEN NEW.originator_version IS NOT 1 + coalesce(
           (SELECT max(originator_version) FROM records WHERE originator_id = NEW.originator_id), 0)
       BEGIN SELECT RAISE(ABORT, 'a record must take the next number'); END""",
    """CREATE TRIGGER records_never_change BEFORE UPDATE ON records
       BEGIN SELECT RAISE(ABORT, 'records are never changed'); END""",
    """CREATE TRIGGER records_never_go BEFORE DELETE ON records
       BEGIN SELECT RAISE(ABORT, 'records are never removed'); END""",
)
# Records go only once their whole campaign is listed in `deletions`, which cannot be taken back.
DELETION: Final = (
    "DROP TRIGGER IF EXISTS records_never_go",
    """CREATE TRIGGER records_never_go BEFORE DELETE ON records
       WHEN substr(OLD.originator_id, 1, instr(OLD.originator_id || '-', '-') - 1)
           NOT IN (SELECT campaign FROM deletions)
       BEGIN SELECT RAISE(ABORT, 'records are never removed'); END""",
    """CREATE TRIGGER records_not_of_the_deleted BEFORE INSERT ON records
       WHEN substr(NEW.originator_id, 1, instr(NEW.originator_id || '-', '-') - 1)
           IN (SELECT campaign FROM deletions)
       BEGIN SELECT RAISE(ABORT, 'the campaign is being deleted'); END""",
    """CREATE TRIGGER deletions_never_change BEFORE UPDATE ON deletions
       BEGIN SELECT RAISE(ABORT, 'a deletion takes the whole campaign'); END""",
    """CREATE TRIGGER deletions_are_whole BEFORE DELETE ON deletions
       WHEN EXISTS (SELECT 1 FROM records
           WHERE originator_id >= OLD.campaign AND originator_id < OLD.campaign || '.')
       BEGIN SELECT RAISE(ABORT, 'a deletion takes the whole campaign'); END""",
)
