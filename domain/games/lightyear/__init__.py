"""Ledger and Lightyear: explore, mine, research and fight on a brick grid."""
