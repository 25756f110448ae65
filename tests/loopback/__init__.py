"""A Discord on 127.0.0.1, and the real bot process pointed at it. Nothing here needs pytest."""
