"""`make check-install`: Starledger as people get it, outside the checkout."""
