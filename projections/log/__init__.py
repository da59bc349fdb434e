"""Adding a record to a campaign, and what each viewer sees of it."""
