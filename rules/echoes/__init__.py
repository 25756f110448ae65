"""Echoes: a d20 game of ticks, reactions and gear that wears out."""
