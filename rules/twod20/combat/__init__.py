"""Attacks, and the damage that they do."""
