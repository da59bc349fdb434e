"""The database: the append-only log, and what is committed beside it."""
