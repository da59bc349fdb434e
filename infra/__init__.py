"""The one write path, the store and its caches."""
