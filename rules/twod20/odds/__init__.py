"""Chances, worked out with the functions that score real rolls. Nothing is sampled."""
