"""Momentum Bot: commands, cards, storage and the two front ends."""
