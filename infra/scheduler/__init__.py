"""What the server does unasked: deadlines, bots, lapsing votes and linked battles."""
