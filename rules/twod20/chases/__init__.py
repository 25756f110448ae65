"""Chases: the Pursuit Track, and running battles along a road."""
