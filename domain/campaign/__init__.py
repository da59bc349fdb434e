"""What every game shares: seats, records, dice, postings, the timeline and proposals."""
