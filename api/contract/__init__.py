"""The published contract, generated from the types that the server itself uses."""
