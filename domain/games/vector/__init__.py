"""Vector combat: two fleets that drift, overheat and fire at once."""
