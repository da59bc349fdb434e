"""What every game's bot shares: its answer, its luck, and looking ahead."""
