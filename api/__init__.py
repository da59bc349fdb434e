"""HTTP routes, the stream and the command line."""
