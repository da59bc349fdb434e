"""All input and output: the store, sessions, background jobs, webhooks and export files."""
