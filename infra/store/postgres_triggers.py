"""The triggers with which PostgreSQL itself keeps the log append-only."""

from typing import Final

APPEND_ONLY: Final = (
    'ALTER TABLE records ALTER originator_id TYPE TEXT COLLATE "C"',
    """CREATE FUNCTION guard_records() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN
           IF TG_OP != 'INSERT' THEN
               RAISE integrity_constraint_violation
                   USING MESSAGE = 'records are never changed or removed';
           ELSIF NEW.originator_version != 1 AND NOT EXISTS (
               SELECT FROM records WHERE originator_id = NEW.originator_id
                   AND originator_version = NEW.originator_version - 1
           ) THEN
               RAISE integrity_constraint_violation
                   USING MESSAGE = 'a record must take the next number';
           END IF;
           RETURN NEW;
       END $$""",
    """CREATE TRIGGER records_in_order BEFORE INSERT ON records
       FOR EACH ROW EXECUTE FUNCTION guard_records()""",
    """CREATE TRIGGER records_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON records
       FOR EACH STATEMENT EXECUTE FUNCTION guard_records()""",
    "CREATE TABLE starledger_schema (version INTEGER NOT NULL)",
    "INSERT INTO starledger_schema VALUES (0)",
)
# Records go only once their whole campaign is listed in `deletions`, which cannot be taken back.
DELETION: Final = (
    """CREATE FUNCTION guard_deletions() RETURNS trigger LANGUAGE plpgsql AS $$
       DECLARE allowed BOOLEAN;
       BEGIN
           IF TG_TABLE_NAME = 'deletions' THEN
               IF TG_OP = 'DELETE' THEN
                   allowed := NOT EXISTS (SELECT FROM records
                       WHERE originator_id >= OLD.campaign AND originator_id < OLD.campaign || '.');
               END IF;
           ELSIF TG_OP = 'DELETE' THEN
               allowed := split_part(OLD.originator_id, '-', 1) IN (SELECT campaign FROM deletions);
           ELSE
               -- A campaign, its battles and its deletion take turns, so each sees the others.
               PERFORM FROM campaigns WHERE id = split_part(NEW.originator_id, '-', 1)
                   FOR NO KEY UPDATE;
               allowed := split_part(NEW.originator_id, '-', 1)
                   NOT IN (SELECT campaign FROM deletions);
           END IF;
           IF allowed IS NOT TRUE THEN
               RAISE integrity_constraint_violation
                   USING MESSAGE = 'records are removed only with their whole campaign';
           END IF;
           RETURN CASE TG_OP WHEN 'DELETE' THEN OLD ELSE NEW END;
       END $$""",
    "DROP TRIGGER IF EXISTS records_never_change ON records",
    """CREATE TRIGGER records_never_change BEFORE UPDATE OR TRUNCATE ON records
       FOR EACH STATEMENT EXECUTE FUNCTION guard_records()""",
    """CREATE TRIGGER records_go_with_their_campaign BEFORE INSERT OR DELETE ON records
       FOR EACH ROW EXECUTE FUNCTION guard_deletions()""",
    """CREATE TRIGGER deletions_are_whole BEFORE DELETE ON deletions
       FOR EACH ROW EXECUTE FUNCTION guard_deletions()""",
    """CREATE TRIGGER deletions_never_change BEFORE UPDATE OR TRUNCATE ON deletions
       FOR EACH STATEMENT EXECUTE FUNCTION guard_deletions()""",
)
