"""The 2d20 System."""
