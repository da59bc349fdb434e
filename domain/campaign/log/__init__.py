"""Records: their stored bytes, their hash chain, and how rewinds branch them."""
