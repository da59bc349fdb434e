"""The HTTP routes, and the files of the page."""
