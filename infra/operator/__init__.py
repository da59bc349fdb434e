"""What the operator does to campaigns. It all blocks, and works beside a running server."""
