from typing import Final

BODY_BYTES: Final = 256 * 1024
HEADER_BYTES: Final = 64 * 1024
NESTING: Final = 32
PAGE_RECORDS: Final = 1000
PAGE_BYTES: Final = 2 * 1024**2
KEY_LENGTH: Final = 255
DECLARED_FACES: Final = 1000
SCANNED_RECORDS: Final = 10_000
"""The most that are read for one page of turns, of proofs or of a catch-up."""

REQUESTS_A_SECOND: Final = 50
SOCKETS_A_TOKEN: Final = 16
SPECTATORS_AN_ADDRESS: Final = 500
SPECTATORS_A_CAMPAIGN: Final = 2000
CONNECTIONS: Final = 10_000
PIPELINED_REQUESTS: Final = 16

CHUNK_BYTES: Final = 64 * 1024
"""A longer answer is sent a chunk at a time, and counts against the next limits until it is."""
HELD_BYTES_A_CALLER: Final = 8 * 1024**2
HELD_BYTES_A_CAMPAIGN: Final = 32 * 1024**2
HELD_BYTES: Final = 96 * 1024**2
"""The last two are for players, and again for spectators."""
UNFINISHED_BYTES: Final = 32 * 1024**2
"""For all the heads and frames that have only partly arrived."""
SMALL_BODY_BYTES: Final = 8 * 1024
"""A longer body or frame is parsed off the event loop."""

HELLO_SECONDS: Final = 10
HEARTBEAT_SECONDS: Final = 15
"""The contract promises 20, which leaves room for a busy server."""
STALL_SECONDS: Final = 10
"""For a socket to take what it has been sent."""
CLIENT_SECONDS: Final = 20
"""For a client to send a whole request, or to take any of an answer."""

DEFLATED_BYTES: Final = 256 * 1024
"""The longest frame that is compressed for a player. A spectator's is a sixteenth of that."""
DEFLATING_CLIENT_BYTES: Final = 2048
"""What a client may send at once on a compressed socket, where a few bytes can stand for many."""
