"""Pictures for cards. Each is drawn from plain values, off the event loop."""
