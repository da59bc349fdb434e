"""Vector combat: hex tactics with inertia, heat and shield quadrants."""
