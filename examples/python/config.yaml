# The generator knows none of these.
content_type_overrides:
  image/png: application/octet-stream
  image/svg+xml: text/plain
  application/x-ndjson: text/plain
