"""Seeded and short in `make test`. `make fuzz` gives each test FUZZ_SECONDS."""
