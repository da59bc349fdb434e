"""What a game implements, and the parts that games share."""
