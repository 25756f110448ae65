"""The terminal table: the same commands at a prompt."""
