"""What workers share: news of records, leases and rate limits."""
