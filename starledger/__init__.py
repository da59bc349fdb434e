"""The public Python API: `starledger.sdk` to write a game, and `starledger.testing` to test it."""
