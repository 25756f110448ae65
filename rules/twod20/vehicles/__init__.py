"""Vehicles: their profiles, who rides in them, how they move, and how they break."""
