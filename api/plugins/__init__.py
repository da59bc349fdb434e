"""Games that other packages supply."""
