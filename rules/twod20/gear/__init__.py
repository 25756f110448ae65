"""Equipment: the catalogue, and what a character carries."""
