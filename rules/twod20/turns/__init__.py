"""Conflict: who acts when, with which actions, and where they stand."""
