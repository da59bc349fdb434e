"""Checking an export. docs/audit.md specifies the format and these checks."""
