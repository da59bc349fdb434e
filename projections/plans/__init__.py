"""Plans: the actions and standing orders that the server sends for a seat."""
