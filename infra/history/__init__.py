"""Reading a stored campaign at any record, and the snapshots that make that quick."""
