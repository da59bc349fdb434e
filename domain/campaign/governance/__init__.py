"""What the players decide by vote: rewinds, amendments, replacements and closing."""
