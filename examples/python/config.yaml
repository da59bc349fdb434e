# The generator knows neither of these, which are both text.
content_type_overrides:
  image/svg+xml: text/plain
  application/x-ndjson: text/plain
